import { Box } from 'ink';
import { formatAmount, formatDuration } from '../../src/base/dates/duration.ts';
import { MINUTE } from '../../src/base/range.ts';
import type { Estimate } from '../../src/model/reports/estimate.ts';
import { KeyHints } from '../ui/KeyHints.tsx';
import { Cell, Column, Fill, Row } from '../ui/layout.tsx';
import { type Fact, FactLine, Heading, Pointer } from '../ui/marks.tsx';
import { type Entry, fixedEntry } from '../ui/ScrollList.tsx';
import { Paragraph, Text } from '../ui/Text.tsx';
import { intoRows, textWidth } from '../ui/text-width.ts';
import type { Tone } from '../ui/theme.ts';

// The parts of the Today view that are no tasks.

/** The estimates of the day's plan, and the person's time on the tasks that have one. */
export interface DaySum extends Estimate {
  readonly tasks: number;
  readonly done: number;
  /** Open tasks that the sums leave out. */
  readonly unestimated: number;
  /** What the open tasks have left of their estimates. */
  readonly left: number;
  readonly over: number;
  /** The person's time today on all of the plan. */
  readonly today: number;
}

function sumFacts({ seconds, spent, left, over, unestimated }: DaySum): Fact[] {
  const facts: (Fact | false)[] = [
    spent >= MINUTE && { text: `${formatAmount(spent)} of ${formatAmount(seconds)}`, tone: 'plain' },
    // Rounded up, as the time spent is rounded down, so that the two make the estimate.
    left > 0 && { text: `${formatAmount(left + MINUTE - 1)} to go`, tone: 'plain' },
    over >= MINUTE && { text: `${formatAmount(over)} over`, tone: 'warn' },
    unestimated > 0 && { text: `${unestimated} without an estimate`, tone: 'dim' },
  ];
  return seconds > 0 ? facts.filter((fact) => fact !== false) : [];
}

export function PlanHeading({ sum, width }: { sum: DaySum; width: number }) {
  return (
    <Column>
      <Row paddingRight={1}>
        <Fill>
          <Heading title="Planned and due" aside={sum.tasks > 0 ? `${sum.done}/${sum.tasks} done` : ''} />
        </Fill>
        {sum.today >= MINUTE && <Cell tone="strong">{formatDuration(sum.today)}</Cell>}
      </Row>
      <Column paddingLeft={2}>
        {intoRows(sumFacts(sum), ({ text }) => textWidth(text), width - 3).map((facts, place) => (
          <FactLine key={place} facts={facts} />
        ))}
        {sum.tasks === sum.done && (
          <>
            <Text tone="dim">{sum.done > 0 ? 'All done.' : 'Nothing yet.'}</Text>
            <KeyHints hints={[{ key: 't', label: 'plan the selected task' }]} />
            <KeyHints hints={[{ key: 'a', label: 'add a task for today' }]} />
          </>
        )}
      </Column>
    </Column>
  );
}

export const headingEntry = (title: string, aside?: string): Entry =>
  fixedEntry(
    <Box marginTop={1}>
      <Heading title={title} aside={aside} />
    </Box>,
  );

const NEED_MARKS = {
  permission: ['◆', 'error'],
  waiting: ['◐', 'warn'],
  gap: ['░', 'warn'],
  blocked: ['◆', 'error'],
} as const satisfies Record<string, [string, Tone]>;

export interface NeedRow {
  readonly key: string;
  readonly mark: keyof typeof NEED_MARKS;
  readonly text: string;
  readonly aside?: string;
  readonly detail?: string;
}

function Need({ need, isSelected, width }: { need: NeedRow; isSelected: boolean; width: number }) {
  const { text, aside = '', detail } = need;
  const [glyph, tone] = NEED_MARKS[need.mark];
  const room = width - 5;
  const fits = (...texts: string[]) => textWidth(texts.join(' ')) <= room;
  const isInline = detail !== undefined && fits(text, '', detail, aside);
  return (
    <>
      <Row paddingRight={1}>
        <Fill>
          <Pointer isSelected={isSelected} />
          <Text tone={tone}>{glyph}</Text> <Text tone={isSelected ? 'key' : 'plain'}>{text}</Text>
          {isInline && <Text tone="dim">{`  ${detail}`}</Text>}
        </Fill>
        {aside && fits(text, aside) && <Cell tone={tone}>{aside}</Cell>}
      </Row>
      <Column paddingLeft={4}>
        {aside && !fits(text, aside) && <Text tone={tone}>{aside}</Text>}
        {detail && !isInline && isSelected && <Paragraph text={detail} width={room} maxRows={5} tone="dim" />}
        {detail && !isInline && !isSelected && (
          <Box width={room}>
            <Text tone="dim">{detail}</Text>
          </Box>
        )}
      </Column>
    </>
  );
}

export const needEntry = (need: NeedRow, width: number): Entry => ({
  key: need.key,
  render: (isSelected) => <Need need={need} isSelected={isSelected} width={width} />,
});
