import fs from 'node:fs';
import { Refusal } from '../base/errors/refusal.ts';
import { isFile } from '../base/system/files.ts';
import type { Session } from '../model/records/session.ts';
import { hourlyBackups } from './backup.ts';
import type { StoredHead } from './codec.ts';
import { damaged, decodeHead } from './codec.ts';
import { ARCHIVE, ArchiveGone, COPIES } from './data-files.ts';
import { isOldArchive } from './schema.ts';
import { isSealed } from './seal.ts';
import { filesOf } from './segments.ts';
import { loadStep, STEPS } from './steps.ts';
import { BACKUPS, HEAD_NAME, type Store } from './store.ts';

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
  if (head.format !== 1 && !isSealed(bytes)) throw damaged(file, 'it does not match its checksum');
  return head;
}

/** Runs `read`, and returns why it failed if the store's files are to blame. Any other error is thrown. */
export function faultIn(read: () => unknown): string | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    if (error instanceof ArchiveGone) return `${error.message} is missing.`;
    if (error instanceof Refusal && (error.code === 'damaged-store' || error.code === 'newer-format'))
      return error.message;
    throw error;
  }
}

/** Reads every data file that some heads need. A file that several heads share is read once. */
export class Verifier {
  readonly checked = new Set<string>();

  constructor(private readonly store: Store) {}

  /** Throws unless every file that this head needs can be read from one of its copies. */
  require(head: StoredHead): void {
    const { store } = this;
    const names = head.tasks.flatMap(({ older = [] }) => older.map(({ file }) => file));
    if (isOldArchive(head.archive)) store.openArchive(head.archive).segments();
    else if (head.archive) names.push(...filesOf(head.archive, store.files.readJson(head.archive.file)));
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
