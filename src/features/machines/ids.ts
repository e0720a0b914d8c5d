import type { Task } from '../../model/records/task.ts';
import { randomUid } from '../../model/records/uid.ts';
import type { Draft } from '../../model/state/draft.ts';
import type { SharedDocument } from './document.ts';

/** The folder that one has been merged into, or else itself. */
export function mergedUidOf(document: SharedDocument, uid: string): string {
  const chain = new Set([uid]);
  for (const each of chain) chain.add((document.entries(each).get('into') as string | undefined) ?? each);
  return [...chain].at(-1) ?? uid;
}

/** The id here of every uid that has been shared, those of removed tasks too. */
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

  /** An invoice can name a task that was removed before it was ever shared. */
  uidOf(id: number): string {
    const uid = this.draft.find(id)?.uid ?? this.uidOfRemoved(id) ?? randomUid();
    this.note({ uid, id });
    return uid;
  }

  /** Like `idOf`, but it follows a merge. */
  folderIdOf(uid: string): number {
    return this.idOf(mergedUidOf(this.document, uid));
  }

  /** A uid that is new here gets an id, which counts as removed until a task is put there. */
  idOf(uid: string): number {
    const known = this.byUid.get(uid);
    if (known !== undefined && (this.draft.find(known)?.uid ?? uid) === uid) return known;
    const id = this.draft.nextId('task');
    this.draft.remove(id);
    this.note({ uid, id });
    return id;
  }
}
