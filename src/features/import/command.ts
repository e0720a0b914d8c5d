import fs from 'node:fs';
import path from 'node:path';
import { formatDuration } from '../../base/dates/duration.ts';
import { BadInput } from '../../base/errors/refusal.ts';
import { INPUT_LIMITS } from '../../base/input-limits.ts';
import { joined, plural } from '../../base/text/text.ts';
import { type Group, type Reply, withTaken } from '../../cli/command.ts';
import { HELP_HEADINGS } from '../../cli/declare.ts';
import { addVariantOptions } from '../../cli/variants.ts';
import { READERS } from './readers/index.ts';
import type { Reader, ReaderInput } from './readers/reader.ts';
import type { Imported } from './run.ts';
import { OLD_AFTER_DAYS } from './tally.ts';

const MOST_LINES = 20;

type Options = ReaderInput['options'] & { readonly dryRun?: true; readonly skipBad?: true };

const firstOf = (lines: readonly string[]) =>
  lines.length > MOST_LINES
    ? [...lines.slice(0, MOST_LINES), `And ${lines.length - MOST_LINES} more; --json has them all.`]
    : lines;

function summary(imported: Imported, isDryRun: boolean, isDetected: boolean): Reply {
  const { source, tally, tasks, isChange, leftOut, remarks } = imported;
  const updated = tally.updated > 0 && `${plural(tally.updated, 'change')} to what came in before`;
  const invoices = tally.invoices > 0 ? `, with ${plural(tally.invoices, 'invoice')}` : '';
  const time =
    tally.periods || tally.seconds ? ` and ${plural(tally.periods, 'period')}, ${formatDuration(tally.seconds)}` : '';
  const added = `${plural(tasks, 'new task')}${time}${invoices}`;
  const hasAdded = Boolean(tasks || tally.periods || tally.seconds || invoices);
  const came = joined(', and ', (hasAdded || !updated) && added, updated);
  const outcome = isDryRun
    ? `Would import ${came}. Nothing was changed.`
    : `Imported ${came}.${invoices ? '' : ' To take it back: todo undo'}`;
  return {
    json: () => ({
      source,
      dryRun: isDryRun,
      tasks,
      closedAsOld: tally.old,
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
      joined(' ', isDetected && `Read as ${source}.`, isChange ? outcome : 'Nothing new to import.'),
      ...(tally.old > 0
        ? [`Closed, with no time in the last ${OLD_AFTER_DAYS} days: ${plural(tally.old, 'task')}.`]
        : []),
      ...(tally.removedSeconds > 0
        ? [`Removed ${formatDuration(tally.removedSeconds)} that the file no longer has.`]
        : []),
      ...(tally.knownSeconds > 0 ? [`Left out: ${formatDuration(tally.knownSeconds)} that is already counted.`] : []),
      ...firstOf([...leftOut].map(([reason, count]) => `Left out: ${reason}${count > 1 ? ` (${count})` : ''}.`)),
      ...firstOf(remarks),
    ],
  };
}

/** A word by itself is a file, unless it names a source that needs none. */
function sourceAndFile(first: string, second: string | undefined, cwd: string): { reader?: Reader; file?: string } {
  const reader = READERS.find(({ name }) => name === first.toLowerCase());
  if (reader && (second !== undefined || reader.findsFiles)) return { reader, file: second };
  if (second !== undefined)
    throw new BadInput(
      'usage',
      `"${first}" is not something to import from.`,
      `Give one file, alone or after one of ${READERS.map(({ name }) => name).join(', ')}.`,
    );
  if (reader && !fs.existsSync(path.resolve(cwd, first)))
    throw new BadInput('usage', 'The file is missing.', 'Name one, or give - to read stdin.');
  return { file: first };
}

export const importGroup: Group = (program, cli) => {
  const names = READERS.map(({ name }) => name);
  const command = program
    .command('import <source> [file]')
    .usage('[options] [source] <file>')
    .helpGroup(HELP_HEADINGS.data)
    .canBeForced()
    .completes({ source: () => names })
    .summary('bring in tasks and time from elsewhere')
    .description(
      `bring in tasks and time from a file, or from stdin with -; it shows its source, or name one of ${names.join(', ')}`,
    )
    .option('--dry-run', 'say what would come in, and change nothing')
    .option('--skip-bad', 'name the records that cannot be read, and bring in the rest')
    .option('--encoding <name>', 'of a file that is not UTF-8, such as windows-1252');
  addVariantOptions(command, READERS)
    .examples(...READERS.flatMap(({ examples = [] }) => examples))
    .action(async (first: string, second: string | undefined, options: Options) => {
      const { reader, file } = sourceAndFile(first, second, cli.context.cwd);
      const { runImport } = await import('./run.ts');
      const isDryRun = options.dryRun ?? false;
      const imported = await runImport(cli.context, {
        reader,
        file,
        options,
        isDryRun,
        skipsBad: options.skipBad ?? false,
        stdin: () => cli.io.input(INPUT_LIMITS.importBytes, Infinity),
        progress: (text) => cli.io.err(`${text}\n`),
      });
      cli.reply(withTaken(summary(imported, isDryRun, !reader), imported.taken));
    });
};
