import { Box } from 'ink';
import type { ReactNode } from 'react';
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
import { Cell, Column, Fill, Row } from '../ui/layout.tsx';
import { MARKS, Mark, Pointer } from '../ui/marks.tsx';
import { gapKey, itemKey, periodKey } from '../ui/row-keys.ts';
import type { Entry } from '../ui/ScrollList.tsx';
import { Paragraph, Text } from '../ui/Text.tsx';

// How an item, a period and a gap look, in whichever list they are.

const CHECKBOXES: Record<Item['status'], Span> = { pending: MARKS.open, done: MARKS.closed, blocked: MARKS.blocked };

type ProofOf = (item: Item) => readonly string[];
type ItemProps = OwnedItem & { readonly isSelected: boolean; readonly width: number; readonly proofOf: ProofOf };

/** What it waits on and what proof it has or needs; under the cursor, the proof itself. */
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

interface TimeRowProps {
  readonly range: Range;
  readonly texture: Texture;
  readonly now: number;
  readonly isSelected: boolean;
  readonly children: ReactNode;
}

function TimeRow({ range, texture, now, isSelected, children }: TimeRowProps) {
  return (
    <Row paddingRight={1}>
      <Fill>
        <Pointer isSelected={isSelected} />
        <Mark {...timeMark(texture)} /> <Text tone={isSelected ? 'key' : 'plain'}>{formatTimes(range, now)}</Text>{' '}
        {children}
      </Fill>
      <Cell>{formatDuration(lengthOf(range))}</Cell>
    </Row>
  );
}

export const periodEntry = (task: number, period: Period, now: number, width: number): Entry => ({
  key: periodKey(task, period),
  render: (isSelected) => (
    <TimeRow range={period} texture={sourceOf(period)} now={now} isSelected={isSelected}>
      {period.by === undefined ? (
        <Text tone="dim">{period.id !== LIVE && period.kind === 'tracked' ? '' : describePeriod(period)}</Text>
      ) : (
        <Text tone="warn">{width < 60 ? 'by agent' : describePeriod(period)}</Text>
      )}
    </TimeRow>
  ),
});

export interface GapRow extends Range {
  readonly note: string;
  /** It needs no answer. */
  readonly isQuiet: boolean;
}

export const gapEntry = (task: number, gap: GapRow, now: number): Entry => ({
  key: gapKey(task, gap),
  render: (isSelected) => (
    <TimeRow range={gap} texture={gap.isQuiet ? 'quiet gap' : 'gap'} now={now} isSelected={isSelected}>
      <Text tone="dim">{gap.note}</Text>
    </TimeRow>
  ),
});
