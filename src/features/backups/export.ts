import { BadInput } from '../../base/errors/refusal.ts';
import { ALL_TIME } from '../../base/range.ts';
import { safeJson } from '../../base/text/text.ts';
import type { Group } from '../../cli/command.ts';
import { HELP_HEADINGS } from '../../cli/declare.ts';
import { costToPortable, invoiceToPortable, toPortable, unassignedToPortable } from '../../format/portable.ts';
import { changesSince } from '../../model/state/changes.ts';
import { isSideQuestion } from '../../model/time/unassigned.ts';

function parseRevision(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new BadInput(
    'usage',
    `"${text}" is not a revision.`,
    'Give the "rev" of your last export, or 0 for everything.',
  );
}

export const exportGroup: Group = (program, cli) => {
  program
    .command('export')
    .helpGroup(HELP_HEADINGS.data)
    .summary('print the tasks as JSON')
    .description('every task as JSON, or those changed since a revision')
    .option('--since <rev>', 'the "rev" of an earlier export')
    .option('--store-id <id>', 'the "storeId" of that export; another store is an error')
    .examples('todo export > everything.json', 'todo export --since 41 --store-id k3x9q0a7b2m5n8c1d4f6')
    .action((options: { since?: string; storeId?: string }) =>
      // Read the state as stored, not as of now, so that every revision in the export really exists.
      cli.reply(
        cli.context.store.read((state) => {
          const since = parseRevision(options.since ?? '0');
          const { storeId, rev, settings, next } = state.head;
          const { tasks, deleted } = changesSince(state, since, options.storeId);
          const invoices = state.invoices().filter((invoice) => invoice.rev > since);
          const copies = since === 0 ? state.imports().filter(({ copy }) => copy) : [];
          const unassigned =
            since === 0 ? state.unassignedDuring(ALL_TIME).filter((each) => !isSideQuestion(each)) : [];
          const costs = since === 0 ? state.costs() : [];
          const json = () => ({
            storeId,
            rev,
            since,
            settings,
            next,
            tasks: tasks.map(toPortable),
            invoices: invoices.length > 0 ? invoices.map(invoiceToPortable) : undefined,
            copies: copies.length > 0 ? copies : undefined,
            unassigned: unassigned.length > 0 ? unassigned.map(unassignedToPortable) : undefined,
            costs: costs.length > 0 ? costs.map(costToPortable) : undefined,
            deleted: deleted.map(({ id, rev: at }) => ({ id, rev: at })),
          });
          // There is no plain form, because the export is for programs.
          return { json, lines: () => [], raw: () => `${safeJson(json())}\n` };
        }),
      ),
    );
};
