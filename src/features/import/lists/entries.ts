import { fitText } from '../../../base/text/text.ts';
import { LIMITS } from '../../../model/records/limits.ts';
import type { Task } from '../../../model/records/task.ts';
import { TYPES } from '../../../model/tasks/task.ts';
import { addTags, fitTitle, type IncomingTask, idOrigin, oneLine, pathOrigin } from '../incoming.ts';
import { badFile, type OpenFile } from '../reading.ts';

// What all task lists share: a reader makes entries, and this gives them their keys, parents and dependencies.

export interface Entry extends Partial<Pick<IncomingTask, 'fields' | 'records' | 'created' | 'isDeleted' | 'omits'>> {
  readonly title: string;
  /** An id that stays the same in the next export. Without one, an entry is known by its path. */
  readonly id?: string;
  /** Other names by which this file's entries refer to it, such as a row number. */
  readonly aliases?: readonly string[];
  /** Tells apart entries that have the same path and no id. */
  readonly variant?: string;
  /** Its folders, unless it has a parent. */
  readonly folders?: readonly string[];
  /** Another entry, or its id or alias. So are `needs` and `blocks`. */
  readonly parent?: Entry | string;
  readonly needs?: readonly (Entry | string)[];
  readonly blocks?: readonly string[];
  readonly tags?: readonly string[];
  readonly notes?: readonly string[];
  readonly items?: IncomingTask['items'];
}

const TYPE_WORDS = new Map([
  ...TYPES.map((type) => [type, type] as const),
  ...Object.entries({ enhancement: 'feature', story: 'feature', 'new feature': 'feature', documentation: 'docs' }),
]);

/** The first of these words that names one of our types. */
export const typeAmong = (words: readonly string[]): string | undefined =>
  words.map((word) => TYPE_WORDS.get(word.toLowerCase())).find(Boolean);

const titleOf = (text: string) => fitTitle(oneLine(text)) || 'Untitled';

class List {
  readonly tasks = new Map<Entry, IncomingTask>();
  private readonly named = new Map<string, Entry>();
  private readonly parents = new Map<Entry, Entry | string>();
  private readonly counts = new Map<string, number>();
  private readonly entries: readonly Entry[];

  constructor(
    private readonly file: OpenFile,
    private readonly kind: string,
    all: readonly Entry[],
    private readonly under: Task | undefined,
  ) {
    const latest = new Map(all.map((entry) => [entry.id, entry]));
    this.entries = all.filter((entry) => entry.id === undefined || latest.get(entry.id) === entry);
    file.leftOut.add('earlier records with the same id', all.length - this.entries.length);
    for (const entry of this.entries) for (const alias of entry.aliases ?? []) this.named.set(alias, entry);
    for (const entry of this.entries) if (entry.id !== undefined) this.named.set(entry.id, entry);
  }

  private resolved = (other: Entry | string) => (typeof other === 'string' && this.named.get(other)) || other;

  /** An id that this file lacks may have come in with an earlier one. */
  private originOf = (other: Entry | string): string =>
    typeof other === 'string' ? idOrigin(this.kind, this.under?.uid, other) : this.taskOf(other).origin;

  private linkParent(entry: Entry): void {
    if (!entry.parent) return;
    const parent = this.resolved(entry.parent);
    let above: Entry | string | undefined = parent;
    for (let depth = 0; typeof above === 'object' && above !== entry && depth <= LIMITS.depth; depth++)
      above = this.parents.get(above);
    if (above === entry) this.file.leftOut.add(`the parent of "${titleOf(entry.title)}", which makes a circle`);
    else this.parents.set(entry, parent);
  }

  private newOrigin({ id, variant = '' }: Entry, path: readonly string[]): string {
    if (id !== undefined) return idOrigin(this.kind, this.under?.uid, id);
    const origin = pathOrigin(this.kind, this.under?.uid, path) + variant;
    const count = (this.counts.get(origin) ?? 0) + 1;
    this.counts.set(origin, count);
    return count > 1 ? `${origin} ${count}` : origin;
  }

  /** Makes the parent's task first. */
  private taskOf(entry: Entry, depth = 0): IncomingTask {
    const made = this.tasks.get(entry);
    if (made) return made;
    const parent = this.parents.get(entry);
    const above = typeof parent === 'object' && depth <= LIMITS.depth ? this.taskOf(parent, depth + 1) : undefined;
    const path = [...(above?.path ?? entry.folders?.map(titleOf) ?? []), titleOf(entry.title)];
    if (Math.max(depth, path.length) > LIMITS.depth)
      throw badFile(this.file, `"${path.at(-1)}" is more than ${LIMITS.depth} levels deep.`, 'Move it higher.');
    const { fields = {}, created, isDeleted, omits = [], tags = [], notes = [], records = [] } = entry;
    const origin = this.newOrigin(entry, path);
    const isCut = oneLine(entry.title).length > LIMITS.title;
    const task: IncomingTask = {
      origin,
      path,
      under: this.under?.id,
      parent: parent && this.originOf(parent),
      isListed: true,
      joinsByPath: entry.id === undefined,
      created,
      isDeleted,
      omits: typeof parent === 'string' ? [...omits, 'parent'] : omits,
      fields: {
        ...fields,
        type: fields.type ?? typeAmong(tags),
        link: fields.link && fields.link.length <= LIMITS.link ? fields.link : undefined,
        every: fields.closedAt === undefined ? fields.every : undefined,
      },
      tags: new Set(),
      notes: new Set([...(isCut ? [entry.title] : []), ...notes].flatMap((note) => note.trim() || [])),
      items: entry.items?.flatMap(({ text, isDone }) =>
        oneLine(text) ? { text: fitText(oneLine(text), LIMITS.item), isDone } : [],
      ),
      needs: new Set(),
      records,
    };
    addTags(task, tags, this.file.leftOut);
    this.tasks.set(entry, task);
    return task;
  }

  link(): void {
    for (const entry of this.entries) this.linkParent(entry);
    for (const entry of this.entries) this.taskOf(entry);
    for (const [entry, task] of this.tasks) {
      for (const other of entry.needs ?? []) task.needs?.add(this.originOf(this.resolved(other)));
      for (const other of (entry.blocks ?? []).map(this.resolved))
        if (typeof other === 'object') this.taskOf(other).needs?.add(task.origin);
    }
  }
}

/** The tasks of a list, each after its parent. `kind` keeps their keys apart from those of other sources. */
export function listedTasks(file: OpenFile, kind: string, entries: readonly Entry[], under?: Task): IncomingTask[] {
  const list = new List(file, kind, entries, under);
  list.link();
  return [...list.tasks.values()];
}
