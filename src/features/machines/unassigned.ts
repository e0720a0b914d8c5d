import { deepEqual } from '../../base/equal.ts';
import { ALL_TIME, type Range, union, without } from '../../base/range.ts';
import type { Unassigned } from '../../model/records/time.ts';
import { isSideQuestion } from '../../model/time/unassigned.ts';
import type { Sharing } from './sharing.ts';
import type { TimeLog } from './time-log.ts';

// Messages with no task, in one map of the document. Each stretch has a register `KEY`, and one `KEY answered START END`
// for each part that has been answered, so that an answer on one machine meets more messages on another.

export const UNASSIGNED = 'unassigned';

const ANSWERED = ' answered ';

/** Stretches of one machine can begin together only if one of them is not work. */
const keyOf = ({ machine, start, notWork }: Unassigned, own: string) =>
  `${encodeURIComponent(machine ?? own)}@${start}${notWork ? '-' : ''}`;

const shareable = ({ draft }: Sharing) => draft.unassignedDuring(ALL_TIME).filter((each) => !isSideQuestion(each));

function registersOf(stretch: Unassigned, own: string): [string, unknown][] {
  const { id: _, answered = [], machine = own, ...messages } = stretch;
  const key = keyOf(stretch, own);
  return [
    [key, { ...messages, machine }],
    ...answered.map(({ start, end }): [string, true] => [`${key}${ANSWERED}${start} ${end}`, true]),
  ];
}

/** With no `log`, the store is not known to have come from the document, so what it lacks says nothing. */
export function sendUnassigned(sharing: Sharing, log?: TimeLog): void {
  const { document, machine, edits } = sharing;
  const onlyAdds = !log;
  const shared = new Map(document.entries(UNASSIGNED));
  const known = onlyAdds ? [] : stretchesIn(shared);
  // A copy of a store has the same messages as its own.
  const starts = new Set(onlyAdds ? stretchesIn(shared).map(({ session, start }) => `${session} ${start}`) : []);
  const own = shareable(sharing).filter(({ session, start }) => !starts.has(`${session} ${start}`));
  const [before, wanted] = [known, own].map((list) => new Map(list.flatMap((each) => registersOf(each, machine))));
  for (const [key, value] of wanted ?? [])
    if (!deepEqual(value, before?.get(key))) document.set(UNASSIGNED, key, value);
  for (const stretch of own) {
    const [key, at] = [keyOf(stretch, machine), edits.get(`gap ${stretch.id}`)?.at];
    const old = at === undefined ? undefined : known.find((each) => keyOf(each, machine) === key);
    if (at && old) log?.answered(key, at, without(stretch.answered ?? [], old.answered ?? []));
  }
  // Answers that overlap are one range in the store, so a register goes only if no answer here holds it any more.
  const isHeld = (key: string) => {
    const [name, range] = key.split(ANSWERED);
    const [start = 0, end = 0] = range?.split(' ').map(Number) ?? [];
    const stretch = range ? own.find((each) => keyOf(each, machine) === name) : undefined;
    return stretch?.answered?.some((part) => part.start <= start && end <= part.end);
  };
  for (const key of onlyAdds ? [] : shared.keys())
    if (!wanted?.has(key) && !isHeld(key)) document.set(UNASSIGNED, key, undefined);
}

/** They have no ids yet. */
function stretchesIn(entries: ReadonlyMap<string, unknown>): Unassigned[] {
  const answers = new Map<string, Range[]>();
  for (const [name = '', range] of [...entries.keys()].map((key) => key.split(ANSWERED))) {
    const [start = 0, end = 0] = range?.split(' ').map(Number) ?? [];
    if (range) answers.set(name, union([...(answers.get(name) ?? []), { start, end }]));
  }
  return [...entries].flatMap(([key, value]) =>
    key.includes(ANSWERED) ? [] : { ...(value as Unassigned), answered: answers.get(key) },
  );
}

/** Makes the store's stretches what the document says. Side questions stay on their own machine. */
export function receiveUnassigned(sharing: Sharing): void {
  const { document, draft, machine } = sharing;
  const left = new Map(shareable(sharing).map((stretch) => [keyOf(stretch, machine), stretch]));
  for (const shared of stretchesIn(document.entries(UNASSIGNED)).sort((a, b) => a.start - b.start)) {
    const key = keyOf(shared, machine);
    const old = left.get(key);
    left.delete(key);
    const stretch = {
      ...shared,
      id: old?.id ?? draft.nextId('gap'),
      machine: shared.machine === machine ? undefined : shared.machine,
    };
    if (!deepEqual(stretch, old)) draft.putUnassigned(stretch);
  }
  // With no messages it is a side question, which hides any record in the archive and is then dropped.
  for (const { id, session, start, window } of left.values())
    draft.putUnassigned({ id, session, start, lastBeat: start, window, beats: [], end: start + 1 });
}
