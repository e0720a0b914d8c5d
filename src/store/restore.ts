import fs from 'node:fs';
import path from 'node:path';
import { listSome, Refusal } from '../base/errors/refusal.ts';
import { bestEffort } from '../base/system/errors.ts';
import { isFile, listDirectory, randomName } from '../base/system/files.ts';
import type { Head } from '../model/records/head.ts';
import { isSameInvoice } from '../model/records/invoice.ts';
import type { NextIds } from '../model/records/shapes.ts';
import type { State } from '../model/state/state.ts';
import { backupNames, keepBeforeEdit, keepCopy } from './backup.ts';
import type { Backup, Candidate } from './candidates.ts';
import { backupCandidates, candidateOf, describeBackup } from './candidates.ts';
import type { StoredHead } from './codec.ts';
import type { Outcome } from './commit.ts';
import { newStoreId } from './commit.ts';
import { compact, isCompactionDue } from './compact.ts';
import { BACKUPS } from './directory.ts';
import { faultIn, withFaultsExplained } from './faults.ts';
import { headCopyPath, revisionIn } from './head-copy.ts';
import { decodeHead } from './head-file.ts';
import { migrated } from './migrate/head.ts';
import { salvage } from './salvage.ts';
import { STEPS } from './steps.ts';
import type { Store } from './store.ts';
import { withDaysSummed } from './summing.ts';
import { headFiles } from './sweep.ts';
import type { FileFault } from './verify.ts';
import { readBackup, Verifier, verifyStore } from './verify.ts';

/**
 * The highest ids and revision ever used, so that none is reused. Files are searched as text, since they may be
 * damaged.
 */
function highestUsed(store: Store, start: NextIds): { next: NextIds; rev: number } {
  const lastSteps = listDirectory(store.path(STEPS))
    .sort((a, b) => Number.parseInt(b, 10) - Number.parseInt(a, 10))
    .slice(0, 20);
  const next = { ...start };
  let rev = Number.parseInt(lastSteps[0] ?? '', 10) || 0;
  for (const file of [...headFiles(store), ...lastSteps.map((name) => store.path(STEPS, name)).filter(isFile)]) {
    const bytes = fs.readFileSync(file);
    rev = Math.max(rev, revisionIn(bytes));
    for (const [, kind, id] of (/"next":\s*\{[^}]*/.exec(bytes.toString())?.[0] ?? '').matchAll(
      /"(task|item|period|gap)":\s*(\d{1,15})/g,
    )) {
      next[kind as keyof NextIds] = Math.max(next[kind as keyof NextIds], Number(id));
    }
  }
  return { next, rev };
}

export interface Restored {
  /** The backup that the store was restored to; absent if mending was enough. */
  readonly backup?: Backup;
  /** The name of the backup that now holds the replaced head. */
  readonly replaced?: string;
  /** The files that were mended from their other copies. `setAside` are damaged files that were renamed. */
  readonly mended: readonly string[];
  readonly setAside: readonly string[];
  readonly passedOver: readonly Backup[];
  readonly lost: readonly string[];
}

/** The name under which the head's copy is listed among the backups. */
const LATEST = 'the last write';
const CURRENT = 'the head';

interface Choice {
  readonly backup: Backup;
  readonly head: StoredHead;
  readonly passedOver?: readonly Backup[];
  readonly lost?: readonly string[];
}

const noBackup = (store: Store, cause: string) =>
  new Refusal(
    'no-backup',
    cause,
    `List them with todo restore --list, or move ${store.directory} aside to start afresh.`,
  );

/** The newest readable head, with whatever can be saved of its archive. */
function bestChoice(store: Store): Choice {
  const verifier = new Verifier(store);
  const bytes = store.headBytes();
  const all = [
    ...(bytes ? [candidateOf(verifier, CURRENT, () => decodeHead(store.headPath, bytes, store.files))] : []),
    ...(isFile(headCopyPath(store))
      ? [candidateOf(verifier, LATEST, () => readBackup(store, headCopyPath(store)))]
      : []),
    ...backupCandidates(store, verifier),
  ];
  const rank = ({ name, rev = 0, fault }: Candidate) => (name.startsWith('replaced-') ? 0 : 2 * rev + Number(!fault));
  const [best, ...others] = all.filter(({ head }) => head).sort((a, b) => rank(b) - rank(a));
  if (!best?.head)
    throw noBackup(
      store,
      all.length > 1 ? `No backup can be read. ${all.at(-1)?.fault}` : `There is no backup in ${store.path(BACKUPS)}.`,
    );
  const passedOver = all
    .slice(0, all.indexOf(best))
    .filter(({ fault }) => fault)
    .map(({ name, fault }) => ({ name, fault }));
  if (!best.fault) return { backup: describeBackup(store, best), head: best.head, passedOver };
  const { head, lost } = salvage(
    store,
    best.head,
    others.flatMap((each) => each.head ?? []),
  );
  return {
    backup: { name: best.name, rev: head.rev, tasks: head.tasks.length },
    head,
    passedOver,
    lost: [best.fault, ...lost],
  };
}

function namedChoice(store: Store, wanted: string): Choice {
  const found = backupCandidates(store).find(({ name }) => name === wanted || `${name}.json` === wanted);
  if (!found) throw noBackup(store, `There is no backup or file "${wanted}".`);
  if (found.fault || !found.head) throw noBackup(store, `That backup cannot be read. ${found.fault}`);
  return { backup: describeBackup(store, found), ...withInvoicesKept(store, found.head, () => true) };
}

