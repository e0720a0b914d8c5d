import { readStore } from '../../app/context.ts';
import { dayOf } from '../../base/dates/calendar.ts';
import { noonOf } from '../../base/dates/calendar-date.ts';
import type { Range } from '../../base/range.ts';
import { plural } from '../../base/text/text.ts';
import type { Cli, Group } from '../../cli/command.ts';
import type { AskedCsv, AskedDays } from '../../cli/days.ts';
import { csvStyleOf, daysOf, SPAN_NAMES, withCsvOptions, withDayOptions } from '../../cli/days.ts';
import { HELP_HEADINGS } from '../../cli/declare.ts';
import type { StoreView } from '../../cli/view.ts';
import { taskNamed } from '../../cli/view.ts';
import { LOCAL } from '../../model/records/session.ts';
import { receiptCsv, receiptJson, receiptLines, unpricedNote } from './output.ts';
import { PriceList } from './prices/price-list.ts';
import type { ReadingFaults } from './reading/update.ts';
import { updateCosts } from './reading/update.ts';
import { buildReceipt } from './receipt.ts';

interface Asked extends AskedDays, AskedCsv {
  readonly task?: string;
}

/** An open end of the range reaches as far as the costs do, which may be further than the person's time. */
function rangeOf(view: StoreView, span: string | undefined, asked: Asked): Range {
  const range = daysOf(view, span, asked, 'week');
  const isAll = span?.toLowerCase() === 'all';
  if (!isAll && (asked.from !== undefined || asked.to === undefined)) return range;
  const dates = view.state
    .costs()
    .flatMap(({ days }) => days.map(({ date }) => date))
    .sort();
  const [first = range, last = range] = [dates[0], dates.at(-1)].map((date) =>
    date ? dayOf(noonOf(date)) : undefined,
  );
  return { start: Math.min(range.start, first.start), end: isAll ? Math.max(range.end, last.end) : range.end };
}

const warningsOf = ({ skipped, unreadable }: ReadingFaults) => [
  ...(skipped > 0 ? [`Skipped ${plural(skipped, 'row')} of the transcripts that could not be understood.`] : []),
  ...(unreadable.length > 0
    ? [`Cannot read ${plural(unreadable.length, 'transcript')}, such as ${unreadable[0]}.`]
    : []),
];

function cost(cli: Cli, span: string | undefined, asked: Asked): void {
  const { context } = cli;
  const style = csvStyleOf(asked);
  const parse = (view: StoreView) => ({
    range: rangeOf(view, span, asked),
    only: asked.task === undefined ? undefined : taskNamed(view, asked.task),
  });
  // Refuse bad input before the reading, which may be long.
  readStore(context, (state, now) => parse({ state, now, session: LOCAL, isAgent: false }));
  const prices = new PriceList(context);
  const faults = updateCosts(context, (costs) => prices.save(costs));
  cli.read((view) => {
    const { range, only } = parse(view);
    const receipt = buildReceipt(view.state, prices, range, only, view.now);
    prices.save();
    return {
      json: () => receiptJson(receipt),
      lines: () => receiptLines(receipt, view.now),
      raw: asked.csv && (() => receiptCsv(receipt, style)),
      warnings: [...warningsOf(faults), ...(asked.csv ? unpricedNote(receipt.total) : [])],
    };
  });
}

export const costGroup: Group = (program, cli) => {
  const command = withDayOptions(program.command('cost [range]'))
    .helpGroup(HELP_HEADINGS.agents)
    .summary("each task's time, tokens, list price and commits")
    .description(
      `your time, the agents' time, tokens, dollars at list price, branches and commits: ${SPAN_NAMES.join(', ')}; week by default`,
    )
    .option('--task <id>', 'only this folder or task, with its commits');
  withCsvOptions(command)
    .examples('todo cost', 'todo cost all --task 3', 'todo cost last-month --csv > cost.csv')
    .action((span: string | undefined, asked: Asked) => cost(cli, span, asked));
};
