import { BadInput, listSome, Refusal } from '../base/errors/refusal.ts';
import type { Session } from '../model/records/session.ts';
import { LOCAL } from '../model/records/session.ts';
import type { NextIds } from '../model/records/shapes.ts';
import { isUid } from '../model/records/uid.ts';
import type { State } from '../model/state/state.ts';

const PREFIXES = { task: '', item: 'i', period: 'p', gap: 'g' };

export const formatId = (kind: keyof NextIds, id: number): string => PREFIXES[kind] + id;

/** The letter may be left out, but another kind's letter is refused. */
export function parseId(kind: keyof NextIds, text: string): number {
  const digits = new RegExp(`^[#${PREFIXES[kind]}]?(\\d{1,15})$`, 'i').exec(text.trim())?.[1];
  if (digits) return Number(digits);
  const lookUp = { task: 'todo task find TEXT', item: 'todo item ls', period: 'todo time ls', gap: 'todo gap ls' }[
    kind
  ];
  throw new BadInput(
    'bad-id',
    `"${text}" is not ${kind === 'item' ? 'an' : 'a'} ${kind} id.`,
    `It looks like ${formatId(kind, 12)}. Find it with: ${lookUp}`,
  );
}

/** The id of the one open task with this title. A task that has taken over its folder's title and work does not count. */
function idOfTitle(state: State, text: string): number | undefined {
  const plain = (title: string) => title.trim().normalize().toLowerCase();
  const all = state.selectOpen(
    ({ title }) => plain(title) === plain(text),
    () => true,
  );
  const found = all.filter((task) => !(task.tookOver && all.some(({ id }) => id === task.parent)));
  if (found.length < 2) return found[0]?.id;
  throw new BadInput(
    'bad-id',
    `${found.length} open tasks are called "${text}".`,
    `Give the id of one: ${listSome(found.map(({ id }) => String(id)))}`,
  );
}

/** Parses a task's id, uid or title, and returns its id in this store. */
export function parseTaskId(state: State, text: string): number {
  const uid = text.trim().toLowerCase();
  if (/^#?\d+$/.test(uid)) return parseId('task', text);
  if (!isUid(uid)) return idOfTitle(state, text) ?? parseId('task', text);
  const id = state.withUid(uid)?.id ?? idOfTitle(state, text);
  if (id === undefined) throw new Refusal('not-found', `There is no task ${uid}.`, { step: 'list-tasks' });
  return id;
}

/** Such as "claude a3f9", or "me" for the person's own. */
export function formatSession({ id, client }: Pick<Session, 'id' | 'client'>): string {
  if (id === LOCAL) return 'me';
  // Some clients' ids begin with a timestamp, so only the end tells two apart.
  const short = id.length > 12 ? id.slice(-4) : id;
  return client ? `${client} ${short}` : short;
}
