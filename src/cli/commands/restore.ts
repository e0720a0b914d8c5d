import { restore } from '../../app/transact.ts';
import { Refusal } from '../../core/refusal.ts';
import { plural } from '../../format/text.ts';
import { explainingFaults } from '../../storage/faults.ts';
import { type Backup, listBackups } from '../../storage/restore.ts';
import type { Store } from '../../storage/store.ts';
import { examples, type Group } from '../command.ts';

const describe = ({ name, rev, tasks = 0, fault }: Backup) =>
  `${name}: ${fault ?? `revision ${rev}, ${plural(tasks, 'task')}`}`;

/** A store from a newer program is not damaged, so it is never replaced unless a backup is named. */
function isDamaged(store: Store): boolean {
  try {
    store.read((state) => state.tasks());
    return false;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'damaged-store') return true;
    throw error;
  }
}

export const restoreGroup: Group = (program, cli) => {
  program
    .command('restore [backup]')
    .summary('go back to a backup')
    .description('go back to a backup; with none named, mend a damaged store from the latest')
    .option('--list', 'show the backups and change nothing')
    .addHelpText('after', examples('todo restore', 'todo restore --list', 'todo restore 2026-06-10T09Z'))
    .action((name: string | undefined, options: { list?: true }) => {
      const { context } = cli;
      if (options.list || (name === undefined && !isDamaged(context.store))) {
        const backups = explainingFaults(context.store.directory, () => listBackups(context.store));
        const lead = options.list
          ? []
          : ['The store is sound, so nothing was changed. To go back anyway: todo restore BACKUP'];
        return cli.reply({
          json: () => backups,
          lines: () => [...lead, ...(backups.length > 0 ? backups.map(describe) : ['No backups yet.'])],
        });
      }
      const restored = restore(context, name);
      cli.reply({
        json: () => restored,
        lines: () => [
          `Restored ${describe(restored.backup)}.`,
          ...(restored.replaced ? [`What it replaced is kept as the backup ${restored.replaced}.`] : []),
        ],
      });
    });
};
