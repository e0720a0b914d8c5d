import { formatDuration } from '../../base/dates/duration.ts';
import { BadInput } from '../../base/errors/refusal.ts';
import { INPUT_LIMITS } from '../../base/input-limits.ts';
import { joined, plural } from '../../base/text/text.ts';
import { type Group, type Reply, withTaken } from '../../cli/command.ts';
import { HELP_HEADINGS } from '../../cli/declare.ts';
import { addVariantOptions, requireOwnOptions } from '../../cli/variants.ts';
import { READERS } from './readers/index.ts';
import type { ReaderInput } from './readers/reader.ts';
import type { Imported } from './run.ts';

const MOST_LINES = 20;

type Options = ReaderInput['options'] & { readonly dryRun?: true; readonly skipBad?: true };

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
  const names = READERS.map(({ name }) => name);
  const command = program
    .command('import <source> [file]')
    .helpGroup(HELP_HEADINGS.data)
    .canBeForced()
    .completes({ source: () => names })
    .summary('bring in tasks and time from elsewhere')
    .description(`bring in tasks and time from ${names.join(', ')}; the file - is stdin`)
    .option('--dry-run', 'say what would come in, and change nothing')
    .option('--skip-bad', 'name the records that cannot be read, and bring in the rest')
    .option('--encoding <name>', 'of a file that is not UTF-8, such as windows-1252');
  addVariantOptions(command, READERS)
    .examples(...READERS.flatMap(({ examples = [] }) => examples))
    .action(async (source: string, file: string | undefined, options: Options) => {
      const reader = READERS.find(({ name }) => name === source.toLowerCase());
      if (!reader)
        throw new BadInput('usage', `"${source}" is not something to import from.`, `Pick ${names.join(', ')}.`);
      if (file === undefined && !reader.findsFiles)
        throw new BadInput('usage', 'The file is missing.', 'Name one, or give - to read stdin.');
      requireOwnOptions(READERS, reader.name, options);
      const { runImport } = await import('./run.ts');
      const isDryRun = options.dryRun ?? false;
      const imported = await runImport(cli.context, {
        reader,
        file,
        options,
        encoding: options.encoding,
        isDryRun,
        skipsBad: options.skipBad ?? false,
        stdin: () => cli.io.input(INPUT_LIMITS.importBytes, Infinity),
        progress: (text) => cli.io.err(`${text}\n`),
      });
      cli.reply(withTaken(summary(imported, isDryRun), imported.taken));
    });
};
