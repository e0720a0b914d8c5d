import path from 'node:path';
import type { Context } from '../../app/context.ts';
import { restore } from '../../app/transact.ts';
import { listSome, Refusal } from '../../base/errors/refusal.ts';
import { bestEffort } from '../../base/system/errors.ts';
import { isFile } from '../../base/system/files.ts';
import { plural } from '../../base/text/text.ts';
import type { Group } from '../../cli/command.ts';
import { HELP_HEADINGS } from '../../cli/declare.ts';
import { readBackupFile, writeBackupFile } from '../../store/backup-file.ts';
import type { Backup } from '../../store/candidates.ts';
import { listBackups } from '../../store/candidates.ts';
import { withFaultsExplained } from '../../store/faults.ts';
import type { Restored, RestoreSource } from '../../store/restore.ts';
import { isBackupName } from '../../store/restore.ts';
import type { Store } from '../../store/store.ts';
import { verifyStore } from '../../store/verify.ts';
import { Coverage } from '../billing/model/coverage.ts';
import { differingInvoices } from '../billing/model/unbilled.ts';
import { exchangeAndWait, joinedOf } from '../machines/membership.ts';

const describe = ({ name, rev, tasks = 0, fault }: Backup) =>
  `${name}: ${fault ?? `revision ${rev}, ${plural(tasks, 'task')}`}`;

function restoredLines({ backup, replaced, mended, setAside, passedOver, lost }: Restored): string[] {
  return [
    ...mended.map((file) => `Mended ${file} from its other copy.`),
    ...setAside.map((file) => `Set aside ${file}, which cannot be used, as ${file}.damaged.`),
    ...passedOver.map((each) => `Passed over ${describe(each)}`),
    ...(backup ? [`Restored ${describe(backup)}.`] : []),
    ...(lost.length > 0 ? lost : backup ? [] : ['No task and no time was lost.']),
    ...(replaced ? [`What it replaced is kept as the backup ${replaced}.`] : []),
  ];
}

function sourceNamed({ store, cwd }: Context, name: string): RestoreSource {
  const file = path.resolve(cwd, name);
  return isBackupName(store, name) || !isFile(file) ? { name } : { file, head: readBackupFile(store, file) };
}

/** A store from a newer release is not damaged, so it is replaced only if a backup is named. */
function isSound(store: Store): boolean {
  try {
    if (withFaultsExplained(store.directory, () => store.snapshot()).beforeEdit) return false;
  } catch (error) {
    if (!(error instanceof Refusal && error.code === 'damaged-store')) throw error;
  }
  return withFaultsExplained(store.directory, () => verifyStore(store)).faults.length === 0;
}

export const restoreGroup: Group = (program, cli) => {
  program
    .command('backup <file>')
    .helpGroup(HELP_HEADINGS.data)
    .summary('write the whole store to one file')
    .description('write the whole store to one file, which restore brings back on any machine')
    .examples('todo backup ~/todo-backup.json')
    .action((name: string) => {
      const file = path.resolve(cli.context.cwd, name);
      const written = writeBackupFile(cli.context.store, file);
      cli.reply({
        json: () => ({ file, ...written }),
        lines: () => [`Wrote ${describe({ name: file, ...written })}.`],
      });
    });
  program
    .command('restore [backup]')
    .helpGroup(HELP_HEADINGS.data)
    .summary('mend the store, or go back to a backup')
    .description('mend a damaged store; or go back to a backup, by its name or from a file')
    .option('--list', 'show the backups and change nothing')
    .examples('todo restore', 'todo restore --list', 'todo restore 2026-06-10T09Z', 'todo restore ~/todo-backup.json')
    .action((name: string | undefined, options: { list?: true }) => {
      const { context } = cli;
      if (options.list || (name === undefined && isSound(context.store))) {
        const backups = withFaultsExplained(context.store.directory, () => listBackups(context.store));
        const lead = options.list
          ? []
          : ['The store is sound, so nothing was changed. To go back anyway: todo restore BACKUP'];
        return cli.reply({
          json: () => backups,
          lines: () => [...lead, ...(backups.length > 0 ? backups.map(describe) : ['No backups yet.'])],
        });
      }
      const restored = restore(context, name === undefined ? undefined : sourceNamed(context, name));
      const isShared = restored.backup !== undefined && joinedOf(context) !== undefined;
      if (isShared) exchangeAndWait(context);
      // The restore has succeeded, so a failure here must not be reported as its failure.
      const differing = bestEffort(() =>
        context.store.read((state) => differingInvoices(new Coverage(state, context.now()))),
      );
      const numbers = listSome(differing?.map(({ number }) => number) ?? []);
      cli.reply({
        json: () => restored,
        lines: () => [
          ...restoredLines(restored),
          ...(isShared ? ['The store is shared, so the tasks and time that were added since stay.'] : []),
        ],
        warnings: numbers
          ? [`Hours now differ from what was billed on ${numbers}. The next invoice will adjust them.`]
          : [],
      });
    });
};
