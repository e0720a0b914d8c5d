import { runLineOf } from '../../../format/command.ts';
import { type Delivery, type Presence, projectOf } from '../../../model/records/session.ts';
import { copyBinding, inheritBinding, notePresence, resumeBinding } from '../../../model/sessions/presence.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { noteUnsure } from '../../../model/time/unassigned.ts';
import { continueAfterTurn, noteRestart } from '../../proof/model/allocation.ts';
import { actionsAllowedTo } from '../../proof/model/approval.ts';
import type { Adapter, HookEvent } from '../adapter/adapter.ts';
import { isPerson } from '../adapter/events.ts';
import { hubPrint } from '../hub/brief.ts';
import { noteAnswer, noteDialog, noteMessage, noteTurnEnd } from '../model/attendance.ts';
import { continuationText } from '../model/continuation.ts';
import { confirmNews, withdrawNews } from '../model/knowledge.ts';
import { CUT_SHORT, endSession, isDuplicate, isLate, subAgentsAfter, withEndedTurn } from '../model/turns.ts';
import { type Briefing, type Occasion, tell } from './news.ts';

export interface Call {
  readonly client: string;
  readonly adapter: Adapter;
  readonly session: string;
  readonly event: Exclude<HookEvent, { kind: 'reply' }>;
  readonly place: Pick<Presence, 'repository' | 'pid' | 'pane' | 'tmux' | 'clientProcess' | 'transcript'> & {
    readonly directory: string;
  };
  readonly delivery: Delivery;
  /** The hook is from a repository's settings, and not the person's. */
  readonly isProjectHook: boolean;
}

export interface Reaction {
  readonly briefing?: Briefing;
  readonly isBeat?: boolean;
  /** What to send the agent on with, in place of letting it stop. */
  readonly goOn?: string;
  readonly approves?: boolean;
}

type EventOf<K extends HookEvent['kind']> = HookEvent & { kind: K };

const presenceOf = (draft: Draft, call: Call) => draft.session(call.session)?.presence;

function note(draft: Draft, call: Call, change: Partial<Presence>, wasAtWork = false): void {
  const own = call.isProjectHook ? {} : { ownHookAt: draft.now };
  notePresence(
    draft,
    call.session,
    call.client,
    { ...call.place, ...own, delivery: call.delivery, ...change },
    wasAtWork,
  );
}

const projectIn = (place: Call['place']) => projectOf(place) as string;

const brief = (draft: Draft, { session, place }: Call, kind: Occasion['kind']) =>
  tell(draft, session, {
    directory: place.directory,
    project: projectIn(place),
    kind,
    hubPrint: () => hubPrint(place.directory),
  });

function onStart(draft: Draft, call: Call, event: EventOf<'start'>): Reaction {
  const { client, session: id, place } = call;
  const session = draft.session(id);
  if (event.continues && event.parent !== undefined) copyBinding(draft, id, event.parent);
  const inherited =
    (event.continues && !event.parent && inheritBinding(draft, id, client, place)) || session?.presence?.inherited;
  resumeBinding(draft, id);
  if (event.restarts) noteRestart(draft, id);
  const headless = event.isHeadless || undefined;
  const opened = { startedAt: headless ? undefined : draft.now, unattended: headless, headless };
  const afresh = { ...CUT_SHORT, turnEnded: undefined, subAgents: undefined, failed: undefined };
  // A compaction can come in the middle of a turn.
  note(draft, call, {
    inherited,
    handsOver: undefined,
    ...(event.restarts || event.continues ? opened : {}),
    ...(event.restarts || session?.ended ? afresh : {}),
    ...(call.isProjectHook ? { ownHookAt: undefined } : {}),
  });
  withdrawNews(draft, id);
  draft.updateSession(id, { ended: undefined, told: event.forgets ? undefined : draft.session(id)?.told });
  return event.dropsContext ? {} : { briefing: brief(draft, call, 'start') };
}

