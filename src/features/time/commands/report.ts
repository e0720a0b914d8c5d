import { dayOf } from '../../../base/dates/calendar.ts';
import { formatDuration, parseRounding } from '../../../base/dates/duration.ts';
import { formatDates, formatDay, isoDate, isoRange } from '../../../base/dates/format.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { joined } from '../../../base/text/text.ts';
import type { Group, Reply } from '../../../cli/command.ts';
import {
  type AskedCsv,
  type AskedDays,
  csvStyleOf,
  daysOf,
  SPAN_NAMES,
  withCsvOptions,
  withDayOptions,
} from '../../../cli/days.ts';
import { type StoreView, taskNamed } from '../../../cli/view.ts';
import { withHint } from '../../../format/remedy.ts';
import { formatBar, methodNotes, reportWarnings, SPLIT_NAMES, sourceParts } from '../../../format/report.ts';
import { formatPath } from '../../../format/task.ts';
import type { Figures } from '../../../model/records/sums.ts';
import type { Split } from '../../../model/reports/report.ts';
import { buildReport, type Report, SPLITS, shownOf } from '../../../model/reports/report.ts';
import { isLong, type Summary, summaryOf, summaryOfAll } from '../../../model/reports/summary.ts';
import { pathOf } from '../../../model/tasks/tree.ts';
import { filterOf, withFilterOption } from '../../planning/commands/options.ts';
import { reportCsv } from '../report/csv.ts';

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

const warningsOf = (summary: Summary) => reportWarnings(summary, 'todo gap ls');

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

const BAR = 20;

const listed = (parts: readonly { name: string; seconds: number }[]) =>
  parts.map(({ name, seconds }) => `${name} ${formatDuration(seconds)}`).join(', ');

function barLines({ bars, request: { range } }: Summary, width: number, now: number): string[] {
  const labels = bars.map(({ start }) => (isLong(range) ? isoDate(start).slice(0, 7) : formatDay(start, now)));
  const most = Math.max(...bars.map(({ seconds }) => seconds));
  const widest = Math.max(...labels.map((label) => label.length));
  return dayOf(range.start).end >= range.end
    ? []
    : bars.map(
        ({ seconds }, index) =>
          `${labels[index]?.padEnd(widest)} ${formatDuration(seconds).padStart(width)} ${formatBar(seconds, most, BAR)}`,
      );
}

function reportLines(summary: Summary, { sources, filter }: Asked, now: number): string[] {
  const { request, within, figures, nodes, types } = summary;
  const title = joined(', ', formatDates(request.range, now), within && formatPath(pathOf(within)), filter);
  const notes = [...methodNotes(summary), ...warningsOf(summary).map((warning) => `! ${warning}`)];
  if (nodes.length === 0) return [`${title}: no time.`, ...notes];
  const total = formatDuration(shownOf(figures, request));
  return [
    `${title}: ${SPLIT_NAMES[request.split]} ${total}`,
    ...nodes.map(({ node, seconds, figures: own }) => {
      const label = `${'  '.repeat(node.depth - (within?.depth ?? 0))}${node.task.id} ${node.task.title}${node.children.length > 0 ? '/' : ''}`;
      return `${formatDuration(seconds).padStart(total.length)}  ${sources && own ? `${label} (${listed(sourceParts(own))})` : label}`;
    }),
    ...barLines(summary, total.length, now),
    `By type: ${listed(types.map(({ type, seconds }) => ({ name: type, seconds })))}`,
    `Sources: ${listed(sourceParts(figures))}`,
    ...notes,
  ];
}

function report(view: StoreView, span: string | undefined, asked: Asked): Reply {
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
  let built: Report | undefined;
  const whole = () => (built ??= buildReport(state, request, now));
  const summary = (asked.sources || asked.csv ? undefined : summaryOfAll(state, request, now)) ?? summaryOf(whole());
  return {
    json: () => reportJson(whole()),
    lines: () => reportLines(summary, asked, now),
    raw: asked.csv && (() => reportCsv(whole(), csvStyle)),
    warnings: [
      ...summary.tree.warnings.map(withHint),
      ...(asked.csv ? [...methodNotes(summary), ...warningsOf(summary)] : []),
    ],
  };
}

export const reportGroup: Group = (program, cli) => {
  const command = withFilterOption(
    withDayOptions(
      program
        .command('report [range]')
        .forAgents('allow')
        .completes({ split: () => SPLITS }),
    ),
  )
    .summary('where the time went')
    .description(`where the time went: ${SPAN_NAMES.join(', ')}; week by default`)
    .option('--task <id>', 'only this folder or task')
    .option('--split <rule>', 'parallel work: focus, by the nearest beat (the default), or equal')
    .option('--round <step>', "round each task's figure for each day to the nearest step")
    .option('--up', 'round upward')
    .option('--without-tail', 'leave out the minutes after each last beat')
    .option('--sources', 'open every figure into observed, tail, credited, held, manual and imported time');
  withCsvOptions(command)
    .examples(
      'todo report today',
      'todo report last-month --task 1 --round 15m --up --csv > acme.csv',
      'todo report --from 2026-06-01 --to 2026-06-15',
    )
    .action((span: string | undefined, asked: Asked) => cli.read((view) => report(view, span, asked)));
};
