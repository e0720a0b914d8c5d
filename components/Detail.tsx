import type { Period, Task } from '../src/core/model.ts';
import { progressOf } from '../src/core/tasks/item.ts';
import type { TaskState } from '../src/core/tasks/tree.ts';
import { LIVE } from '../src/core/time/clock.ts';
import type { Range } from '../src/core/time/range.ts';
import { formatWeekday } from '../src/format/date.ts';
import { formatDuration } from '../src/format/duration.ts';
import { allocationText } from '../src/format/ledger.ts';
import { typeLabel } from '../src/format/task.ts';
import { joined } from '../src/format/text.ts';
import { gapEntry, itemEntry, periodEntry } from './entries.ts';
import type { Size } from './Lines.tsx';
import { type Entry, fixed, List } from './List.tsx';
import { dim, heading, indent, type Line, spaces, span, spread, wrap } from './line.ts';
import { columns, stateMark } from './marks.ts';

export interface DetailProps {
  readonly task: Task;
  readonly folders: readonly string[];
  readonly state: TaskState;
  readonly status: string;
  readonly seconds: number;
  readonly dates: string;
  readonly sessions: readonly string[];
  /** Newest first. */
  readonly periods: readonly Period[];
  readonly gaps: readonly (Range & { readonly note: string; readonly isQuiet: boolean })[];
  /** The person's own time on each of the last days. */
  readonly days: readonly { readonly day: Range; readonly seconds: number }[];
  /** For a folder, what is directly inside it. */
  readonly contents: readonly { readonly title: string; readonly state: TaskState; readonly seconds: number }[];
  readonly now: number;
}

function summary({ task, folders, state, status, seconds, dates, sessions }: DetailProps, width: number): Line[] {
  const room = width - 3;
  const scope = task.scopes?.at(-1)?.text;
  const facts = joined(' · ', `#${task.id}`, typeLabel(task), folders.join(' › '), dates);
  return indent(
    [
      ...wrap(task.title, room, 'strong').slice(0, 4),
      ...wrap(facts, room, 'dim').slice(0, 3),
      spread(
        [
          stateMark(state),
          span(` ${joined(' · ', state === 'silent' ? status : state, state === 'running' && status)}`),
        ],
        [span(formatDuration(seconds), 'strong')],
        room,
      ),
      ...(sessions.length > 0 ? [[dim(`  ${sessions.join(', ')}`)]] : []),
      ...(task.forced ? wrap('Closed with unproven items.', room, 'warn') : []),
      ...(task.allocation ? wrap(`Allocation: ${allocationText(task)}`, room, 'accent') : []),
      ...(scope ? [[], ...wrap(`Scope: ${scope}`, room).slice(0, 8)] : []),
      ...(task.note
        ? [
            [],
            ...task.note
              .split(/\r?\n/, 12)
              .flatMap((line) => wrap(line.slice(0, 1000), room))
              .slice(0, 12),
          ]
        : []),
      ...(task.link ? wrap(task.link, room, 'accent').slice(0, 3) : []),
    ],
    2,
  );
}

function chart({ days }: DetailProps, width: number): Entry[] {
  const sum = days.reduce((total, { seconds }) => total + seconds, 0);
  if (sum === 0) return [];
  const each = Math.max(1, Math.min(4, Math.floor((width - 3) / days.length)));
  const initials = days
    .map(({ day }) =>
      formatWeekday(day.start)
        .slice(0, Math.min(2, Math.max(1, each - 1)))
        .padEnd(each),
    )
    .join('');
  const bars = columns(
    days.map(({ seconds }) => seconds),
    3,
    each,
  );
  return [
    fixed(
      [],
      heading(`Your time, last ${days.length} days`, formatDuration(sum)),
      ...indent([...bars, [dim(initials)]], 2),
    ),
  ];
}

const section = (title: string, aside: string, entries: Entry[]): Entry[] =>
  entries.length > 0 ? [fixed([], heading(title, aside)), ...entries] : [];

const DETAIL_TOP = 'top';

export function detailEntries(props: DetailProps, width: number): Entry[] {
  const { task, periods, gaps, contents, now } = props;
  const inside = contents.map(
    ({ title, state, seconds }): Entry => ({
      draw: () => [
        spread([spaces(2), stateMark(state), span(` ${title}`)], [span(formatDuration(seconds))], width - 1),
      ],
    }),
  );
  return [
    { key: DETAIL_TOP, draw: () => summary(props, width) },
    ...section(
      'Items',
      progressOf(task),
      task.items.map((item) => itemEntry({ task, item }, width)),
    ),
    ...section(
      'Gaps',
      '',
      gaps.map((each) => gapEntry(task.id, each, each.note, each.isQuiet, now, width)),
    ),
    ...chart(props, width),
    ...section('Inside', '', inside),
    ...section(
      'Periods',
      String(periods.length),
      periods.map((period) => periodEntry(task.id, period, period.id === LIVE, now, width)),
    ),
  ];
}

export function Detail({ width, height, selected, ...props }: DetailProps & Size & { selected?: string }) {
  return <List entries={detailEntries(props, width)} selected={selected} width={width} height={height} />;
}
