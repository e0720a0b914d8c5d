import { deepEqual } from '../../../base/equal.ts';
import { ALL_TIME, type Range, union, without } from '../../../base/range.ts';
import type { Unassigned } from '../../../model/records/time.ts';
import { isSideQuestion } from '../../../model/time/unassigned.ts';
import type { MergeState } from '../document/merge-state.ts';
import type { TimeLog } from './time-log.ts';

// Messages with no task, in one map of the document. Each stretch has a `KEY`, and each answered part of it has a `KEY
// answered START END`. So an answer on one machine merges with further messages on another.

export const UNASSIGNED = 'unassigned';

const ANSWERED = ' answered ';

/** Two stretches of one machine can have the same start only if one of them is not work. */
const keyOf = ({ machine, start, notWork }: Unassigned, own: string) =>
  `${encodeURIComponent(machine ?? own)}@${start}${notWork ? '-' : ''}`;

const shareable = ({ draft }: MergeState) => draft.unassignedDuring(ALL_TIME).filter((each) => !isSideQuestion(each));

function entriesOf(stretch: Unassigned, own: string): [string, unknown][] {
  const { id: _, answered = [], machine = own, ...messages } = stretch;
  const key = keyOf(stretch, own);
  return [
    [key, { ...messages, machine }],
    ...answered.map(({ start, end }): [string, true] => [`${key}${ANSWERED}${start} ${end}`, true]),
  ];
}

/** With no `log`, the store is not known to descend from the document, so this only adds and never removes. */
export function sendUnassigned(merge: MergeState, log?: TimeLog): void {
  const { document, machine, edits } = merge;
  const onlyAdds = !log;
  const shared = new Map(document.entries(UNASSIGNED));
  const known = onlyAdds ? [] : stretchesIn(shared);
  // A copy of a store counts the same messages as its own, so skip those that are shared already.
  const starts = new Set(onlyAdds ? stretchesIn(shared).map(({ session, start }) => `${session} ${start}`) : []);
  const own = shareable(merge).filter(({ session, start }) => !starts.has(`${session} ${start}`));
  const [before, wanted] = [known, own].map((list) => new Map(list.flatMap((each) => entriesOf(each, machine))));
  for (const [key, value] of wanted ?? [])
    if (!deepEqual(value, before?.get(key))) document.set(UNASSIGNED, key, value);
  for (const stretch of own) {
    const [key, at] = [keyOf(stretch, machine), edits.get(`gap ${stretch.id}`)?.at];
    const old = at === undefined ? undefined : known.find((each) => keyOf(each, machine) === key);
    if (at && old) log?.answered(key, at, without(stretch.answered ?? [], old.answered ?? []));
  }
  // The store joins overlapping answers into one range, so delete an answer's key only if no range here covers it.
  const isHeld = (key: string) => {
    const [name, range] = key.split(ANSWERED);
    const [start = 0, end = 0] = range?.split(' ').map(Number) ?? [];
    const stretch = range ? own.find((each) => keyOf(each, machine) === name) : undefined;
    return stretch?.answered?.some((part) => part.start <= start && end <= part.end);
  };
  for (const key of onlyAdds ? [] : shared.keys())
    if (!wanted?.has(key) && !isHeld(key)) document.set(UNASSIGNED, key, undefined);
}

/** The stretches in the document. They have no ids yet. */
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

/** Updates the store's stretches from the document. Side questions are not shared. */
export function receiveUnassigned(merge: MergeState): void {
  const { document, draft, machine } = merge;
  const left = new Map(shareable(merge).map((stretch) => [keyOf(stretch, machine), stretch]));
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
  // To delete a stretch, empty it. It then counts as a side question, which hides any archived record and is dropped.
  for (const { id, session, start, window } of left.values())
    draft.putUnassigned({ id, session, start, lastBeat: start, window, beats: [], end: start + 1 });
}
