import type { TaskState } from '../src/core/tasks/tree.ts';
import type { Range } from '../src/core/time/range.ts';
import { formatTime } from '../src/format/date.ts';
import { formatDuration } from '../src/format/duration.ts';
import { joined, plural } from '../src/format/text.ts';
import { Lines, type Size } from './Lines.tsx';
import { dim, firstThatFits, type Line, spaces, span, spread, truncate, widthOf } from './line.ts';
import { band, type Stroke, stateMark } from './marks.ts';

export interface HeaderProps {
  /** The task of the session that the keys act for. */
  readonly task?: {
    readonly title: string;
    readonly folders: readonly string[];
    readonly state: TaskState;
    readonly seconds: number;
    /** Such as "14m left" or "silent 3h 30m". */
    readonly status: string;
    readonly isHighlighted: boolean;
  };
  readonly session: string;
  readonly isPinned: boolean;
  readonly today: number;
  readonly week: number;
  readonly gaps: number;
  /** The tasks that cannot go on until the person acts. They get a row of their own. */
  readonly waiting?: readonly { readonly title: string; readonly why: string }[];
  /** Each gets a row of its own. */
  readonly remarks?: readonly string[];
  readonly strip: { readonly window: Range; readonly strokes: readonly Stroke[]; readonly now: number };
}

function titleLine({ task }: HeaderProps, width: number): Line {
  if (!task) return [stateMark('idle'), dim(' No task')];
  const total = span(formatDuration(task.seconds), task.state === 'running' ? 'live' : 'strong');
  return spread([stateMark(task.state, !task.isHighlighted), span(` ${task.title}`, 'strong')], [total], width);
}

function contextLine({ task, session, isPinned }: HeaderProps, width: number): Line {
  const status = task?.status ? [dim(' · '), span(task.status, task.isHighlighted ? 'warn' : 'dim')] : [];
  const tail = [span(joined(' ', session, isPinned && '(pinned)'), isPinned ? 'accent' : 'dim'), ...status];
  const room = width - 2 - widthOf(tail) - 3;
  const folders = task?.folders ?? [];
  const path = firstThatFits(room, [dim(folders.join(' › '))], [dim(folders.at(-1) ?? '')]);
  return [spaces(2), ...(folders.length > 0 && room >= 3 ? [...truncate(path, room), dim(' · ')] : []), ...tail];
}

function totalsLine({ today, week, gaps }: HeaderProps, width: number): Line {
  const totals = (between: number) => [
    dim('today '),
    span(formatDuration(today)),
    spaces(between),
    dim('week '),
    span(formatDuration(week)),
  ];
  const room = width - widthOf(totals(2)) - 1;
  const badges = [` ! ${plural(gaps, 'gap')} `, ` ${plural(gaps, 'gap')} `, `!${gaps}`].map((text) => [
    span(text, 'alert'),
  ]);
  const badge = gaps > 0 ? firstThatFits(room, ...badges) : [];
  return spread(totals(room - widthOf(badge) > 1 ? 3 : 2), badge, width);
}

function stripLine({ strip: { window, strokes, now } }: HeaderProps, width: number): Line {
  const hour = (at: number) => formatTime(at).slice(0, 2);
  return [
    dim(`${hour(window.start)} `),
    ...band(strokes, window, width - 6, now),
    dim(` ${hour(window.end).replace('00', '24')}`),
  ];
}

function waitingLine({ waiting = [] }: HeaderProps, width: number): Line {
  const [{ title, why } = { title: '', why: '' }, ...others] = waiting;
  const lead = [span(' waits for you ', 'alert'), spaces(1), span(title)];
  return spread(
    firstThatFits(width - 4, [...lead, dim(` · ${why}`)], lead),
    others.length > 0 ? [dim(`+${others.length}`)] : [],
    width,
  );
}

export function Header({ width, height, ...props }: HeaderProps & Size) {
  const remarks = (props.remarks ?? []).map((text) => () => [span(text, 'warn')]);
  const waiting = props.waiting?.length ? [waitingLine] : [];
  const kept = [titleLine, ...waiting, ...remarks, totalsLine, contextLine, stripLine].slice(0, height);
  const lines = [titleLine, contextLine, totalsLine, stripLine, ...waiting, ...remarks]
    .filter((draw) => kept.includes(draw))
    .map((draw) => [spaces(1), ...draw(props, width - 2)]);
  return <Lines lines={lines} width={width} height={height} />;
}
