import type { Activity } from '../src/core/model.ts';
import type { Size } from './Lines.tsx';
import { type Entry, List } from './List.tsx';
import { alignRight, dim, fit, type Line, pointer, spaces, span, spread } from './line.ts';
import type { Role } from './theme.ts';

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

const MARKS: Record<Activity, [string, Role]> = {
  working: ['●', 'running'],
  waiting: ['◐', 'paused'],
  permission: ['◆', 'warn'],
};

/** From this width a session takes one row. */
const ONE_ROW = 96;

function entry(row: AgentRow, width: number): Entry {
  return {
    key: row.id,
    draw(selected) {
      const [glyph, role] = row.activity ? MARKS[row.activity] : (['○', 'dim'] as const);
      const name: Line = [pointer(selected), span(glyph, role), span(` ${row.name}`, selected ? 'key' : 'strong')];
      const activity = span(row.activityText, row.activity === 'permission' ? 'alert' : role);
      const task = row.task === undefined ? dim('no task') : span(row.task);
      if (width < ONE_ROW) {
        return [
          spread(name, [activity], width - 1),
          spread([spaces(4), task], [dim(row.left)], width - 1),
          ...(row.directory ? [[spaces(4), dim(row.directory)]] : []),
          [],
        ];
      }
      const room = Math.min(width - 1, 140) - 20 - 20 - 14;
      const half = Math.floor(room / 2);
      return [
        [
          ...fit(name, 20),
          ...fit([activity], 20),
          ...fit([task], half - 2),
          spaces(2),
          ...fit([dim(row.directory)], room - half),
          ...alignRight([dim(row.left)], 14),
        ],
      ];
    },
  };
}

export function AgentList({ rows, selected, width, height }: Size & { rows: readonly AgentRow[]; selected?: string }) {
  return <List entries={rows.map((row) => entry(row, width))} selected={selected} width={width} height={height} />;
}
