import fs from 'node:fs';
import { isFile } from '../base/system/files.ts';
import type { Session } from '../model/records/session.ts';
import { hourlyBackups } from './backup.ts';
import type { StoredHead } from './codec.ts';
import { ARCHIVE, BACKUPS, COPIES, HEAD_NAME } from './directory.ts';
import { damaged, faultIn } from './faults.ts';
import { decodeHead } from './head-file.ts';
import { mayBeUnsealedBackup } from './migrate/index.ts';
import { periodFileNames } from './period-files.ts';
import { isSealed } from './seal.ts';
import { loadStep, STEPS } from './steps.ts';
import type { Store } from './store.ts';

export interface FileFault {
  /** Relative to the store's directory. */
  readonly file: string;
  readonly cause: string;
  /** How `restore` fixes it: from its other copy, by renaming it, or by recovering a head. */
  readonly cure: 'copy' | 'set-aside' | 'recover';
}

/** Reads a backup. Backups are written with a seal, so one without a valid seal is damaged. */
export function readBackup(store: Store, file: string): StoredHead {
  const bytes = fs.readFileSync(file);
  const head = decodeHead(file, bytes, store.files);
  if (!mayBeUnsealedBackup(head) && !isSealed(bytes)) throw damaged(file, 'it does not match its checksum');
  return head;
}

/** Reads every data file that some heads need. A file that several heads share is read once. */
export class Verifier {
  readonly checked = new Set<string>();

  constructor(private readonly store: Store) {}

  /** Throws unless every file that this head needs can be read from one of its copies. */
  require(head: StoredHead): void {
    const { store } = this;
    const names = [...periodFileNames(head.tasks), ...(store.archiveOf(head)?.fileNames() ?? [])];
    for (const name of names.filter((each) => !this.checked.has(each))) {
      store.files.read(name);
      this.checked.add(name);
    }
  }
}

function backupFaults(store: Store, verifier: Verifier): FileFault[] {
  const directory = fs.statSync(store.path(BACKUPS), { throwIfNoEntry: false });
  if (directory && !directory.isDirectory())
    return [
      { file: BACKUPS, cause: `${store.path(BACKUPS)} is no directory, so no backups are made.`, cure: 'set-aside' },
    ];
  return hourlyBackups(store).flatMap((name): FileFault[] => {
    const cause = faultIn(() => verifier.require(readBackup(store, store.path(BACKUPS, name))));
    return cause
      ? [{ file: `${BACKUPS}/${name}`, cause: `The backup ${name} cannot be restored: ${cause}`, cure: 'set-aside' }]
      : [];
  });
}

/** Checks only the steps that a session can reach, since a killed writer may leave a partial one that nothing names. */
function stepFaults(store: Store): FileFault[] {
  let sessions: readonly Session[] = [];
  faultIn(() => (sessions = store.read((state) => state.recentSessions())));
  return sessions.flatMap(({ undo }): FileFault[] => {
    let name = undo;
    for (let step = name && loadStep(store, name); step; step = name && loadStep(store, name)) name = step.earlier;
    const file = `${STEPS}/${name}.json`;
    const cause = `${store.path(file)} is damaged, so that step cannot be undone.`;
    return name && isFile(store.path(file)) ? [{ file, cause, cure: 'set-aside' }] : [];
  });
}

/** Checks every file that holds data, and changes nothing. Indexes are checked whenever they are used. */
export function verifyStore(store: Store): { faults: FileFault[]; dataFiles: number } {
  const verifier = new Verifier(store);
  const cause = faultIn(() => store.read((state) => verifier.require(state.head as StoredHead)));
  const others = [...backupFaults(store, verifier), ...stepFaults(store)];
  const copies = [...verifier.checked].flatMap((name) =>
    [ARCHIVE, COPIES].flatMap((place): FileFault[] => {
      const reading = store.files.readCopy(place, name);
      return reading.bytes
        ? []
        : [
            {
              file: `${place}/${name}`,
              cause: `${store.path(place, name)} ${reading.fault}. Its other copy is sound.`,
              cure: 'copy',
            },
          ];
    }),
  );
  return {
    faults: [...(cause ? [{ file: HEAD_NAME, cause, cure: 'recover' as const }] : []), ...copies, ...others],
    dataFiles: verifier.checked.size,
  };
}
