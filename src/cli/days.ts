import { isoDate } from '../base/dates/format.ts';
import { parseDays, SPANS } from '../base/dates/span.ts';
import { BadInput } from '../base/errors/refusal.ts';
import type { Range } from '../base/range.ts';
import { type CsvStyle, parseDelimiter } from '../base/text/csv.ts';
import { timelineOf } from '../model/timeline/timeline.ts';
import type { Declaration } from './declare.ts';
import type { StoreView } from './view.ts';

// The options that reports, timesheets and invoices share.

export const SPAN_NAMES = [...Object.keys(SPANS), 'all'];

export interface AskedDays {
  readonly from?: string;
  readonly to?: string;
}

export const withDayOptions = (command: Declaration): Declaration =>
  command.option('--from <date>', 'the first day').option('--to <date>', 'the last day, included; today by default');

export function daysOf(
  { state, now }: Pick<StoreView, 'state' | 'now'>,
  span: string | undefined,
  { from, to }: AskedDays,
  usual: string,
): Range {
  if (from !== undefined || to !== undefined) {
    if (span !== undefined) throw new BadInput('usage', `It takes "${span}" or dates, not both.`, 'Leave one out.');
    const first = () =>
      isoDate(Math.min(timelineOf(state, now).allDays().start, parseDays(to as string, to as string, now).start));
    return parseDays(from ?? first(), to ?? 'today', now);
  }
  const name = span?.toLowerCase() ?? usual;
  if (!SPAN_NAMES.includes(name))
    throw new BadInput(
      'bad-range',
      `"${span}" is not a range.`,
      `Use ${SPAN_NAMES.join(', ')}, or --from 2026-06-01 --to 2026-06-15.`,
    );
  return SPANS[name]?.(now, state.settings.weekStart) ?? timelineOf(state, now).allDays();
}

export interface AskedCsv extends CsvStyle {
  readonly csv?: true;
}

export const withCsvOptions = (command: Declaration): Declaration =>
  command
    .option('--csv', 'one row for each task and day, for a spreadsheet')
    .option('--delimiter <mark>', 'with --csv: ";", tab or another, in place of the comma')
    .option('--decimal-comma', 'with --csv: write 1,50 for 1.50');

export function csvStyleOf({ csv, delimiter, decimalComma }: AskedCsv): CsvStyle {
  if (!csv && (delimiter !== undefined || decimalComma))
    throw new BadInput('usage', '--delimiter and --decimal-comma go with --csv.', 'Add it.');
  return { delimiter: delimiter === undefined ? undefined : parseDelimiter(delimiter), decimalComma };
}
