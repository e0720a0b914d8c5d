import { byStart, type Range } from '../../base/range.ts';
import type { Task } from '../../model/records/task.ts';
import type { DatedRate, DayNote, Terms } from '../../model/records/terms.ts';
import type { KeptShare, Period } from '../../model/records/time.ts';
import { NOT_FIELDS, taskParts } from './edit-times.ts';
import type { Ids } from './ids.ts';
import { membersOf, plainIn, type Registers, registersOf } from './registers.ts';

// Converts a task's fields to and from the document's values.

/** These fields hold task ids, which are shared as uids. */
const REFERENCES = ['parent', 'workId'] as const;

export function fieldRegisters(task: Task, ids: Ids, nextId: number): Registers {
  const references = REFERENCES.map(
    (name) => [name, task[name] && task[name] < nextId ? ids.uidOf(task[name]) : undefined] as const,
  );
  return registersOf([...new Map([...taskParts(task), ...references])]);
}

function termsIn(registers: Registers): Terms | undefined {
  const rates = membersOf<DatedRate>(registers, 'rate')?.sort((a, b) => ((a.from ?? '') < (b.from ?? '') ? -1 : 1));
  const others = [...registers].flatMap(([name, value]) =>
    name.startsWith('terms ') ? [[name.slice('terms '.length), value]] : [],
  );
  return rates || others.length > 0 ? { ...Object.fromEntries(others), rates } : undefined;
}

/** Drops overlapping ranges, which two machines can make by correcting the same seconds. The earliest one stays. */
function inTurn<T extends Range>(ranges: T[] | undefined): T[] | undefined {
  let reached = -Infinity;
  return ranges?.sort(byStart).filter(({ start, end }) => {
    if (start < reached) return false;
    reached = end;
    return true;
  });
}

/** The fields that are not shared come from `own`. */
export function withSharedFields(own: Task, registers: Registers, ids: Ids): Task {
  const [parent, work] = REFERENCES.map((name) => registers.get(name) as string | undefined);
  return {
    ...Object.fromEntries(Object.entries(own).filter(([name]) => NOT_FIELDS.has(name))),
    ...plainIn(registers),
    parent: parent === undefined ? null : ids.folderIdOf(parent),
    workId: work === undefined ? undefined : ids.idOf(work),
    tags: membersOf(registers, 'tag'),
    dayNotes: membersOf<DayNote>(registers, 'dayNote')?.sort((a, b) => (a.date < b.date ? -1 : 1)),
    scopes: membersOf(registers, 'scope'),
    keptShares: inTurn(membersOf<KeptShare>(registers, 'keptShare')),
    takenOff: inTurn(membersOf<Period>(registers, 'takenOff')),
    terms: termsIn(registers),
  } as Task;
}
