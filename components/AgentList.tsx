import { Box } from 'ink';
import type { Activity } from '../src/core/model.ts';
import { Cell, Column, Fill, Row, type Size } from './layout.tsx';
import { Pointer } from './marks.tsx';
import { ScrollList } from './ScrollList.tsx';
import { Text } from './Text.tsx';
import type { Tone } from './theme.ts';

export interface AgentRow {
  readonly id: string;
  readonly name: string;
  /** Absent for the person's own session. */
  readonly activity?: Activity;
  readonly activityText: string;
  readonly directory: string;
  readonly task?: string;
  readonly left: string;
}

const MARKS: Record<Activity, [string, Tone]> = {
  working: ['●', 'running'],
  waiting: ['◐', 'paused'],
  permission: ['◆', 'warn'],
};

/** From this width a session takes one row. */
const ONE_ROW = 96;

function Agent({ row, isSelected, width }: { row: AgentRow; isSelected: boolean; width: number }) {
  const [glyph, tone] = row.activity ? MARKS[row.activity] : (['○', 'dim'] as const);
  const name = (
    <>
      <Pointer isSelected={isSelected} />
      <Text tone={tone}>{glyph}</Text> <Text tone={isSelected ? 'key' : 'strong'}>{row.name}</Text>
    </>
  );
  const activity = <Text tone={row.activity === 'permission' ? 'alert' : tone}>{row.activityText}</Text>;
  const task = row.task ?? <Text tone="dim">no task</Text>;
  if (width < ONE_ROW) {
    return (
      <Column width={width - 1} marginBottom={1}>
        <Row>
          <Fill>{name}</Fill>
          <Cell>{activity}</Cell>
        </Row>
        <Column paddingLeft={4}>
          <Row>
            <Fill>{task}</Fill>
            <Cell tone="dim">{row.left}</Cell>
          </Row>
          <Text tone="dim">{row.directory}</Text>
        </Column>
      </Column>
    );
  }
  const rowWidth = Math.min(width - 1, 140);
  return (
    <Box width={rowWidth}>
      <Cell width={20}>{name}</Cell>
      <Cell width={20}>{activity}</Cell>
      <Box width={Math.floor((rowWidth - 54) / 2)} paddingRight={2}>
        <Text>{task}</Text>
      </Box>
      <Fill tone="dim">{row.directory}</Fill>
      <Cell width={14} align="right" tone="dim">
        {row.left}
      </Cell>
    </Box>
  );
}

export function AgentList({ rows, selected, width, height }: Size & { rows: readonly AgentRow[]; selected?: string }) {
  const entries = rows.map((row) => ({
    key: row.id,
    render: (isSelected: boolean) => <Agent row={row} isSelected={isSelected} width={width} />,
  }));
  return <ScrollList entries={entries} selected={selected} width={width} height={height} />;
}
