import { dayOf } from '../../base/dates/calendar.ts';
import { ALL_TIME, DAY, HOUR, lengthOf, MINUTE, subtract, sumOf } from '../../base/range.ts';
import { coveredTimeOf, expiryOf, spanOfUnassigned } from '../../model/clock/clock.ts';
import { isNight } from '../../model/clock/night.ts';
import { LOCAL } from '../../model/records/session.ts';
import { hasClock, type Task } from '../../model/records/task.ts';
import type { Gap, Unassigned } from '../../model/records/time.ts';
import { Draft } from '../../model/state/draft.ts';
import { State } from '../../model/state/state.ts';
import { endLapsedClocks, lapsedTasks, trimGaps } from '../../model/time/lapse.ts';
import type { StoredHead } from '../codec.ts';
import type { DataFiles } from '../data-files.ts';
import { FORMAT } from '../schema.ts';

// Formats 1 and 2 made a gap whenever any task's clock ran out, even if the person was busy elsewhere, and left such
// clocks on their tasks. Their unassigned messages took no time from a clock. Migrating changes no task's time.

const wasNight = (gap: Pick<Gap, 'start' | 'end' | 'night'>) =>
  gap.night ?? (lengthOf(gap) > 6 * HOUR && dayOf(gap.start).end < gap.end);

/**
 * The unassigned stretches that the old formats still offered: up to a week old, with five minutes on no task.
 * Overlapping ones are merged.
 */
function offeredStretches(state: State, now: number): Unassigned[] {
  const stretches: Unassigned[] = [];
  for (const old of state.unassigned.toSorted((a, b) => a.start - b.start)) {
    const { start, end: last } = spanOfUnassigned(old);
    const span = { start, end: start > now ? last : Math.min(last, now) };
    const free = subtract(span, coveredTimeOf(state.tasksDuring(span), span, now));
    if (now - old.lastBeat > 7 * DAY || sumOf(free) < 5 * MINUTE) continue;
    const earlier = start < (stretches.at(-1)?.end ?? 0) ? stretches.pop() : undefined;
    stretches.push({
      ...(earlier ?? old),
      lastBeat: Math.max(old.lastBeat, earlier?.lastBeat ?? 0),
      end: Math.max(span.end, earlier?.end ?? 0),
      beats: earlier ? [...(earlier.beats ?? []), ...(old.beats ?? [])] : old.beats,
      yields: true,
    });
  }
  return stretches;
}

/** Reduces the old gaps to one for each absence. Nights stay nights, and gaps stay gaps. */
function keepAbsences(draft: Draft): void {
  for (const task of lapsedTasks(draft, draft.now))
    if (wasNight({ start: expiryOf(task.clock), end: draft.now }))
      draft.put({ ...task, clock: { ...task.clock, night: true } });
  const withGaps = (task: Task, change: (gap: Gap) => Gap) => ({ ...task, gaps: task.gaps.map(change) });
  for (const task of draft.tasksWithGaps()) draft.put(withGaps(task, (gap) => ({ ...gap, night: wasNight(gap) })));
  endLapsedClocks(draft);
  trimGaps(draft, [ALL_TIME]);
  const unmarked = (gap: Gap) => ({ ...gap, night: undefined });
  for (const task of [...draft.changes()])
    draft.putIfDifferent(
      withGaps(task, (gap) => (isNight(unmarked(gap), draft.settings) === gap.night ? unmarked(gap) : gap)),
    );
}

export const isEarlierFormat = ({ format = FORMAT }: StoredHead): boolean => format < FORMAT;

interface HeadReader {
  readonly files: DataFiles;
  stateOf(head: StoredHead): State;
}

/** Migrates a head of any format in memory, and writes nothing. Its `format` still says what is on disk. */
export function migrated(store: HeadReader, head: StoredHead, now: () => number): StoredHead {
  if (!isEarlierFormat(head)) return head;
  const old = store.stateOf(head);
  const clocked = old.select(hasClock, (summary) => summary.hasClock).filter(({ id }) => !old.inHead(id));
  const state = new State({ ...head, tasks: [...head.tasks, ...clocked] }, old.archive);
  const draft = new Draft(state, now(), LOCAL, store.files.onProgress);
  draft.set({ unassigned: offeredStretches(state, draft.now) });
  keepAbsences(draft);
  const isNeeded = (task: Task) => state.inHead(task.id) || draft.changedTasks.has(task.id);
  return { ...head, ...draft.head, rev: head.rev, tasks: draft.head.tasks.filter(isNeeded) };
}
