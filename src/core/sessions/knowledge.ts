import type { Knowledge } from '../agent-model.ts';
import { hashOf } from '../hash.ts';
import type { Item, Task } from '../model.ts';
import type { Draft } from '../state/draft.ts';
import { openItems } from '../tasks/item.ts';
import { freshGaps } from '../time/gap.ts';

export type Facts = Omit<Knowledge, 'directories' | 'reminded' | 'follows' | 'hub' | 'before'>;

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
export function factsOf(task: Task | undefined, now: number): Facts {
  return {
    task: task?.id ?? null,
    title: task?.title,
    scope: task?.scopes?.length,
    pausedAt: task?.pausedAt,
    items: Object.fromEntries((task ? openItems(task) : []).map((item) => [item.id, fingerprint(item)])),
    gaps: task ? freshGaps(task, now).map(({ id }) => id) : [],
  };
}

/** Marks the acting agent's own changes as known to it, so that only others' changes are sent as news. */
export function learnOwnChanges(draft: Draft): void {
  const told = draft.session(draft.actor)?.told;
  if (!told) return;
  const [old, task] = [draft.base.boundTask(draft.actor), draft.boundTask(draft.actor)];
  if (old?.id !== task?.id) {
    draft.updateSession(draft.actor, { told: { ...told, ...factsOf(task, draft.now), reminded: undefined } });
    return;
  }
  if (
    told.task !== task?.id ||
    (old?.items === task.items && old.gaps === task.gaps && old.title === task.title && old.pausedAt === task.pausedAt)
  )
    return;
  const [before, after] = [factsOf(old, draft.now), factsOf(task, draft.now)];
  const items = { ...told.items };
  for (const id of Object.keys({ ...before.items, ...after.items })) {
    const print = after.items[id];
    if (print === before.items[id]) continue;
    if (print === undefined) delete items[id];
    else items[id] = print;
  }
  const isSettled = (id: number) => before.gaps.includes(id) && !after.gaps.includes(id);
  draft.updateSession(draft.actor, {
    told: {
      ...told,
      title: before.title === after.title ? told.title : after.title,
      ...(before.pausedAt === after.pausedAt ? {} : { pausedAt: after.pausedAt, reminded: undefined }),
      scope: before.scope === after.scope ? told.scope : after.scope,
      items,
      gaps: [
        ...new Set([
          ...told.gaps.filter((id) => !isSettled(id)),
          ...after.gaps.filter((id) => !before.gaps.includes(id)),
        ]),
      ],
    },
  });
}
