import { deepEqual } from '../../../base/equal.ts';
import { isUid } from '../../../model/records/uid.ts';
import { type MergeState, OVERRULED, type Overruled } from '../document/merge-state.ts';
import { decodeValue, FIELD } from '../document/values.ts';

const isTerm = (key: string) => ['rate', 'terms', 'charge'].some((name) => key.startsWith(`${FIELD}${name} `));

/** Records in the store which tasks have conflicting terms, for the checks before an invoice. */
export function noteDisputes({ document, draft, ids }: MergeState): void {
  const differs = (uid: string, key: string, value: unknown) =>
    !deepEqual(value, decodeValue(key, document.entries(uid).get(key)));
  const overruled = [...document.entries(OVERRULED)].flatMap(([place, entry]) => {
    const [uid = '', ...words] = place.split(' ');
    const key = words.join(' ');
    return isTerm(key) && !differs(uid, key, (entry as Overruled).kept) ? uid : [];
  });
  const hasConcurrentEdits = (uid: string) =>
    document
      .concurrent(uid)
      .some(([key, values]) => isTerm(key) && values.some((value) => differs(uid, key, decodeValue(key, value))));
  const before = draft.base.head.disputes ?? [];
  const suspects = [...before.flatMap(({ task }) => draft.find(task)?.uid ?? []), ...document.opened().filter(isUid)];
  const tasks = new Set([...overruled, ...suspects.filter(hasConcurrentEdits)].flatMap((uid) => ids.find(uid) ?? []));
  const disputes = [...tasks]
    .sort((a, b) => a.id - b.id)
    .map(({ id, terms }) => {
      const known = deepEqual(terms, draft.base.find(id)?.terms) ? before.find(({ task }) => task === id) : undefined;
      return known ?? { task: id, at: draft.now };
    });
  if (!deepEqual(disputes, before)) draft.set({ disputes: disputes.length > 0 ? disputes : undefined });
}
