import type { Context } from '../../../app/context.ts';
import { formatStretch } from '../../../base/dates/format.ts';
import { deepEqual } from '../../../base/equal.ts';
import { clip, type Range, sumOf, union } from '../../../base/range.ts';
import { joined as joinedText } from '../../../base/text/text.ts';
import type { Task } from '../../../model/records/task.ts';
import { isUid } from '../../../model/records/uid.ts';
import { SharedDocument } from '../document/document.ts';
import { mergedUidOf } from '../document/ids.ts';
import { OVERRULED, type Overruled, PERIOD, REMOVED } from '../document/merge-state.ts';
import { decodeValue, FIELD } from '../document/values.ts';
import type { Joined } from '../membership.ts';
import { SETTINGS, sharedInvoices } from '../records/invoices.ts';
import { piecesOf } from '../time/stretches.ts';
import { Replica } from '../transport/replica.ts';
import { whileLocked } from './exchange.ts';

// Conflicts are not stored. They are read from the document's history, and each ends when its field is edited again.

export interface Conflict {
  /** Absent for a setting or an invoice. */
  readonly task?: Task;
  readonly field: string;
  /** Null means that the field is unset. */
  readonly kept: unknown;
  readonly other: unknown;
  /** The machine that wrote `other`, if known. */
  readonly machine?: string;
}

/** The program sets these fields, so a conflict in one is not shown. */
const BOOKKEEPING = new Set(['created', 'origin', 'workId', 'tookOver', 'forced', 'pausedAt', 'place', 'task']);

/** A key without its `field` or `item UID` prefix. */
const nameIn = (key: string) =>
  key.startsWith(FIELD) ? key.slice(FIELD.length) : key.startsWith('item ') ? key.split(' ').slice(2).join(' ') : key;

/** Drops timestamps, so that two machines that each closed a task or finished an item do not conflict. */
function comparable(name: string, value: unknown): unknown {
  if (name === 'closedAt') return value !== undefined;
  return name === 'progress' ? { ...(value as object), doneAt: undefined } : value;
}

class ConflictFinder {
  readonly conflicts: Conflict[] = [];

  constructor(
    private readonly document: SharedDocument,
    private readonly tasks: ReadonlyMap<string, Task>,
    private readonly now: number,
  ) {}

  private current(map: string, key: string): unknown {
    return decodeValue(nameIn(key), this.document.entries(map).get(key));
  }

  private add(map: string, key: string, other: unknown, machine?: string): void {
    const [name, kept] = [nameIn(key), this.current(map, key)];
    if (BOOKKEEPING.has(name) || deepEqual(comparable(name, kept), comparable(name, other))) return;
    const item = key.startsWith('item ') ? key.slice(0, -name.length) : undefined;
    const itemValue = (part: string) => this.document.entries(map).get(item + part);
    const task = this.tasks.get(String((item && itemValue('task')) ?? map));
    if ((isUid(map) && !task) || (item && itemValue('removed'))) return;
    const folderOf = (uid: unknown) => (uid ? this.tasks.get(mergedUidOf(this.document, String(uid))) : undefined);
    if (name === 'parent' && folderOf(kept) === folderOf(other)) return;
    const shown = (value: unknown) => (name === 'parent' ? folderOf(value)?.title : comparable(name, value)) ?? null;
    const field = joinedText(
      ': ',
      item && `item "${itemValue('text')}"`,
      name === 'closedAt' ? 'closed' : name.replace(/^terms /, '').trim(),
    );
    this.conflicts.push({ task, field, kept: shown(kept), other: shown(other), machine });
  }

  values(): void {
    const { document } = this;
    for (const writes of document.history().values()) {
      const { map = '', key = '' } = writes[0] ?? {};
      const latest =
        writes.length > 1 && (/^(field|item) /.test(key) || map === SETTINGS) ? document.latest(writes) : [];
      for (const { value, machine } of latest.length > 1 ? latest : [])
        this.add(map, key, decodeValue(nameIn(key), value), machine);
    }
    for (const [place, entry] of document.entries(OVERRULED)) {
      const { value, kept, machine } = entry as Overruled;
      const [map, key] = [place.slice(0, place.indexOf(' ')), place.slice(place.indexOf(' ') + 1)];
      if (key.startsWith(PERIOD)) this.addPeriod(map, entry as Overruled);
      else if (key.startsWith(REMOVED))
        this.addRemoved(map, key.includes('item') ? 'item' : 'task', entry as Overruled);
      else if (deepEqual(this.current(map, key), kept)) this.add(map, key, value, machine);
    }
  }

  private addRemoved(uid: string, field: 'task' | 'item', { value, machine }: Overruled): void {
    const task = this.tasks.get(uid);
    const isBack = field === 'task' ? task : (task?.items.some(({ text }) => text === value) ?? true);
    if (!isBack) this.conflicts.push({ task, field, kept: null, other: value, machine });
  }

  private addPeriod(uid: string, { value, kept, other, machine }: Overruled): void {
    const [task, range] = [this.tasks.get(uid), value as Range];
    const pieces = clip(union(piecesOf(this.document, uid, 'time')), range);
    if (!task || sumOf(pieces) !== kept) return;
    const text = (each: Range) => formatStretch(each, this.now);
    this.conflicts.push({
      task,
      field: 'period',
      kept: pieces.map(text).join(', ') || null,
      other: (other ?? [range]).map(text).join(', ') || null,
      machine,
    });
  }

  invoices(): void {
    for (const { number } of sharedInvoices(this.document).filter((each) => /~\d+$/.test(each.number)))
      this.conflicts.push({
        field: 'invoice number',
        kept: number.replace(/~\d+$/, ''),
        other: `a second invoice, kept as ${number}; void it and issue it anew`,
      });
  }
}

/** The conflicts as of the last exchange. */
export async function conflictsOf(context: Context, { directory, name }: Joined): Promise<Conflict[]> {
  const contents = await whileLocked(context, directory, async () =>
    new Replica(
      directory,
      context.store.read(({ head }) => head.exchange),
    ).contents(),
  );
  const tasks = new Map(context.store.read((state) => state.tasks().map((task) => [task.uid, task] as const)));
  const finder = new ConflictFinder(new SharedDocument('1', name, contents ?? []), tasks, context.now());
  finder.values();
  finder.invoices();
  return finder.conflicts.sort((a, b) => (a.task?.id ?? 0) - (b.task?.id ?? 0));
}
