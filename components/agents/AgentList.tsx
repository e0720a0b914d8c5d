import { formatDuration } from '../../src/base/dates/duration.ts';
import { joined } from '../../src/base/text/text.ts';
import type { Activity } from '../../src/model/records/session.ts';
import { DayStrip, type Strip } from '../charts/DayStrip.tsx';
import { Cell, Column, Fill, Row, type Size } from '../ui/layout.tsx';
import { Pointer } from '../ui/marks.tsx';
import { ScrollList } from '../ui/ScrollList.tsx';
import { Text } from '../ui/Text.tsx';
import type { Tone } from '../ui/theme.ts';

export interface AgentTask {
  readonly title: string;
  readonly folders: readonly string[];
  readonly today: number;
  /** Such as "2/6 done · next: Write a test". Empty for a task without items. */
  readonly progress: string;
  /** The task's day, on the scale of the header's strip. */
  readonly strip: Strip;
}

export interface AgentRow {
  readonly id: string;
  readonly name: string;
  /** Absent for the person's own session. */
  readonly activity?: Activity;
  readonly activityText: string;
  /** Such as "last heard 14:56". */
  readonly lastHeard: string;
  readonly directory: string;
  readonly task?: AgentTask;
  /** Such as "stops in 14m". */
  readonly clock: string;
}

const MARKS: Record<Activity, [string, Tone]> = {
  working: ['●', 'running'],
  waiting: ['◐', 'paused'],
  permission: ['◆', 'warn'],
};

/** From this width a session's name, activity, directory and clock share a row. */
const WIDE = 72;
/** And from this one, when it was last heard too. */
const WIDER = 100;

interface AgentProps {
  readonly row: AgentRow;
  readonly isSelected: boolean;
  readonly hasStrip: boolean;
  readonly hasProgress: boolean;
  readonly width: number;
}

function Agent({ row, isSelected, hasStrip, hasProgress, width }: AgentProps) {
  const { task } = row;
  const isWide = width >= WIDE;
  const [glyph, tone] = row.activity ? MARKS[row.activity] : (['○', 'dim'] as const);
  const activity = <Text tone={row.activity === 'permission' ? 'alert' : tone}>{row.activityText}</Text>;
  const details = joined(' · ', width >= WIDER && row.lastHeard, row.directory);
  const clock = <Text tone="dim">{row.clock}</Text>;
  return (
    <Column width={width - 1} marginBottom={1}>
      <Row>
        <Fill>
          <Pointer isSelected={isSelected} />
          <Text tone={tone}>{glyph}</Text> <Text tone={isSelected ? 'key' : 'strong'}>{row.name}</Text>
          {isWide && row.activityText && <Text> {activity}</Text>}
          {isWide && details && <Text tone="dim"> · {details}</Text>}
        </Fill>
        <Cell>{isWide || !row.activity ? clock : activity}</Cell>
      </Row>
      <Column paddingLeft={4}>
        <Row>
          <Fill>
            {task?.title ?? <Text tone="dim">no task</Text>}
            {isWide && task && <Text tone="dim">{`  ${task.folders.join(' › ')}`}</Text>}
          </Fill>
          {task && task.today > 0 && (
            <Cell>
              {isWide && <Text tone="dim">today </Text>}
              {formatDuration(task.today)}
            </Cell>
          )}
        </Row>
        {!isWide && row.activity && (
          <Row>
            <Fill tone="dim">{details}</Fill>
            <Cell>{clock}</Cell>
          </Row>
        )}
        {hasProgress && task?.progress && <Text tone="dim">{task.progress}</Text>}
      </Column>
      {hasStrip && task && (
        <Column paddingLeft={1}>
          <DayStrip {...task.strip} isBare width={width - 2} />
        </Column>
      )}
    </Column>
  );
}

/** Each session gets its day strip, and then its progress, only while all of them still fit. */
export function AgentList({ rows, selected, width, height }: Size & { rows: readonly AgentRow[]; selected?: string }) {
  const spare = height + 1 - rows.length * (width >= WIDE ? 3 : 4);
  const strips = rows.filter(({ task }) => task).length;
  const extras = {
    hasStrip: spare >= strips,
    hasProgress: spare >= strips + rows.filter(({ task }) => task?.progress).length,
  };
  const entries = rows.map((row) => ({
    key: row.id,
    render: (isSelected: boolean) => <Agent row={row} isSelected={isSelected} width={width} {...extras} />,
  }));
  return <ScrollList entries={entries} selected={selected} width={width} height={height} />;
}
