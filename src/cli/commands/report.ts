import { BadInput } from '../../core/refusal.ts';
import type { Split } from '../../core/reports/report.ts';
import { buildReport, type Figures, type Report, reportTree, SPLITS, shownOf } from '../../core/reports/report.ts';
import { buildTree, pathOf, type Tree } from '../../core/tasks/tree.ts';
import { isStale } from '../../core/time/gap.ts';
import { reportCsv } from '../../format/csv.ts';
import { formatDates, formatDay, isoDate, isoRange } from '../../format/date.ts';
import { formatDuration, parseRounding } from '../../format/duration.ts';
import { withHint } from '../../format/remedy.ts';
import { formatBar, methodNotes, reportWarnings, SPLIT_NAMES, sourceParts } from '../../format/report.ts';
import { formatPath } from '../../format/task.ts';
import { joined } from '../../format/text.ts';
import { examples, type Group, type Reply, taskNamed, type View } from '../command.ts';
import {
  type AskedCsv,
  type AskedDays,
  csvStyleOf,
  daysOf,
  SPAN_NAMES,
  withCsvOptions,
  withDayOptions,
} from '../days.ts';
import { filterOf, withFilterOption } from './task-plan.ts';

interface Asked extends AskedDays, AskedCsv {
  readonly task?: string;
  readonly filter?: string;
  readonly split?: string;
  readonly round?: string;
  readonly up?: true;
  readonly withoutTail?: true;
  readonly sources?: true;
}

/** CSV keeps the columns that it has always had, unless it is told otherwise. */
function splitOf({ split, csv }: Asked): Split {
  const named = SPLITS.find((each) => each === split?.toLowerCase());
  if (split !== undefined && !named) throw new BadInput('usage', `"${split}" is not a split.`, 'Pick focus or equal.');
  return named ?? (csv ? 'equal' : 'focus');
}

const CSV_SPLIT = 'share_hours has equal shares. For your time, as the plain report has it, add: --split focus';

/** The commands that list a report's open gaps. */
function gapCommands({ spans }: Report, now: number): string {
  const flags = spans.map((span) =>
    span.kind === 'unassigned' ? ' --unassigned' : isStale(span, now) ? ' --all' : '',
  );
  const needed = new Set(flags);
  if (needed.has(' --all')) needed.delete('');
  return [...needed]
    .sort()
    .map((flag) => `todo gap ls${flag}`)
    .join(', ');
}

const sourcesJson = ({ observed, tail, credited, held, manual, imported, byAgent }: Figures) => ({
  observed,
  tail,
  credited,
  held,
  manual,
  imported,
  byAgent,
});
const secondsJson = (figures: Figures) => ({
  totalSeconds: figures.total,
  shareSeconds: figures.share,
  focusSeconds: figures.focus,
});

function reportJson({ request, figures, elapsed, days, rows, nodes, types, questions, unfiled }: Report) {
  const dates = new Map(days.map(({ day }) => [day.start, isoDate(day.start)]));
  const nodesJson = (areFolders: boolean) =>
    nodes
      .filter(({ node }) => node.children.length > 0 === areFolders)
      .map(({ node, figures: own }) => ({
        id: node.task.id,
        title: node.task.title,
        type: node.task.type,
        parent: node.task.parent,
        ...secondsJson(own),
        sources: sourcesJson(own),
      }));
  return {
    from: isoDate(request.range.start),
    to: isoDate(request.range.end - 1),
    ...secondsJson(figures),
    elapsedSeconds: elapsed,
    sources: sourcesJson(figures),
    rounding: request.rounding ? { stepSeconds: request.rounding.step, up: request.rounding.up } : null,
    withoutTail: request.withoutTail ?? false,
    days: days.map(({ day, figures: own, elapsed: seconds }) => ({
      date: dates.get(day.start),
      ...secondsJson(own),
      elapsedSeconds: seconds,
    })),
    tasks: nodesJson(false),
    folders: nodesJson(true),
    types: types.map(({ type, figures: own }) => ({ type, ...secondsJson(own) })),
    rows: rows.map(({ day, node, figures: own }) => ({
      date: dates.get(day.start),
      task: node.task.id,
      ...secondsJson(own),
    })),
    openGaps: questions.map(isoRange),
    unfiledSeconds: unfiled.reduce((sum, { seconds }) => sum + seconds, 0),
  };
}

const MOST_DAY_LINES = 31;
const BAR = 20;

const listed = (parts: readonly { name: string; seconds: number }[]) =>
  parts.map(({ name, seconds }) => `${name} ${formatDuration(seconds)}`).join(', ');

