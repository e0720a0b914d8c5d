import type { Gap, Item, Period } from '../src/core/model.ts';
import { awaitedBy, isUncertain } from '../src/core/proof/runnable.ts';
import type { OwnedItem } from '../src/core/tasks/item.ts';
import { lengthOf } from '../src/core/time/range.ts';
import { sourceOf } from '../src/core/time/source.ts';
import { formatTimes } from '../src/format/date.ts';
import { formatDuration } from '../src/format/duration.ts';
import { proofLines } from '../src/format/ledger.ts';
import { originOf, proofLabel } from '../src/format/task.ts';
import type { Entry } from './List.tsx';
import { dim, indent, type Line, pointer, type Span, spaces, span, spread, wrap } from './line.ts';
import { listMark } from './marks.ts';
import type { Role } from './theme.ts';

// How an item, a period and a gap look, in whichever list they are.

export const itemKey = (item: Item): string => `i${item.id}`;
/** By its start, which a clock has too and which it keeps when it becomes a period. */
export const periodKey = (task: number, period: Period): string => `p${task}@${period.start}`;
export const gapKey = (task: number, range: { start: number }): string => `g${task}@${range.start}`;

const BOXES: Record<Item['status'], Span> = {
  pending: dim('○'),
  done: span('✓', 'running'),
  blocked: span('◆', 'error'),
};

/** What it waits on and what proof it has or needs; under the cursor, the proof itself. */
function proofNotes({ task, item }: OwnedItem, selected: boolean, width: number): Line[] {
  const awaited = item.status === 'done' ? [] : awaitedBy(task, item);
  const label = proofLabel(item);
  const note = (text: string, role: Role) => wrap(text, width, role).slice(0, selected ? 4 : 2);
  return [
    ...(awaited.length > 0 ? note(`after ${awaited.map(({ text }) => `"${text}"`).join(', ')}`, 'dim') : []),
    ...(label
      ? note(label, item.overridden || isUncertain(item) ? 'warn' : item.status === 'done' ? 'running' : 'manual')
      : []),
    ...(selected
      ? proofLines(task, item, true)
          .slice(-4)
          .flatMap((line) => note(line, 'dim'))
      : []),
  ];
}

/** `aside` names the item's task, in a list that mixes tasks. */
export const itemEntry = ({ task, item }: OwnedItem, width: number, aside?: string): Entry => ({
  key: itemKey(item),
  draw(selected) {
    const role = selected ? 'key' : item.status === 'done' ? 'dim' : 'plain';
    const [first = [], ...rest] = wrap(item.text, width - 5, role).slice(0, selected ? 8 : 2);
    const notes = [
      ...(item.reason ? wrap(item.reason, width - 5, 'warn').slice(0, selected ? 8 : 2) : []),
      ...proofNotes({ task, item }, selected, width - 5),
      ...(aside ? [[dim(aside)]] : []),
    ];
    return [[pointer(selected), BOXES[item.status], spaces(1), ...first], ...indent([...rest, ...notes], 4)];
  },
});

function timeLine(selected: boolean, mark: Span, times: string, note: Span, seconds: number, width: number): Line {
  return spread(
    [pointer(selected), mark, span(` ${times} `, selected ? 'key' : 'plain'), note],
    [span(formatDuration(seconds))],
    width - 1,
  );
}

export const periodEntry = (task: number, period: Period, isLive: boolean, now: number, width: number): Entry => ({
  key: periodKey(task, period),
  draw(selected) {
    const mark = listMark(sourceOf(period));
    const origin =
      period.by === undefined
        ? dim(isLive ? 'clock' : period.kind === 'tracked' ? '' : period.kind)
        : span(width < 60 ? 'by agent' : originOf(period), 'warn');
    return [timeLine(selected, mark, formatTimes(period, now), origin, lengthOf(period), width)];
  },
});

export const gapEntry = (
  task: number,
  range: Omit<Gap, 'id'>,
  note: string,
  isQuiet: boolean,
  now: number,
  width: number,
): Entry => ({
  key: gapKey(task, range),
  draw: (selected) => [
    timeLine(
      selected,
      listMark(isQuiet ? 'quiet gap' : 'gap'),
      formatTimes(range, now),
      dim(note),
      lengthOf(range),
      width,
    ),
  ],
});
