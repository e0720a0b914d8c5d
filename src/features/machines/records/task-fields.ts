import { byStart, type Range } from '../../../base/range.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Charge, DatedRate, DayNote, Terms } from '../../../model/records/terms.ts';
import { inChargeOrder } from '../../../model/records/terms.ts';
import type { KeptShare, Period } from '../../../model/records/time.ts';
import type { Ids } from '../document/ids.ts';
import { membersOf, plainValues, type Values, valuesOf } from '../document/values.ts';
import { NOT_FIELDS, taskParts } from '../edit-times.ts';

// Converts a task's fields to and from the document's values.

/** These fields hold task ids, which are shared as uids. */
const REFERENCES = ['parent', 'workId'] as const;

export function taskValues(task: Task, ids: Ids, nextId: number): Values {
  const references = REFERENCES.map(
    (name) => [name, task[name] && task[name] < nextId ? ids.uidOf(task[name]) : undefined] as const,
  );
  return valuesOf([...new Map([...taskParts(task), ...references])]);
}

function termsIn(values: Values): Terms | undefined {
  const rates = membersOf<DatedRate>(values, 'rate')?.sort((a, b) => ((a.from ?? '') < (b.from ?? '') ? -1 : 1));
  const others = [...values].flatMap(([name, value]) =>
    name.startsWith('terms ') ? [[name.slice('terms '.length), value]] : [],
  );
  const charges = membersOf<Charge>(values, 'charge')?.sort(inChargeOrder);
  return rates || charges || others.length > 0 ? { ...Object.fromEntries(others), rates, charges } : undefined;
}

/** Drops overlapping ranges, which two machines can make by correcting the same seconds. The earliest one stays. */
function withoutOverlaps<T extends Range>(ranges: T[] | undefined): T[] | undefined {
  let reached = -Infinity;
  return ranges?.sort(byStart).filter(({ start, end }) => {
    if (start < reached) return false;
    reached = end;
    return true;
  });
}

/** The fields that are not shared come from `own`. */
export function withSharedFields(own: Task, values: Values, ids: Ids): Task {
  const [parent, work] = REFERENCES.map((name) => values.get(name) as string | undefined);
  return {
    ...Object.fromEntries(Object.entries(own).filter(([name]) => NOT_FIELDS.has(name))),
    ...plainValues(values),
    parent: parent === undefined ? null : ids.folderIdOf(parent),
    workId: work === undefined ? undefined : ids.idOf(work),
    tags: membersOf(values, 'tag'),
    needs: membersOf(values, 'need'),
    dayNotes: membersOf<DayNote>(values, 'dayNote')?.sort((a, b) => (a.date < b.date ? -1 : 1)),
    scopes: membersOf(values, 'scope'),
    keptShares: withoutOverlaps(membersOf<KeptShare>(values, 'keptShare')),
    takenOff: withoutOverlaps(membersOf<Period>(values, 'takenOff')),
    terms: termsIn(values),
  } as Task;
}