function onPrompt(draft: Draft, call: Call, event: EventOf<'prompt'>): Reaction {
  const { client, session: id, adapter } = call;
  const presence = presenceOf(draft, call);
  const sender = adapter.isHeadless && presence?.headless ? 'machine' : event.senderOf(presence);
  const isBeat = isPerson(sender);
  // With no event for Esc, a cancelled turn looks like one that a message was typed into. Twice is better than never.
  (adapter.newsSafeAt === 'reported' ? confirmNews : withdrawNews)(draft, id);
  note(draft, call, {
    activity: 'working',
    stoppedMs: undefined,
    // A machine's prompt can be the very turn that we sent the agent on to.
    wasSentOn: isBeat ? undefined : presence?.wasSentOn,
    turnStart: draft.now,
    promptMs: call.delivery.sentMs,
    turnEnded: undefined,
    failed: undefined,
    endedTurns: undefined,
    unattended: true,
  });
  if (isBeat) {
    noteMessage(draft, id, projectIn(call.place), sender === 'unsure');
    draft.set({ clients: { ...draft.notes.clients, [client]: draft.now } });
  }
  if (sender === 'program')
    noteUnsure(draft, { at: draft.now, session: id, window: draft.settings.window, project: projectIn(call.place) });
  return { isBeat, briefing: brief(draft, call, isBeat ? 'message' : 'turn') };
}

/** Tools finish many times a minute. While nothing else changes, one write in this long is evidence enough. */
const TOOL_SECONDS = 60;

function onTool(draft: Draft, call: Call, event: EventOf<'tool'>): Reaction {
  const { session: id, adapter } = call;
  const presence = presenceOf(draft, call);
  const { subAgent } = event;
  noteAnswer(draft, id, projectIn(call.place), event);
  if (presence && (draft.base.session(id)?.ended || isLate(presence, call.delivery, event.turn))) return {};
  if (adapter.newsSafeAt === 'tool' && subAgent === undefined) confirmNews(draft, id);
  const isOthersDialog =
    presence?.activity === 'permission' && presence.dialogs?.length && presence.dialogs.at(-1)?.subAgent !== subAgent;
  const isStale = presence?.activity !== 'working' || draft.now - presence.at >= TOOL_SECONDS;
  // A turn that began with no prompt is a goal's or a stop hook's.
  const begins = subAgent === undefined && (presence?.activity === 'waiting' || presence?.turnEnded);
  if ((isStale || begins) && !isOthersDialog) {
    const subAgents = subAgent === undefined ? presence?.subAgents : subAgentsAfter(presence, subAgent, true);
    const began = begins
      ? { unattended: true, turnEnded: undefined, failed: undefined, promptMs: call.delivery.sentMs }
      : {};
    note(draft, call, { activity: 'working', subAgents, ...began }, true);
  }
  return event.dropsContext || !draft.session(id)?.told ? {} : { briefing: brief(draft, call, 'turn') };
}

function onSubAgent(draft: Draft, call: Call, { subAgent, isRunning, turn }: EventOf<'sub-agent'>): Reaction {
  const presence = presenceOf(draft, call);
  if (!presence || draft.session(call.session)?.ended) return {};
  const subAgents = subAgentsAfter(presence, subAgent, isRunning);
  const isOwnDialog = !isRunning && presence.dialogs?.at(-1)?.subAgent === subAgent;
  const atWork = presence.turnEnded && !subAgents ? 'waiting' : 'working';
  const activity = presence.activity === 'permission' && !isOwnDialog ? 'permission' : atWork;
  note(draft, call, { activity, subAgents, endedTurns: withEndedTurn(presence, isRunning ? undefined : turn) }, true);
  return {};
}