/** Over a longer range there is a bar for each month. */
function barLines({ days, request }: Report, width: number, now: number): string[] {
  const bars = new Map<string, number>();
  for (const { day, figures } of days.filter((each) => each.elapsed > 0)) {
    const label = days.length > MOST_DAY_LINES ? isoDate(day.start).slice(0, 7) : formatDay(day.start, now);
    bars.set(label, (bars.get(label) ?? 0) + shownOf(figures, request));
  }
  const most = Math.max(...bars.values());
  const labels = Math.max(...[...bars.keys()].map((label) => label.length));
  return days.length < 2
    ? []
    : [...bars].map(
        ([label, seconds]) =>
          `${label.padEnd(labels)} ${formatDuration(seconds).padStart(width)} ${formatBar(seconds, most, BAR)}`,
      );
}

function reportLines(report: Report, { sources, filter }: Asked, now: number): string[] {
  const { request, figures, nodes, types } = report;
  const title = joined(
    ', ',
    formatDates(request.range, now),
    request.within && formatPath(pathOf(request.within)),
    filter,
  );
  const notes = [
    ...methodNotes(report),
    ...reportWarnings(report, gapCommands(report, now)).map((warning) => `! ${warning}`),
  ];
  if (nodes.length === 0) return [`${title}: no time.`, ...notes];
  const shown = (own: Figures) => shownOf(own, request);
  const { long, short } = SPLIT_NAMES[request.split];
  const width = Math.max(5, formatDuration(Math.max(figures.total, shown(figures))).length);
  const row = (first: string, total: string, label: string) =>
    `${first.padStart(width)}  ${total.padStart(width)}  ${label}`;
  return [
    `${title}: ${long} ${formatDuration(shown(figures))}, sum of tasks ${formatDuration(figures.total)}`,
    row(short, 'total', 'task'),
    ...nodes.map(({ node, figures: own }) => {
      const label = `${'  '.repeat(node.depth - (request.within?.depth ?? 0))}${node.task.id} ${node.task.title}${node.children.length > 0 ? '/' : ''}`;
      return row(
        formatDuration(shown(own)),
        formatDuration(own.total),
        sources ? `${label} (${listed(sourceParts(own))})` : label,
      );
    }),
    ...barLines(report, width, now),
    `By type: ${listed(types.map(({ type, figures: own }) => ({ name: type, seconds: shown(own) })))}`,
    `Sources: ${listed(sourceParts(figures))}`,
    ...notes,
  ];
}

function report(view: View, span: string | undefined, asked: Asked, withBothSplits: boolean): Reply {
  const { state, now } = view;
  let whole: Tree | undefined;
  const range = daysOf(view, span, asked, 'week', () => (whole ??= buildTree(state.tasks())));
  const csvStyle = csvStyleOf(asked);
  const named = asked.task === undefined ? undefined : taskNamed(view, asked.task);
  const tree = whole ?? reportTree(state, range, now, named);
  const within = named && tree.byId.get(named.id);
  const built = buildReport(
    state,
    tree,
    {
      range,
      split: splitOf(asked),
      withBothSplits,
      within,
      filter: filterOf(view, asked.filter),
      withoutTail: asked.withoutTail,
      rounding: (asked.round ?? asked.up) === undefined ? undefined : parseRounding(asked.round, asked.up),
    },
    now,
  );
  return {
    json: () => reportJson(built),
    lines: () => reportLines(built, asked, now),
    raw: asked.csv && (() => reportCsv(built, csvStyle)),
    warnings: [
      ...tree.warnings.map(withHint),
      ...(asked.csv && asked.split === undefined ? [CSV_SPLIT] : []),
      ...(asked.csv ? [...methodNotes(built), ...reportWarnings(built, gapCommands(built, now))] : []),
    ],
  };
}

export const reportGroup: Group = (program, cli) => {
  const command = withFilterOption(withDayOptions(program.command('report [range]')))
    .summary('where the time went')
    .description(`where the time went: ${SPAN_NAMES.join(', ')}; week by default`)
    .option('--task <id>', 'only this folder or task')
    .option(
      '--split <rule>',
      'parallel work: focus, by the nearest beat (the default), or equal (the default of --csv)',
    )
    .option('--round <step>', "round each task's figure for each day to the nearest step")
    .option('--up', 'round upward')
    .option('--without-tail', 'leave out the minutes after each last beat')
    .option('--sources', 'open every total into observed, tail, credited, held, manual and imported time');
  withCsvOptions(command)
    .addHelpText(
      'after',
      examples(
        'todo report today',
        'todo report last-month --task 1 --round 15m --up --split focus --csv > acme.csv',
        'todo report --from 2026-06-01 --to 2026-06-15',
      ),
    )
    .action((span: string | undefined, asked: Asked) =>
      cli.read((view) => report(view, span, asked, program.opts().json === true)),
    );
};
