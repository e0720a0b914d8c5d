import type { DatedRate, DayNote, Terms } from '../../core/billing-model.ts';
import { hashOf } from '../../core/hash.ts';
import type { KeptShare, Period, Task } from '../../core/model.ts';
import { byStart, type Range } from '../../core/time/range.ts';
import type { Ids } from './ids.ts';
import { membersOf, plainIn, type Registers, registersOf } from './registers.ts';

// A task's own fields, to and from registers. One that is added to the model is shared as one value unless it is named here.

/** An allocation is given to a conversation, which is on one machine. Order, items and time are shared apart. */
const NOT_FIELDS = new Set([
  'id',
  'uid',
  'rev',
  'allocation',
  'order',
  'clock',
  'elsewhere',
  'older',
  'periods',
  'gaps',
  'items',
]);

/** These hold ids of tasks. */
const REFERENCES = ['parent', 'workId'] as const;

export function fieldRegisters(task: Task, ids: Ids, nextId: number): Registers {
  const {
    tags = [],
    dayNotes = [],
    scopes = [],
    keptShares = [],
    takenOff = [],
    terms: { rates = [], ...terms } = {},
    ...rest
  } = task;
  const references = REFERENCES.map(
    (name) => [name, task[name] && task[name] < nextId ? ids.uidOf(task[name]) : undefined] as const,
  );
  const plain = new Map<string, unknown>([
    ...Object.entries(rest).filter(([name]) => !NOT_FIELDS.has(name)),
    ...references,
  ]);
  return registersOf([
    ...plain,
    ...tags.map((tag) => [`tag ${tag}`, tag] as const),
    ...dayNotes.map((note) => [`dayNote ${note.date}`, note] as const),
    ...scopes.map((scope) => [`scope ${scope.at}-${hashOf(scope.text)}`, scope] as const),
    ...keptShares.map((kept) => [`keptShare ${kept.start}`, kept] as const),
    ...takenOff.map((period) => [`takenOff ${period.start}`, period] as const),
    ...rates.map((rate) => [`rate ${rate.from ?? ''}`, rate] as const),
    ...Object.entries(terms).map(([name, value]) => [`terms ${name}`, value] as const),
  ]);
}

function termsIn(registers: Registers): Terms | undefined {
  const rates = membersOf<DatedRate>(registers, 'rate')?.sort((a, b) => ((a.from ?? '') < (b.from ?? '') ? -1 : 1));
  const others = [...registers].flatMap(([name, value]) =>
    name.startsWith('terms ') ? [[name.slice('terms '.length), value]] : [],
  );
  return rates || others.length > 0 ? { ...Object.fromEntries(others), rates } : undefined;
}

/** Two machines may have corrected the same seconds. Both keep the one that begins first. */
function inTurn<T extends Range>(ranges: T[] | undefined): T[] | undefined {
  let reached = -Infinity;
  return ranges?.sort(byStart).filter(({ start, end }) => {
    if (start < reached) return false;
    reached = end;
    return true;
  });
}

/** `own` gives all that is not a shared field. */
export function withSharedFields(own: Task, registers: Registers, ids: Ids): Task {
  const [parent = null, workId] = REFERENCES.map((name) =>
    registers.has(name) ? ids.idOf(registers.get(name) as string) : undefined,
  );
  return {
    ...Object.fromEntries(Object.entries(own).filter(([name]) => NOT_FIELDS.has(name))),
    ...plainIn(registers),
    parent,
    workId,
    tags: membersOf(registers, 'tag'),
    dayNotes: membersOf<DayNote>(registers, 'dayNote')?.sort((a, b) => (a.date < b.date ? -1 : 1)),
    scopes: membersOf(registers, 'scope'),
    keptShares: inTurn(membersOf<KeptShare>(registers, 'keptShare')),
    takenOff: inTurn(membersOf<Period>(registers, 'takenOff')),
    terms: termsIn(registers),
  } as Task;
}
