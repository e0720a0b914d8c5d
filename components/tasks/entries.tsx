import { Box } from 'ink';
import { formatDuration } from '../../src/base/dates/duration.ts';
import { formatTimes } from '../../src/base/dates/format.ts';
import { lengthOf, type Range } from '../../src/base/range.ts';
import { proofLabel } from '../../src/format/task.ts';
import { describePeriod } from '../../src/format/time-words.ts';
import { LIVE } from '../../src/model/clock/clock.ts';
import { sourceOf } from '../../src/model/clock/source.ts';
import type { Item } from '../../src/model/records/item.ts';
import type { Period } from '../../src/model/records/time.ts';
import type { OwnedItem } from '../../src/model/tasks/item.ts';
import { awaitedBy, isUncertain } from '../../src/model/tasks/runnable.ts';
import type { Texture } from '../charts/band.ts';
import { timeMark } from '../charts/band.ts';
import type { Span } from '../ui/Line.tsx';
import { dim, Line, span, widthOf } from '../ui/Line.tsx';
import { Cell, Column } from '../ui/layout.tsx';
import { MARKS, Mark, Pointer } from '../ui/marks.tsx';
import { gapKey, itemKey, periodKey } from '../ui/row-keys.ts';
import { thingSpans } from '../ui/rows.tsx';
import type { Entry } from '../ui/ScrollList.tsx';
import { Paragraph } from '../ui/Text.tsx';
import { cutTo } from '../ui/text-width.ts';

// The items, periods and gaps of a task's detail.

const CHECKBOXES: Record<Item['status'], Span> = { pending: MARKS.open, done: MARKS.closed, blocked: MARKS.blocked };

type ProofOf = (item: Item) => readonly string[];
type ItemProps = OwnedItem & { readonly isSelected: boolean; readonly width: number; readonly proofOf: ProofOf };

/** What the item waits on and which proof it needs. Under the cursor, the proof itself too. */
function ProofNotes({ task, item, isSelected, width, proofOf }: ItemProps) {
  const awaited = item.status === 'done' ? [] : awaitedBy(task, item).map(({ text }) => `"${text}"`);
  const label = proofLabel(item);
  const labelTone = item.overridden || isUncertain(item) ? 'warn' : item.status === 'done' ? 'running' : 'dim';
  const proof = isSelected ? proofOf(item).slice(-4) : [];
  const size = { width, maxRows: isSelected ? 4 : 2 };
  return (
    <>
      {awaited.length > 0 && <Paragraph text={`after ${awaited.join(', ')}`} tone="dim" {...size} />}
      {label && <Paragraph text={label} tone={labelTone} {...size} />}
      {proof.map((line, place) => (
        <Paragraph key={place} text={line} tone="dim" {...size} />
      ))}
    </>
  );
}

function ItemRows({ task, item, isSelected, width, proofOf }: ItemProps) {
  const size = { width: width - 4, maxRows: isSelected ? 8 : 2 };
  return (
    <Box>
      <Cell width={3}>
        <Pointer isSelected={isSelected} />
        <Mark {...CHECKBOXES[item.status]} />
      </Cell>
      <Column width={width - 3}>
        <Paragraph text={item.text} tone={isSelected ? 'key' : item.status === 'done' ? 'dim' : 'plain'} {...size} />
        {item.reason && <Paragraph text={item.reason} tone="warn" {...size} />}
        <ProofNotes task={task} item={item} isSelected={isSelected} width={size.width} proofOf={proofOf} />
      </Column>
    </Box>
  );
}

export const itemEntry = ({ task, item }: OwnedItem, width: number, proofOf: ProofOf): Entry => ({
  key: itemKey(item),
  render: (isSelected) => <ItemRows task={task} item={item} isSelected={isSelected} width={width} proofOf={proofOf} />,
});

const timeEntry = (key: string, range: Range, texture: Texture, note: Span, now: number, width: number): Entry => ({
  key,
  render(isSelected) {
    const [name, length] = [span(formatTimes(range, now)), span(formatDuration(lengthOf(range)))];
    const badges = [span(cutTo(note.text, width - widthOf([name, length]) - 6), note.tone)];
    return <Line spans={thingSpans({ mark: timeMark(texture), name, badges, figures: [length] }, width, isSelected)} />;
  },
});

/** An ordinary tracked period needs no note. */
function periodNote(period: Period, width: number): Span {
  if (period.by !== undefined) return span(width < 60 ? 'by agent' : describePeriod(period), 'warn');
  return dim(period.id !== LIVE && period.kind === 'tracked' ? '' : describePeriod(period));
}

export const periodEntry = (task: number, period: Period, now: number, width: number): Entry =>
  timeEntry(periodKey(task, period), period, sourceOf(period), periodNote(period, width), now, width);

export interface GapRow extends Range {
  readonly note: string;
  /** It needs no answer. */
  readonly isQuiet: boolean;
}

export const gapEntry = (task: number, gap: GapRow, now: number, width: number): Entry =>
  timeEntry(gapKey(task, gap), gap, gap.isQuiet ? 'quiet gap' : 'gap', dim(gap.note), now, width);