/**
 * Keeps the issued invoices through a restore, or a number would be issued twice. A backup of another store cannot keep
 * them, so they are reported as lost.
 */
function withInvoicesKept(store: Store, head: StoredHead, isOwn: (state: State) => boolean): Omit<Choice, 'backup'> {
  let kept: Omit<Choice, 'backup'> = { head };
  const keep = (state: State) => {
    if (state.billedUntil === 0) return kept;
    if (isOwn(state)) return { head: { ...head, invoices: state.invoices(), billedUntil: state.billedUntil } };
    const gone = state.invoices().filter((own) => !head.invoices?.some((each) => isSameInvoice(own, each)));
    const numbers = listSome(gone.map(({ number }) => number));
    return { head, lost: gone.length > 0 ? [`That backup lacks invoices that were issued here: ${numbers}.`] : [] };
  };
  faultIn(() => (kept = store.read(keep)));
  return kept;
}

function fileChoice(store: Store, file: string, head: StoredHead): Choice {
  // A restore changes the store's id, so a shared task also counts as evidence of a common past.
  const isEarlier = (state: State) =>
    (state.head.storeId === head.storeId ||
      head.tasks.some(
        ({ id, created, title }) => state.find(id)?.created === created && state.task(id).title === title,
      )) &&
    (head.invoices ?? []).every((each) =>
      state.invoices().some((own) => isSameInvoice(own, each) && own.rev >= each.rev),
    );
  return {
    backup: { name: file, rev: head.rev, tasks: head.tasks.length },
    ...withInvoicesKept(store, head, isEarlier),
  };
}

export const isBackupName = (store: Store, name: string): boolean =>
  withFaultsExplained(store.directory, () => backupNames(store)).some(
    (each) => each === name || each === `${name}.json`,
  );

/** A backup by its name, or a file that `todo backup` wrote. Undefined means the newest state that can be recovered. */
export type RestoreSource =
  { readonly name: string } | { readonly file: string; readonly head: StoredHead } | undefined;

/** Restoring a sound, shared store counts as an edit for other machines. Replacing a lost or damaged one does not. */
function editTimesAfterRestore(
  store: Store,
  isNamed: boolean,
  now: number,
): Pick<Head, 'edits' | 'editedAt' | 'restoredAt'> {
  const replaced = isNamed ? bestEffort(() => store.snapshot().head) : undefined;
  const at = replaced?.exchange === undefined ? undefined : Math.max(now, (replaced.editedAt ?? 0) + 0.001);
  return { edits: undefined, editedAt: at, restoredAt: at };
}

function replaceHead(
  store: Store,
  { head: chosen, backup, passedOver = [], lost = [] }: Choice,
  isNamed: boolean,
  now: number,
) {
  const head = { ...migrated(store, chosen, () => now), summed: undefined };
  const current = store.headBytes();
  const stamp = new Date(now * 1000).toISOString().slice(0, 19).replaceAll(':', '');
  const replaced = current && `replaced-${stamp}Z-${randomName().slice(0, 4)}`;
  if (current) keepCopy(store, `${replaced}.json`, current);
  const { next, rev: last } = highestUsed(store, head.next);
  const rev = Math.max(head.rev, last) + 1;
  // A new store id tells plugins to start afresh, because they may hold changes that are now undone.
  const restored = {
    ...head,
    ...editTimesAfterRestore(store, isNamed, now),
    storeId: newStoreId(),
    rev,
    firstRev: rev,
    next,
  };
  // The backup's files could be swept as soon as it rotates out, so keep them for another hour.
  const verifier = new Verifier(store);
  verifier.require(head);
  for (const name of verifier.checked) store.files.stamp(name);
  const writes = !isNamed && last > head.rev ? [`Lost: the writes after revision ${head.rev}, up to ${last}.`] : [];
  const summed = withDaysSummed(store, restored, now, false);
  return {
    result: { backup, replaced, passedOver, lost: [...lost, ...writes] },
    head: isCompactionDue(restored, now) ? compact(store, summed, now) : summed,
  };
}

/** Mends what can be mended in place. Returns a head to commit if a backup was named, or if mending is not enough. */
export function prepareRestore(store: Store, source: RestoreSource, now: number): Outcome<Restored> {
  const { faults } = verifyStore(store);
  const filesWith = (cure: FileFault['cure']) => faults.filter((fault) => fault.cure === cure).map(({ file }) => file);
  const [mended, setAside] = [filesWith('copy'), filesWith('set-aside')];
  for (const file of mended) store.files.mend(path.basename(file));
  const beforeEdit = source || filesWith('recover')[0] ? undefined : store.snapshot().beforeEdit;
  const mustGoBack = source !== undefined || beforeEdit !== undefined || filesWith('recover').length > 0;
  const choose = (): Choice => {
    if (beforeEdit) return namedChoice(store, keepBeforeEdit(store, beforeEdit));
    if (!source) return bestChoice(store);
    if ('name' in source) return namedChoice(store, source.name);
    return fileChoice(store, source.file, source.head);
  };
  const choice = mustGoBack ? choose() : undefined;
  for (const file of setAside) fs.renameSync(store.path(file), store.path(`${file}.damaged`));
  if (!choice) return { result: { mended, setAside, passedOver: [], lost: [] } };
  const { result, head } = replaceHead(store, choice, source !== undefined, now);
  return { result: { ...result, mended, setAside }, next: { head, now, checksFiles: true } };
}
