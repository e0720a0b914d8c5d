import { formatDuration } from '../../base/dates/duration.ts';
import { BadInput } from '../../base/errors/refusal.ts';
import { INPUT_LIMITS } from '../../base/input-limits.ts';
import { joined, plural } from '../../base/text/text.ts';
import { type Group, type Reply, withTaken } from '../../cli/command.ts';
import { HELP_HEADINGS } from '../../cli/declare.ts';
import type { Client } from '../agents/clients.ts';
import { placeOf } from '../agents/setup/places.ts';
import type { Imported } from './run.ts';

export const IMPORT_SOURCES = ['timewarrior', 'taskwarrior', 'csv', 'todo', 'history'] as const;
const ORDERS = ['dmy', 'mdy', 'ymd'] as const;
const MOST_LINES = 20;

interface Options {
  readonly dryRun?: true;
  readonly skipBad?: true;
  readonly encoding?: string;
  readonly dateOrder?: string;
  readonly map?: string;
  readonly task?: string;
  readonly person?: string;
}

const firstOf = (lines: readonly string[]) =>
  lines.length > MOST_LINES
    ? [...lines.slice(0, MOST_LINES), `And ${lines.length - MOST_LINES} more; --json has them all.`]
    : lines;

function summary({ tally, tasks, isChange, leftOut, remarks }: Imported, isDryRun: boolean): Reply {
  const updated = tally.updated > 0 && `${plural(tally.updated, 'change')} to what came in before`;
  const invoices = tally.invoices > 0 ? `, with ${plural(tally.invoices, 'invoice')}` : '';
  const added = `${plural(tasks, 'new task')} and ${plural(tally.periods, 'period')}, ${formatDuration(tally.seconds)}${invoices}`;
  const hasAdded = Boolean(tasks || tally.periods || tally.seconds || invoices);
  const came = joined(', and ', (hasAdded || !updated) && added, updated);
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
      updated: tally.updated,
      removedSeconds: tally.removedSeconds,
      remarks,
      leftOut: [...leftOut].map(([reason, count]) => ({ reason, count })),
    }),
    lines: () => [
      isChange ? outcome : 'Nothing new to import.',
      ...(tally.removedSeconds > 0
        ? [`Removed ${formatDuration(tally.removedSeconds)} that the file no longer has.`]
        : []),
      ...(tally.knownSeconds > 0 ? [`Left out: ${formatDuration(tally.knownSeconds)} that is already counted.`] : []),
      ...firstOf([...leftOut].map(([reason, count]) => `Left out: ${reason}${count > 1 ? ` (${count})` : ''}.`)),
      ...firstOf(remarks),
    ],
  };
}

export const importGroup: Group = (program, cli) => {
  program
    .command('import <source> [file]')
    .helpGroup(HELP_HEADINGS.data)
    .canBeForced()
    .completes({ source: () => IMPORT_SOURCES, 'date-order': () => ['dmy', 'mdy'] })
    .summary('bring in tasks and time from elsewhere')
    .description(`bring in tasks and time from ${IMPORT_SOURCES.join(', ')}; the file - is stdin`)
    .option('--dry-run', 'say what would come in, and change nothing')
    .option('--skip-bad', 'name the records that cannot be read, and bring in the rest')
    .option('--encoding <name>', 'of a file that is not UTF-8, such as windows-1252')
    .option('--date-order <order>', 'csv: dmy, mdy or ymd, for dates such as 01/02/2026')
    .option('--map <columns>', 'csv: names of columns that are not known, as in start=Beginn,end=Ende')
    .option('--task <id>', 'csv: the task for rows that name none, and the folder for those that do')
    .option('--person <name>', 'csv: whose rows to take, where it has several people')
    .examples(
      'timew export | todo import timewarrior -',
      'todo import csv hours.csv --date-order dmy --dry-run',
      "todo import history    # every client's log that can be found",
    )
    .action(async (given: string, file: string | undefined, options: Options) => {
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
        throw new BadInput('usage', `"${options.dateOrder}" is not a date order.`, 'Pick dmy, mdy or ymd.');
      if (source !== 'csv' && (options.map ?? options.task ?? options.person) !== undefined)
        throw new BadInput('usage', '--map, --task and --person go with csv.', 'Leave them out.');
      const { runImport } = await import('./run.ts');
      const isDryRun = options.dryRun ?? false;
      const stdin = () => cli.io.input(INPUT_LIMITS.importBytes, Infinity);
      const progress = (text: string) => cli.io.err(`${text}\n`);
      const clientDirectory = (client: Client) => placeOf(cli.host, client).directory;
      const imported = runImport(cli.context, {
        ...options,
        source,
        file,
        dateOrder,
        isDryRun,
        skipsBad: options.skipBad ?? false,
        clientDirectory,
        stdin,
        progress,
      });
      cli.reply(withTaken(summary(imported, isDryRun), imported.taken));
    });
};
