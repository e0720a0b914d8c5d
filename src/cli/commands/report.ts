import { BadInput } from '../../core/refusal.ts';
import type { Split } from '../../core/reports/report.ts';
import { buildReport, type Report, SPLITS, shownOf } from '../../core/reports/report.ts';
import { pathOf } from '../../core/tasks/tree.ts';
import { monthOf } from '../../core/time/calendar.ts';
import type { Figures } from '../../core/timeline/sums.ts';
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

function splitOf({ split = 'focus' }: Asked): Split {
  const named = SPLITS.find((each) => each === split.toLowerCase());
  if (!named) throw new BadInput('usage', `"${split}" is not a split.`, 'Pick focus or equal.');
  return named;
}

const warningsOf = (built: Report) => reportWarnings(built, 'todo gap ls');

const sourcesJson = ({ sources, totalSources }: Figures) => ({ sources: totalSources, focusSources: sources });
const secondsJson = (figures: Figures) => ({
  totalSeconds: figures.total,
  shareSeconds: figures.share,
  focusSeconds: figures.focus,
});

function reportJson({ request, figures, elapsed, days, rows, nodes, types, gaps, unfiled }: Report) {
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
        ...sourcesJson(own),
      }));
  return {
    from: isoDate(request.range.start),
    to: isoDate(request.range.end - 1),
    ...secondsJson(figures),
    elapsedSeconds: elapsed,
    ...sourcesJson(figures),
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
    openGaps: gaps.map(isoRange).reverse(),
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
  let [label, end] = ['', 0];
  for (const { day, figures } of days.filter((each) => each.elapsed > 0)) {
    if (days.length <= MOST_DAY_LINES) label = formatDay(day.start, now);
    else if (day.start >= end) [label, end] = [isoDate(day.start).slice(0, 7), monthOf(day.start).end];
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
  const { request, within, figures, nodes, types } = report;
  const title = joined(', ', formatDates(request.range, now), within && formatPath(pathOf(within)), filter);
  const notes = [...methodNotes(report), ...warningsOf(report).map((warning) => `! ${warning}`)];
  if (nodes.length === 0) return [`${title}: no time.`, ...notes];
  const shown = (own: Figures) => shownOf(own, request);
  const width = formatDuration(shown(figures)).length;
  return [
    `${title}: ${SPLIT_NAMES[request.split]} ${formatDuration(shown(figures))}`,
    ...nodes.map(({ node, figures: own }) => {
      const label = `${'  '.repeat(node.depth - (within?.depth ?? 0))}${node.task.id} ${node.task.title}${node.children.length > 0 ? '/' : ''}`;
      return `${formatDuration(shown(own)).padStart(width)}  ${sources ? `${label} (${listed(sourceParts(own))})` : label}`;
    }),
    ...barLines(report, width, now),
    `By type: ${listed(types.map(({ type, figures: own }) => ({ name: type, seconds: shown(own) })))}`,
    `Sources: ${listed(sourceParts(figures))}`,
    ...notes,
  ];
}

function report(view: View, span: string | undefined, asked: Asked): Reply {
  const { state, now } = view;
  const range = daysOf(view, span, asked, 'week');
  const csvStyle = csvStyleOf(asked);
  const request = {
    range,
    within: asked.task === undefined ? undefined : taskNamed(view, asked.task),
    split: splitOf(asked),
    filter: filterOf(view, asked.filter),
    withoutTail: asked.withoutTail,
    rounding: (asked.round ?? asked.up) === undefined ? undefined : parseRounding(asked.round, asked.up),
  };
  const built = buildReport(state, request, now);
  return {
    json: () => reportJson(built),
    lines: () => reportLines(built, asked, now),
    raw: asked.csv && (() => reportCsv(built, csvStyle)),
    warnings: [
      ...built.tree.warnings.map(withHint),
      ...(asked.csv ? [...methodNotes(built), ...warningsOf(built)] : []),
    ],
  };
}

export const reportGroup: Group = (program, cli) => {
  const command = withFilterOption(withDayOptions(program.command('report [range]')))
    .summary('where the time went')
    .description(`where the time went: ${SPAN_NAMES.join(', ')}; week by default`)
    .option('--task <id>', 'only this folder or task')
    .option('--split <rule>', 'parallel work: focus, by the nearest beat (the default), or equal')
    .option('--round <step>', "round each task's figure for each day to the nearest step")
    .option('--up', 'round upward')
    .option('--without-tail', 'leave out the minutes after each last beat')
    .option('--sources', 'open every figure into observed, tail, credited, held, manual and imported time');
  withCsvOptions(command)
    .addHelpText(
      'after',
      examples(
        'todo report today',
        'todo report last-month --task 1 --round 15m --up --csv > acme.csv',
        'todo report --from 2026-06-01 --to 2026-06-15',
      ),
    )
    .action((span: string | undefined, asked: Asked) => cli.read((view) => report(view, span, asked)));
};