function onStop(draft: Draft, call: Call, event: EventOf<'stop'>): Reaction {
  const { session: id, adapter } = call;
  const presence = presenceOf(draft, call);
  noteTurnEnd(draft, id, event.wasRetry ?? false);
  confirmNews(draft, id);
  const running = event.subAgents ?? presence?.subAgents;
  const subAgents = running?.length ? running : undefined;
  // A sub-agent may be at work on the very item, so the turn is not accounted for until it is back.
  const next = subAgents || adapter.resumeWith === null ? undefined : continueAfterTurn(draft, id);
  const dialogs = presence?.dialogs?.filter(({ subAgent }) => subAgent !== undefined && subAgents?.includes(subAgent));
  const isAsking = presence?.activity === 'permission' && dialogs?.length;
  const change: Partial<Presence> = {
    activity: isAsking ? 'permission' : next || subAgents ? 'working' : 'waiting',
    stoppedMs: event.clientMs,
    scheduled: event.scheduled,
    dialogs: isAsking ? dialogs : undefined,
    subAgents,
  };
  if (next) Object.assign(change, { wasSentOn: true, turnStart: draft.now, unattended: true, turnEnded: undefined });
  else Object.assign(change, { turnEnded: true, endedTurns: withEndedTurn(presence, event.turn) });
  if (!next && !subAgents) Object.assign(change, { wasSentOn: undefined, turnStart: undefined });
  note(draft, call, change, true);
  return { goOn: next && continuationText(next) };
}

function onPermission(draft: Draft, call: Call, event: EventOf<'permission'>): Reaction {
  // The line must be the very one that we print: any other spelling could mean something else to a shell.
  const line = event.command?.trim();
  if (line && actionsAllowedTo(draft, call.session).map(runLineOf).includes(line)) return { approves: true };
  if (event.isEarly) return {};
  if (call.adapter.newsSafeAt === 'tool' && event.subAgent === undefined) confirmNews(draft, call.session);
  note(draft, call, { activity: 'permission' }, true);
  if (event.call !== undefined) noteDialog(draft, call.session, event.call, event.subAgent);
  return {};
}

/** At a start the two hooks run side by side, so only a run of the person's own from just now counts. */
const SIDE_BY_SIDE_SECONDS = 10;

/** Where hooks are installed both for the person and for the project, each event comes twice. */
function isSecondCopy(draft: Draft, call: Call): boolean {
  const presence = presenceOf(draft, call);
  const { kind } = call.event;
  if (!presence) return false;
  if (call.isProjectHook && presence.ownHookAt !== undefined)
    return kind !== 'start' || draft.now - presence.ownHookAt <= SIDE_BY_SIDE_SECONDS;
  return (kind === 'prompt' || kind === 'stop') && isDuplicate(presence, call.delivery);
}

/** What an event does to the store, and what the agent is told. */
export function react(draft: Draft, call: Call): Reaction {
  const { session: id, event } = call;
  if (isSecondCopy(draft, call)) return { briefing: { text: '', isBrief: false, hasHub: false } };
  const presence = presenceOf(draft, call);
  switch (event.kind) {
    case 'start':
      return onStart(draft, call, event);
    case 'prompt':
      return onPrompt(draft, call, event);
    case 'tool':
      return onTool(draft, call, event);
    case 'sub-agent':
      return onSubAgent(draft, call, event);
    case 'stop':
      return onStop(draft, call, event);
    case 'permission':
      return onPermission(draft, call, event);
    case 'interrupt':
    case 'failure': {
      withdrawNews(draft, id);
      const failed = event.kind === 'failure' || undefined;
      note(draft, call, { ...CUT_SHORT, failed, endedTurns: withEndedTurn(presence, event.turn) }, true);
      return {};
    }
    case 'idle':
      if (!presence?.subAgents) note(draft, call, CUT_SHORT);
      return {};
    case 'compact':
      if (draft.session(id)?.told) draft.updateSession(id, { told: undefined });
      return {};
    case 'end':
      if (!draft.session(id) || draft.session(id)?.ended) return {};
      note(draft, call, { activity: 'waiting', handsOver: event.handsOver || undefined });
      endSession(draft, id);
      return {};
    case 'nothing':
      return {};
  }
}
