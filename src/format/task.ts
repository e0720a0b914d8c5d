import { join } from 'shlex';
import { formatDuration } from '../base/dates/duration.ts';
import { formatStretch, formatTime } from '../base/dates/format.ts';
import { lengthOf } from '../base/range.ts';
import { joined } from '../base/text/text.ts';
import { expiryOf, isAhead, runningElsewhere, silenceOf } from '../model/clock/clock.ts';
import type { Item } from '../model/records/item.ts';
import type { Task } from '../model/records/task.ts';
import type { Gap, Period } from '../model/records/time.ts';
import { unheardGaps } from '../model/sessions/session.ts';
import type { State } from '../model/state/state.ts';
import { nameOf } from '../model/tasks/folder.ts';
import { progressOf } from '../model/tasks/item.ts';
import { isUncertain } from '../model/tasks/runnable.ts';
import { type Placed, UNTYPED } from '../model/tasks/task.ts';
import { stateOf, type TaskState } from '../model/tasks/tree.ts';
import { timelineOf } from '../model/timeline/timeline.ts';
import { formatId, formatSession } from './id.ts';

export const STATE_GLYPHS: Record<TaskState, string> = {
  running: '●',
  silent: '!',
  paused: '‖',
  idle: '○',
  closed: '✓',
  folder: '▾',
};

export const formatPath = (titles: readonly string[]): string => titles.join(' / ');

export const folderPath = (state: State, task: Task): string =>
  formatPath(state.ancestors(task).map(({ title }) => title));

export const typeLabel = (task: Task): string => (task.type === UNTYPED ? '' : task.type);

export const AHEAD = 'not counting, because its last beat is in the future (pause and resume it)';

/** The person's time on a task or folder. */
export const timeOn = (state: State, { id }: Task, now: number): string =>
  formatDuration(timelineOf(state, now).secondsOn(id));

/** A task that is no folder, in one line: `3 "Fix login" (bug) in acme / api: running, 1h 42m, 2/5 done`. */
export function taskLine(state: State, task: Task, now: number): string {
  const path = folderPath(state, task);
  const silence = silenceOf(task, now);
  const progress = progressOf(task);
  return `${joined(' ', nameOf(task), typeLabel(task) && `(${task.type})`, path && `in ${path}`)}: ${joined(
    ', ',
    silence
      ? `silent for ${formatDuration(lengthOf(silence))}`
      : isAhead(task, now)
        ? AHEAD
        : task.clock?.held
          ? `held until ${formatTime(expiryOf(task.clock))}`
          : joined(' on ', stateOf(task, false, now), !task.clock && runningElsewhere(task, now)?.machine),
    timeOn(state, task, now),
    progress && `${progress} done`,
  )}`;
}

const BOXES = { pending: '[ ]', done: '[x]', blocked: '[!]' };

export const itemIds = (ids: readonly number[]): string => ids.map((id) => formatId('item', id)).join(', ');

/** What proof an item needs, or how it came to be done. */
export function proofLabel(item: Item): string {
  if (item.overridden) return 'overridden by the person, unproven';
  if (isUncertain(item)) return 'uncertain: a run never ended';
  if (item.status === 'done')
    return item.verify ? `${item.verify}, ${item.reused ? 'earlier proof reused' : 'proven'}` : '';
  return item.verify ? `needs ${item.expect ? `a run of: ${join(item.expect)}` : item.verify}` : '';
}

export function itemLine(item: Item): string {
  const waits = item.status !== 'done' && item.after && `after ${itemIds(item.after)}`;
  const remarks = joined('; ', item.reason && `blocked: ${item.reason}`, waits, proofLabel(item));
  return joined(' ', formatId('item', item.id), BOXES[item.status], item.text, remarks && `(${remarks})`);
}

export const gapLine = (gap: Pick<Gap, 'id' | 'start' | 'end'>, now: number): string =>
  `${formatId('gap', gap.id)} ${formatStretch(gap, now)}`;

/** Such as "credited by agent a3f9". Time that an agent entered is always marked. */
const originOf = ({ kind, by, dateOnly, notBillable, machine }: Period): string =>
  joined(
    ' ',
    kind,
    machine && `on ${machine}`,
    by !== undefined && `by agent ${formatSession({ id: by })}`,
    dateOnly && 'with no time of day',
    notBillable && '(not billable)',
  );

export const periodLine = (period: Period, now: number): string =>
  `${formatId('period', period.id)} ${formatStretch(period, now)} ${originOf(period)}`;

export const workMovedLine = ({ workChild }: Placed): string[] =>
  workChild ? [`${workChild.parent} is now a folder; its time, items and sessions moved to ${nameOf(workChild)}.`] : [];

/** The first `most` lines, and a last line that says how to see the rest. */
export const atMost = (lines: readonly string[], most: number, more: string): string[] =>
  lines.length > most + 1 ? [...lines.slice(0, most), `+${lines.length - most} more: ${more}`] : [...lines];

/** The lines that tell an agent about new gaps on its task. */
export const unheardGapLines = (state: State, session: string, now: number): string[] =>
  atMost(
    unheardGaps(state, session, now).map(
      (gap) => `Gap ${gapLine(gap, now)} is uncounted; ask the person if it was work.`,
    ),
    2,
    'todo gap ls',
  );
