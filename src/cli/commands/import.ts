import type { Client } from '../../agents/clients.ts';
import { placeOf } from '../../agents/setup/places.ts';
import { INPUT_LIMITS } from '../../core/limits.ts';
import { BadInput } from '../../core/refusal.ts';
import { formatDuration } from '../../format/duration.ts';
import { plural } from '../../format/text.ts';
import type { Imported } from '../../import/run.ts';
import { examples, type Group, type Reply, withTaken } from '../command.ts';

export const IMPORT_SOURCES = ['timewarrior', 'taskwarrior', 'csv', 'todo', 'history'] as const;
const ORDERS = ['dmy', 'mdy'] as const;

function summary({ tally, tasks, isChange, leftOut }: Imported, isDryRun: boolean): Reply {
  const invoices = tally.invoices > 0 ? `, with ${plural(tally.invoices, 'invoice')}` : '';
  const came = `${plural(tasks, 'new task')} and ${plural(tally.periods, 'period')}, ${formatDuration(tally.seconds)}${invoices}`;
  const outcome = isDryRun
    ? `Would import ${came}. Nothing was changed.`
    : `Imported ${came}.${invoices ? '' : ' To take it back: todo undo'}`;
  return {
    json: () => ({
      dryRun: isDryRun,
      tasks,
      periods: tally.periods,
      invoices: tally.invoices || undefined,
      totalSeconds: tally.seconds,
      knownSeconds: tally.knownSeconds,
      leftOut: [...leftOut].map(([reason, count]) => ({ reason, count })),
    }),
    lines: () => [
      isChange ? outcome : 'Nothing new to import.',
      ...(tally.knownSeconds > 0 ? [`Left out: ${formatDuration(tally.knownSeconds)} that is already counted.`] : []),
      ...[...leftOut].map(([reason, count]) => `Left out: ${reason}${count > 1 ? ` (${count})` : ''}.`),
    ],
  };
}

export const importGroup: Group = (program, cli) => {
  program
    .command('import <source> [file]')
    .summary('bring in tasks and time from elsewhere')
    .description(`bring in tasks and time from ${IMPORT_SOURCES.join(', ')}; the file - is stdin`)
    .option('--dry-run', 'say what would come in, and change nothing')
    .option('--date-order <order>', 'csv: dmy or mdy, for dates such as 01/02/2026')
    .addHelpText(
      'after',
      examples(
        'timew export | todo import timewarrior -',
        'todo import csv hours.csv --date-order dmy --dry-run',
        "todo import history    # every client's log that can be found",
      ),
    )
    .action(async (given: string, file: string | undefined, options: { dryRun?: true; dateOrder?: string }) => {
      const source = IMPORT_SOURCES.find((each) => each === given.toLowerCase());
      const dateOrder = ORDERS.find((each) => each === options.dateOrder?.toLowerCase());
      if (!source)
        throw new BadInput(
          'usage',
          `"${given}" is not something to import from.`,
          `Pick ${IMPORT_SOURCES.join(', ')}.`,
        );
      if (file === undefined && source !== 'history')
        throw new BadInput('usage', 'The file is missing.', 'Name one, or give - to read stdin.');
      if (options.dateOrder !== undefined && !dateOrder)
        throw new BadInput('usage', `"${options.dateOrder}" is not a date order.`, 'Pick dmy or mdy.');
      const { runImport } = await import('../../import/run.ts');
      const isDryRun = options.dryRun ?? false;
      const stdin = () => cli.io.input(INPUT_LIMITS.importBytes, Infinity);
      const progress = (text: string) => cli.io.err(`${text}\n`);
      const clientDirectory = (client: Client) => placeOf(cli.host, client).directory;
      const imported = runImport(cli.context, { source, file, dateOrder, isDryRun, clientDirectory, stdin, progress });
      cli.reply(withTaken(summary(imported, isDryRun), imported.taken));
    });
};
