import { joined, safeText } from '../../../base/text/text.ts';
import { formatId } from '../../../format/id.ts';
import { itemLine, unheardGapLines } from '../../../format/task.ts';
import type { Knowledge } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { followedTask } from '../../../model/sessions/beat.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { State } from '../../../model/state/state.ts';
import { factsOf, gapsAfterNews, itemHash, NO_KNOWLEDGE } from '../model/knowledge.ts';
import { briefOf, followingLine, introduce, shortTitle } from './brief.ts';
import { withinBudget } from './budget.ts';

const MAX_DIRECTORIES = 8;
const REMINDER =
  'The task is paused, so this time is not counted. Ask the person whether to resume it: todo task resume';

function itemNews(task: Task, told: Knowledge): string[] {
  const changed = task.items.filter((item) =>
    item.id in told.items ? told.items[item.id] !== itemHash(item) : item.status !== 'done',
  );
  const removed = Object.keys(told.items)
    .map(Number)
    .filter((id) => !task.items.some((item) => item.id === id));
  return [...changed.map(itemLine), ...removed.map((id) => `${formatId('item', id)} was removed.`)];
}

function changesTo(task: Task, told: Knowledge, gaps: readonly string[]): string[] {
  const wasPaused = told.pausedAt !== undefined;
  return [
    ...(task.title === told.title ? [] : [`It is now titled "${shortTitle(task.title)}".`]),
    ...(task.scopes?.length === told.scope
      ? []
      : [`Its scope was revised; read it, and earlier proof, before you go on: todo task ledger`]),
    ...(wasPaused === (task.pausedAt !== undefined) ? [] : [wasPaused ? 'It was resumed.' : 'It was paused.']),
    ...gaps,
    ...itemNews(task, told),
  ];
}

/** The changes that the agent has not been told about. Empty if there are none. */
function newsFor(
  state: State,
  sessionId: string,
  told: Knowledge,
  now: number,
  reminder: readonly string[] = [],
): string {
  const task = state.boundTask(sessionId);
  if (!task)
    return told.task === null
      ? ''
      : `todo: this session is no longer bound to task ${told.task}. Ask the person before binding again.`;
  if (task.id !== told.task) return introduce(state, sessionId, task, now, 'this session was switched to', reminder);
  const changes = changesTo(task, told, unheardGapLines(state, sessionId, now)).filter(
    (line) => reminder.length === 0 || line !== 'It was paused.',
  );
  if (changes.length === 0) return reminder.map((line) => `todo: ${line}`).join('');
  return withinBudget([`todo: changed in task ${task.id}:`], changes, 'todo task show', reminder);
}

export interface Briefing {
  readonly text: string;
  /** Send the hub along with the text. */
  readonly hasHub: boolean;
}

export const NO_BRIEFING: Briefing = { text: '', hasHub: false };

export interface BriefingRequest {
  readonly directory: string;
  readonly project: string;
  /** `start` is outside any turn, and `message` is a prompt that the person typed. */
  readonly kind: 'start' | 'message' | 'turn';
  hubHash(): number | undefined;
}

/** Works out what to tell an agent, and records that it was told. */
export function prepareBriefing(
  draft: Draft,
  sessionId: string,
  { directory, project, kind, hubHash }: BriefingRequest,
): Briefing {
  const isMessage = kind === 'message';
  const { now } = draft;
  const { told, presence } = draft.session(sessionId) ?? {};
  const task = draft.boundTask(sessionId);
  const pausedAt = task?.pausedAt;
  const wasReminded = told?.reminded && told.task === task?.id && told.pausedAt === pausedAt;
  const reminds = isMessage && pausedAt !== undefined && !wasReminded;
  const reminder = reminds ? [REMINDER] : [];
  const isBrief = !told?.directories.includes(directory);
  const followed = !task && (isMessage || isBrief) ? followedTask(draft, project, now) : undefined;
  const following =
    followed && followed.id !== told?.follows && `todo: ${safeText(followingLine(followed))} Ask before binding.`;
  const text =
    isBrief || !told
      ? briefOf(draft, sessionId, project, now, reminder)
      : joined('\n', newsFor(draft, sessionId, told, now, reminder), following);
  const hub = isBrief || kind === 'start' ? hubHash() : told?.hub;
  const hasHub = isBrief || hub !== told?.hub;
  if (!text && !hasHub && told?.pausedAt === pausedAt) return { text, hasHub };
  const directories = [...new Set([...(told?.directories ?? []), directory])].slice(-MAX_DIRECTORIES);
  draft.updateSession(sessionId, {
    told: {
      directories,
      ...factsOf(task),
      gaps: gapsAfterNews(draft, sessionId, now),
      reminded: reminds || wasReminded || undefined,
      follows: followed?.id ?? told?.follows,
      hub,
      before: kind === 'start' ? undefined : (told?.before ?? told ?? NO_KNOWLEDGE),
    },
    presence: presence && { ...presence, inherited: undefined },
  });
  return { text, hasHub };
}
