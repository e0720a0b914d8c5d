import { readStore } from '../../../app/context.ts';
import { isoRange } from '../../../base/dates/format.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { HOUR } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import type { Group } from '../../../cli/command.ts';
import {
  type AskedCsv,
  type AskedDays,
  csvStyleOf,
  daysOf,
  withCsvOptions,
  withDayOptions,
} from '../../../cli/days.ts';
import { HELP_HEADINGS } from '../../../cli/declare.ts';
import { tableLines } from '../../../cli/table.ts';
import { taskNamed } from '../../../cli/view.ts';
import { LOCAL } from '../../../model/records/session.ts';
import { otherMachines } from '../../machines/membership.ts';
import { checkText, formatHours, formatPeriod, labelOf, restOf } from '../invoice-words.ts';
import { unheardSince } from '../model/checks.ts';
import { type Timesheet, timesheetOf } from '../model/timesheet.ts';
import { savePdf } from '../pdf/save.ts';
import { timesheetCsv } from '../timesheet-csv.ts';

interface Asked extends AskedDays, AskedCsv {
  readonly task: string;
  readonly pdf?: string;
  readonly font?: string;
}

export const FONT_OPTION = ['--font <file>', 'a font for characters that the usual one lacks'] as const;

const sheetJson = ({ from, to, rows, seconds }: Timesheet) => ({
  from,
  to,
  rows: rows.map((row) => ({
    date: row.date,
    task: row.task,
    title: row.title,
    ...isoRange(row),
    seconds: row.seconds,
    dateOnly: row.startTime === '' || undefined,
    otherSeconds: row.otherSeconds,
    description: row.description,
    link: row.link ?? null,
  })),
  seconds,
});

function sheetLines(sheet: Timesheet): string[] {
  const title = `${sheet.title}, ${formatPeriod(sheet)}`;
  if (sheet.rows.length === 0) return [`${title}: no time.`];
  const rows = sheet.rows.map((row) => [
    row.date,
    joined('–', row.startTime, row.endTime),
    formatHours(row),
    joined(' ', joined(': ', labelOf(row), row.description), row.link, restOf(row) && `(${restOf(row)})`),
  ]);
  return [`${title}: ${formatHours(sheet)} hours`, ...tableLines(rows)];
}

export const timesheetGroup: Group = (program, cli) => {
  const command = program
    .command('timesheet [range]')
    .helpGroup(HELP_HEADINGS.billing)
    .summary("a client's days, to send to them")
    .description("a client's hours for each task and day, naming no other client; last-month by default")
    .requiredOption('--task <id>', "the client's folder");
  withCsvOptions(withDayOptions(command))
    .option('--pdf <file>', 'write it as a PDF')
    .option(...FONT_OPTION)
    .examples('todo timesheet --task 1 --pdf june.pdf', 'todo timesheet yesterday --task 1')
    .action(async (span: string | undefined, asked: Asked) => {
      if (asked.csv && asked.pdf !== undefined)
        throw new BadInput('usage', 'It takes --csv or --pdf, not both.', 'Leave one out.');
      if (asked.font !== undefined && asked.pdf === undefined)
        throw new BadInput('usage', '--font goes with --pdf.', 'Give both.');
      const style = csvStyleOf(asked);
      const [sheet, machines] = readStore(cli.context, (state, now) => {
        const view = { state, now, session: LOCAL };
        const range = daysOf(view, span, asked, 'last-month');
        const unheard = unheardSince(otherMachines(cli.context), Math.min(range.end, now - HOUR));
        return [timesheetOf(state, taskNamed(view, asked.task), range, now), unheard] as const;
      });
      const file =
        asked.pdf === undefined
          ? undefined
          : await savePdf(cli.host, { kind: 'timesheet', sheet }, asked.pdf, asked.font);
      cli.reply({
        json: () => ({ ...sheetJson(sheet), file }),
        lines: () => (file ? [`Wrote ${file}: ${formatHours(sheet)} hours.`] : sheetLines(sheet)),
        warnings:
          machines.length > 0 ? [`${checkText({ kind: 'unheard', machines })}. Exchange with: todo-sync run`] : [],
        raw: asked.csv && (() => timesheetCsv(sheet, style)),
      });
    });
};
