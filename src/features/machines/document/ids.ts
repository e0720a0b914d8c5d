import type { Task } from '../../../model/records/task.ts';
import { randomUid } from '../../../model/records/uid.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { SharedDocument } from './document.ts';

/** The uid of the folder that this one was merged into, or else its own. */
export function mergedUidOf(document: SharedDocument, uid: string): string {
  const chain = new Set([uid]);
  for (const each of chain) chain.add((document.entries(each).get('into') as string | undefined) ?? each);
  return [...chain].at(-1) ?? uid;
}

/** Maps each shared uid to its id in this store, including those of removed tasks. */
export class Ids {
  private readonly byUid: Map<string, number>;
  private byId?: Map<number, string>;

  constructor(
    private readonly draft: Draft,
    private readonly document: SharedDocument,
    saved: Readonly<Record<string, number>>,
  ) {
    this.byUid = new Map(Object.entries(saved));
  }

  toJSON(): Record<string, number> {
    return Object.fromEntries(this.byUid);
  }

  note({ uid, id }: Pick<Task, 'uid' | 'id'>): void {
    this.byUid.set(uid, id);
    this.byId?.set(id, uid);
  }

  isKnown(uid: string): boolean {
    return this.byUid.has(uid);
  }

  /** The task here that has a uid. */
  find(uid: string): Task | undefined {
    return [this.draft.find(this.byUid.get(uid) ?? 0)].find((task) => task?.uid === uid);
  }

  /** The uid that a removed task was shared under. */
  uidOfRemoved(id: number): string | undefined {
    this.byId ??= new Map([...this.byUid].map(([uid, each]) => [each, uid]));
    return [this.byId.get(id)].find((uid = '') => this.byUid.get(uid) === id);
  }

  /** Makes up a uid if there is none: an invoice can name a task that was removed before it was ever shared. */
  uidOf(id: number): string {
    const uid = this.draft.find(id)?.uid ?? this.uidOfRemoved(id) ?? randomUid();
    this.note({ uid, id });
    return uid;
  }

  /** Like `idOf`, but for a merged folder it gives the id of the one that remains. */
  folderIdOf(uid: string): number {
    return this.idOf(mergedUidOf(this.document, uid));
  }

  /** A new uid gets a new id, which counts as removed until a task is stored under it. */
  idOf(uid: string): number {
    const known = this.byUid.get(uid);
    if (known !== undefined && (this.draft.find(known)?.uid ?? uid) === uid) return known;
    const id = this.draft.nextId('task');
    this.draft.remove(id);
    this.note({ uid, id });
    return id;
  }
}
