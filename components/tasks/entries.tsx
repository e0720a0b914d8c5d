import { Box } from 'ink';
import type { ReactNode } from 'react';
import { formatDuration } from '../../src/base/dates/duration.ts';
import { formatTimes } from '../../src/base/dates/format.ts';
import { lengthOf, type Range } from '../../src/base/range.ts';
import { proofLines } from '../../src/features/proof/words.ts';
import { proofLabel } from '../../src/format/task.ts';
import { describePeriod } from '../../src/format/time-words.ts';
import { LIVE } from '../../src/model/clock/clock.ts';
import { sourceOf } from '../../src/model/clock/source.ts';
import type { Item } from '../../src/model/records/item.ts';
import type { Period } from '../../src/model/records/time.ts';
import type { OwnedItem } from '../../src/model/tasks/item.ts';
import { awaitedBy, isUncertain } from '../../src/model/tasks/runnable.ts';
import type { Texture } from '../charts/band.ts';
import { Cell, Column, Fill, Row } from '../ui/layout.tsx';
import { Pointer, TimeMark } from '../ui/marks.tsx';
import type { Entry } from '../ui/ScrollList.tsx';
import { Paragraph, Text } from '../ui/Text.tsx';
import type { Tone } from '../ui/theme.ts';

// How an item, a period and a gap look, in whichever list they are.

export const itemKey = (item: Item): string => `i${item.id}`;
/** By its start, which a clock has too and which it keeps when it becomes a period. */
export const periodKey = (task: number, period: Period): string => `p${task}@${period.start}`;
export const gapKey = (task: number, range: { start: number }): string => `g${task}@${range.start}`;

const CHECKBOXES: Record<Item['status'], [string, Tone]> = {
  pending: ['○', 'dim'],
  done: ['✓', 'running'],
  blocked: ['◆', 'error'],
};

type ItemProps = OwnedItem & { readonly isSelected: boolean; readonly width: number };

/** What it waits on and what proof it has or needs; under the cursor, the proof itself. */
function ProofNotes({ task, item, isSelected, width }: ItemProps) {
  const awaited = item.status === 'done' ? [] : awaitedBy(task, item).map(({ text }) => `"${text}"`);
  const label = proofLabel(item);
  const labelTone = item.overridden || isUncertain(item) ? 'warn' : item.status === 'done' ? 'running' : 'manual';
  const proof = isSelected ? proofLines(task, item, true).slice(-4) : [];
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

function ItemRows({ task, item, isSelected, width, aside }: ItemProps & { aside?: string }) {
  const [checkbox, checkboxTone] = CHECKBOXES[item.status];
  const size = { width: width - 5, maxRows: isSelected ? 8 : 2 };
  return (
    <Box>
      <Cell width={4}>
        <Pointer isSelected={isSelected} />
        <Text tone={checkboxTone}>{checkbox}</Text>
      </Cell>
      <Column width={width - 4}>
        <Paragraph text={item.text} tone={isSelected ? 'key' : item.status === 'done' ? 'dim' : 'plain'} {...size} />
        {item.reason && <Paragraph text={item.reason} tone="warn" {...size} />}
        <ProofNotes task={task} item={item} isSelected={isSelected} width={size.width} />
        {aside && <Text tone="dim">{aside}</Text>}
      </Column>
    </Box>
  );
}

/** `aside` names the item's task, in a list that mixes tasks. */
export const itemEntry = ({ task, item }: OwnedItem, width: number, aside?: string): Entry => ({
  key: itemKey(item),
  render: (isSelected) => <ItemRows task={task} item={item} isSelected={isSelected} width={width} aside={aside} />,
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
        <TimeMark texture={texture} /> <Text tone={isSelected ? 'key' : 'plain'}>{formatTimes(range, now)}</Text>{' '}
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
