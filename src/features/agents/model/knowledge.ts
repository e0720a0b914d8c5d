import { hashOf } from '../../../base/hash.ts';
import type { Item } from '../../../model/records/item.ts';
import type { Knowledge } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { unheardGaps } from '../../../model/sessions/session.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { State } from '../../../model/state/state.ts';
import { openItems } from '../../../model/tasks/item.ts';

export type Facts = Omit<Knowledge, 'directories' | 'gaps' | 'reminded' | 'follows' | 'hub' | 'before'>;

export const NO_KNOWLEDGE: Knowledge = { directories: [], task: null, items: {}, gaps: [] };

/** Records that the latest news can no longer be lost by cancelling its turn. */
export function confirmNews(draft: Draft, id: string): void {
  const told = draft.session(id)?.told;
  if (told?.before) draft.updateSession(id, { told: { ...told, before: undefined } });
}

/** Forgets that the latest news was sent, because its turn was cancelled. It will be sent again. */
export function withdrawNews(draft: Draft, id: string): void {
  const before = draft.session(id)?.told?.before;
  if (before) draft.updateSession(id, { told: before.directories.length > 0 ? before : undefined });
}

export const itemHash = ({ text, status, reason, verify, expect, after }: Item): number =>
  hashOf(`${status} ${reason} ${text} ${verify} ${expect} ${after}`);

/** What an agent is told about its task. The total time is left out, because it changes all the time. */
export function factsOf(task: Task | undefined): Facts {
  return {
    task: task?.id ?? null,
    title: task?.title,
    scope: task?.scopes?.length,
    pausedAt: task?.pausedAt,
    items: Object.fromEntries((task ? openItems(task) : []).map((item) => [item.id, itemHash(item)])),
  };
}

const MAX_GAPS_KNOWN = 24;

/** The ids of the gaps that a session will know about after the next news. */
export const gapsAfterNews = (state: State, session: string, now: number): number[] =>
  [...(state.session(session)?.told?.gaps ?? []), ...unheardGaps(state, session, now).map(({ id }) => id)].slice(
    -MAX_GAPS_KNOWN,
  );

/** Marks the acting agent's own changes as known to it, so that only others' changes are sent as news. */
export function learnOwnChanges(draft: Draft): void {
  const told = draft.session(draft.actor)?.told;
  if (!told) return;
  const [old, task] = [draft.base.boundTask(draft.actor), draft.boundTask(draft.actor)];
  // A command that starts or stops a clock prints the gaps, so the agent has seen them.
  const gaps = old?.clock === task?.clock ? told.gaps : gapsAfterNews(draft, draft.actor, draft.now);
  if (old?.id !== task?.id) {
    draft.updateSession(draft.actor, { told: { ...told, ...factsOf(task), gaps, reminded: undefined } });
    return;
  }
  if (
    told.task !== task?.id ||
    (old?.items === task.items &&
      gaps.at(-1) === told.gaps.at(-1) &&
      old.title === task.title &&
      old.pausedAt === task.pausedAt)
  )
    return;
  const [before, after] = [factsOf(old), factsOf(task)];
  const items = { ...told.items };
  for (const id of Object.keys({ ...before.items, ...after.items })) {
    const hash = after.items[id];
    if (hash === before.items[id]) continue;
    if (hash === undefined) delete items[id];
    else items[id] = hash;
  }
  draft.updateSession(draft.actor, {
    told: {
      ...told,
      title: before.title === after.title ? told.title : after.title,
      ...(before.pausedAt === after.pausedAt ? {} : { pausedAt: after.pausedAt, reminded: undefined }),
      scope: before.scope === after.scope ? told.scope : after.scope,
      items,
      gaps,
    },
  });
}
