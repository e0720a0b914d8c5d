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

/** The turn that carried the latest news has gone far enough for the news to stay in the conversation. */
export function confirmNews(draft: Draft, id: string): void {
  const told = draft.session(id)?.told;
  if (told?.before) draft.updateSession(id, { told: { ...told, before: undefined } });
}

/** That turn was cancelled, so the news is to be told again. */
export function withdrawNews(draft: Draft, id: string): void {
  const before = draft.session(id)?.told?.before;
  if (before) draft.updateSession(id, { told: before.directories.length > 0 ? before : undefined });
}

export const fingerprint = ({ text, status, reason, verify, expect, after }: Item): number =>
  hashOf(`${status} ${reason} ${text} ${verify} ${expect} ${after}`);

/** What an agent is told about its task. The total is left out, because it grows without any change being made. */
export function factsOf(task: Task | undefined): Facts {
  return {
    task: task?.id ?? null,
    title: task?.title,
    scope: task?.scopes?.length,
    pausedAt: task?.pausedAt,
    items: Object.fromEntries((task ? openItems(task) : []).map((item) => [item.id, fingerprint(item)])),
  };
}

const MOST_GAPS_KNOWN = 24;

/** The gaps that a session will have heard of once it has been told the news. */
export const gapsOnceTold = (state: State, session: string, now: number): number[] =>
  [...(state.session(session)?.told?.gaps ?? []), ...unheardGaps(state, session, now).map(({ id }) => id)].slice(
    -MOST_GAPS_KNOWN,
  );

/** Marks the acting agent's own changes as known to it, so that only others' changes are sent as news. */
export function learnOwnChanges(draft: Draft): void {
  const told = draft.session(draft.actor)?.told;
  if (!told) return;
  const [old, task] = [draft.base.boundTask(draft.actor), draft.boundTask(draft.actor)];
  // The reply to a write that starts or stops a clock names the gaps.
  const gaps = old?.clock === task?.clock ? told.gaps : gapsOnceTold(draft, draft.actor, draft.now);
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
    const print = after.items[id];
    if (print === before.items[id]) continue;
    if (print === undefined) delete items[id];
    else items[id] = print;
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
