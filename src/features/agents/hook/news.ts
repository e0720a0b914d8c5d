import { joined, safeText } from '../../../base/text/text.ts';
import { formatId } from '../../../format/id.ts';
import { itemLine, unheardGapLines } from '../../../format/task.ts';
import type { Knowledge } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { followedTask } from '../../../model/sessions/beat.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { State } from '../../../model/state/state.ts';
import { factsOf, fingerprint, gapsOnceTold, NO_KNOWLEDGE } from '../model/knowledge.ts';
import { briefOf, followingLine, introduce, shortTitle } from './brief.ts';
import { withinBudget } from './budget.ts';

const MOST_DIRECTORIES = 8;
const REMINDER =
  'The task is paused, so this time is not counted. Ask the person whether to resume it: todo task resume';

function itemNews(task: Task, told: Knowledge): string[] {
  const changed = task.items.filter((item) =>
    item.id in told.items ? told.items[item.id] !== fingerprint(item) : item.status !== 'done',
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

/** What has changed that the agent does not know; empty if nothing has. */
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
  /** It is the brief, and not only what has changed. */
  readonly isBrief: boolean;
  /** The hub goes with it. */
  readonly hasHub: boolean;
}

export interface Occasion {
  readonly directory: string;
  readonly project: string;
  /** `start` is outside any turn, and `message` is a prompt that the person typed. */
  readonly kind: 'start' | 'message' | 'turn';
  hubPrint(): number | undefined;
}

/** Works out what to tell an agent, and notes that it has been told. */
export function tell(draft: Draft, sessionId: string, { directory, project, kind, hubPrint }: Occasion): Briefing {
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
  const hub = isBrief || kind === 'start' ? hubPrint() : told?.hub;
  const hasHub = isBrief || hub !== told?.hub;
  if (!text && !hasHub && told?.pausedAt === pausedAt) return { text, isBrief, hasHub };
  const directories = [...new Set([...(told?.directories ?? []), directory])].slice(-MOST_DIRECTORIES);
  draft.updateSession(sessionId, {
    told: {
      directories,
      ...factsOf(task),
      gaps: gapsOnceTold(draft, sessionId, now),
      reminded: reminds || wasReminded || undefined,
      follows: followed?.id ?? told?.follows,
      hub,
      before: kind === 'start' ? undefined : (told?.before ?? told ?? NO_KNOWLEDGE),
    },
    presence: presence && { ...presence, inherited: undefined },
  });
  return { text, isBrief, hasHub };
}
