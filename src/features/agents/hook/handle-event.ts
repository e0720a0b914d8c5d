import { runLineOf } from '../../../format/command.ts';
import { type HookRun, type Presence, projectOf } from '../../../model/records/session.ts';
import { copyBinding, inheritBinding, resumeBinding, setPresence } from '../../../model/sessions/presence.ts';
import { claimProject } from '../../../model/sessions/project.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { openWorkingTask } from '../../../model/tasks/folder.ts';
import { recordProgramPrompt } from '../../../model/time/unassigned.ts';
import { continueAfterTurn, noteRestart, type TokenMeter } from '../../proof/model/allocation.ts';
import { actionsAllowedTo } from '../../proof/model/approval.ts';
import type { Adapter, HookEvent } from '../adapter/adapter.ts';
import { isPerson } from '../adapter/events.ts';
import { hubHash } from '../hub/brief.ts';
import type { Ticket } from '../launch/ticket.ts';
import { noteAnswer, noteDialog, noteMessage, noteTurnEnd } from '../model/attendance.ts';
import { confirmNews, withdrawNews } from '../model/knowledge.ts';
import { continuationText } from '../model/prompts.ts';
import { endSession, INTERRUPTED, isDuplicate, isLate, subAgentsAfter, withEndedTurn } from '../model/turns.ts';
import { type Briefing, type BriefingRequest, NO_BRIEFING, prepareBriefing } from './news.ts';

export interface HookCall {
  readonly client: string;
  readonly adapter: Adapter;
  readonly session: string;
  readonly event: Exclude<HookEvent, { kind: 'reply' }>;
  readonly location: Pick<
    Presence,
    'repository' | 'branch' | 'pid' | 'pane' | 'tmux' | 'clientProcess' | 'transcript'
  > & {
    readonly directory: string;
  };
  readonly delivery: HookRun;
  /** Present in the first hook of a client that `todo-run` started. */
  readonly ticket?: Ticket;
  /** Absent for a client whose transcripts we cannot read. */
  readonly meter?: TokenMeter;
  /** The hook is from a repository's settings, and not the person's. */
  readonly isProjectHook: boolean;
}

export interface HookResult {
  readonly briefing?: Briefing;
  readonly isBeat?: boolean;
  /** The prompt for another turn, if the agent should continue instead of stopping. */
  readonly continuation?: string;
  readonly approves?: boolean;
}

type EventOf<K extends HookEvent['kind']> = HookEvent & { kind: K };

const presenceOf = (draft: Draft, call: HookCall) => draft.session(call.session)?.presence;

function recordPresence(draft: Draft, call: HookCall, change: Partial<Presence>, wasAtWork = false): void {
  const userHook = call.isProjectHook ? {} : { ownHookAt: draft.now };
  setPresence(
    draft,
    call.session,
    call.client,
    { ...call.location, ...userHook, delivery: call.delivery, ...change },
    wasAtWork,
  );
}

const projectIn = (location: HookCall['location']) => projectOf(location) as string;

const briefingFor = (draft: Draft, { session, location }: HookCall, kind: BriefingRequest['kind']) =>
  prepareBriefing(draft, session, {
    directory: location.directory,
    project: projectIn(location),
    kind,
    hubHash: () => hubHash(location.directory),
  });

/** Puts a conversation on the task that it was started for. This is no beat: only its prompt may be one. */
function redeemTicket(draft: Draft, { session: id, location }: HookCall, ticket: Ticket): void {
  const task = openWorkingTask(draft, ticket.task);
  if (!task || draft.boundTask(id)) return;
  draft.updateSession(id, { task: task.id });
  claimProject(draft, projectIn(location), task);
}

function onStart(draft: Draft, call: HookCall, event: EventOf<'start'>): HookResult {
  const { client, session: id, location } = call;
  const session = draft.session(id);
  // A process that was launched as a fork keeps those arguments through every later /clear and /branch.
  const isHandedOver = draft
    .sessions()
    .some(({ presence }) => presence?.handsOver && presence.pid && presence.pid === location.pid);
  const parent = isHandedOver ? undefined : event.parent;
  if (event.continues && parent !== undefined) copyBinding(draft, id, parent);
  const inherited =
    (event.continues && !parent && inheritBinding(draft, id, client, location)) || session?.presence?.inherited;
  resumeBinding(draft, id);
  if (event.restarts) noteRestart(draft, id);
  const headless = event.isHeadless || undefined;
  const opened = { startedAt: headless ? undefined : draft.now, unattended: headless, headless };
  const newTurn = { ...INTERRUPTED, turnEnded: undefined, subAgents: undefined, failed: undefined };
  // A compaction can happen mid-turn, so reset the turn only after a restart or an end.
  recordPresence(draft, call, {
    inherited,
    handsOver: undefined,
    ...(event.restarts || event.continues ? opened : {}),
    ...(event.restarts || session?.ended ? newTurn : {}),
    ...(call.isProjectHook ? { ownHookAt: undefined } : {}),
  });
  withdrawNews(draft, id);
  draft.updateSession(id, { ended: undefined, told: event.forgets ? undefined : draft.session(id)?.told });
  return event.dropsContext ? {} : { briefing: briefingFor(draft, call, 'start') };
}

function onPrompt(draft: Draft, call: HookCall, event: EventOf<'prompt'>): HookResult {
  const { client, session: id, adapter } = call;
  const presence = presenceOf(draft, call);
  const sender = adapter.isHeadless && presence?.headless ? 'machine' : event.senderOf(presence);
  const isBeat = isPerson(sender);
  // Without an event for Esc, a cancelled turn looks the same as one that is still running. So resend the last news:
  // repeating it is better than losing it.
  (adapter.newsSafeAt === 'reported' ? confirmNews : withdrawNews)(draft, id);
  recordPresence(draft, call, {
    activity: 'working',
    stoppedMs: undefined,
    // A machine's prompt may be our own continuation, so keep the flag.
    wasSentOn: isBeat ? undefined : presence?.wasSentOn,
    turnStart: draft.now,
    promptMs: call.delivery.sentMs,
    turnEnded: undefined,
    failed: undefined,
    endedTurns: undefined,
    unattended: true,
  });
  if (draft.session(id)?.ended) draft.updateSession(id, { ended: undefined });
  if (isBeat) {
    noteMessage(draft, id, projectIn(call.location), sender === 'unsure');
    draft.set({ clients: { ...draft.notes.clients, [client]: draft.now } });
  }
  if (sender === 'program')
    recordProgramPrompt(draft, {
      at: draft.now,
      session: id,
      window: draft.settings.window,
      project: projectIn(call.location),
    });
  return { isBeat, briefing: briefingFor(draft, call, isBeat ? 'message' : 'turn') };
}

/** Tools finish many times a minute. If nothing else changes, record only one per this interval. */
const TOOL_SECONDS = 60;

function onTool(draft: Draft, call: HookCall, event: EventOf<'tool'>): HookResult {
  const { session: id, adapter } = call;
  const presence = presenceOf(draft, call);
  const { subAgent } = event;
  noteAnswer(draft, id, projectIn(call.location), event);
  if (presence && (draft.base.session(id)?.ended || isLate(presence, call.delivery, event.turn))) return {};
  if (adapter.newsSafeAt === 'tool' && subAgent === undefined) confirmNews(draft, id);
  const isAnotherAgentAsking =
    presence?.activity === 'permission' && presence.dialogs?.length && presence.dialogs.at(-1)?.subAgent !== subAgent;
  const isStale = presence?.activity !== 'working' || draft.now - presence.at >= TOOL_SECONDS;
  // A tool after the turn has ended means a new turn without a prompt, started by a goal or a stop hook.
  const startsTurn = subAgent === undefined && (presence?.activity === 'waiting' || presence?.turnEnded);
  if ((isStale || startsTurn) && !isAnotherAgentAsking) {
    const subAgents = subAgent === undefined ? presence?.subAgents : subAgentsAfter(presence, subAgent, true);
    const turnStart = startsTurn
      ? { unattended: true, turnEnded: undefined, failed: undefined, promptMs: call.delivery.sentMs }
      : {};
    recordPresence(draft, call, { activity: 'working', subAgents, ...turnStart }, true);
  }
  return event.dropsContext || !draft.session(id)?.told ? {} : { briefing: briefingFor(draft, call, 'turn') };
}

function onSubAgent(draft: Draft, call: HookCall, { subAgent, isRunning, turn }: EventOf<'sub-agent'>): HookResult {
  const presence = presenceOf(draft, call);
  if (!presence || draft.session(call.session)?.ended) return {};
  const subAgents = subAgentsAfter(presence, subAgent, isRunning);
  const isOwnDialog = !isRunning && presence.dialogs?.at(-1)?.subAgent === subAgent;
  const activityWithoutDialog = presence.turnEnded && !subAgents ? 'waiting' : 'working';
  const activity = presence.activity === 'permission' && !isOwnDialog ? 'permission' : activityWithoutDialog;
  recordPresence(
    draft,
    call,
    { activity, subAgents, endedTurns: withEndedTurn(presence, isRunning ? undefined : turn) },
    true,
  );
  return {};
}

function onStop(draft: Draft, call: HookCall, event: EventOf<'stop'>): HookResult {
  const { session: id } = call;
  const presence = presenceOf(draft, call);
  noteTurnEnd(draft, id, event.wasRetry ?? false);
  confirmNews(draft, id);
  const running = event.subAgents ?? presence?.subAgents;
  const subAgents = running?.length ? running : undefined;
  // A running sub-agent may be working on the next item, so do not charge or continue the turn until it finishes.
  const next = subAgents || event.isFinal ? undefined : continueAfterTurn(draft, id, call.meter);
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
  recordPresence(draft, call, change, true);
  return { continuation: next && continuationText(next) };
}

function onPermission(draft: Draft, call: HookCall, event: EventOf<'permission'>): HookResult {
  // Match the exact line that we print: a shell could read any other spelling differently.
  const line = event.command?.trim();
  if (line && actionsAllowedTo(draft, call.session).map(runLineOf).includes(line)) return { approves: true };
  if (event.isEarly) return {};
  if (call.adapter.newsSafeAt === 'tool' && event.subAgent === undefined) confirmNews(draft, call.session);
  const presence = presenceOf(draft, call);
  const isQuestion = (event.isQuestion ?? (presence?.activity === 'permission' && presence.isQuestion)) || undefined;
  recordPresence(draft, call, { activity: 'permission', isQuestion }, true);
  if (event.call !== undefined) noteDialog(draft, call.session, event.call, event.subAgent);
  return {};
}

/** At a start, the user-level hook counts as installed only if it ran this recently. The two hooks run in parallel. */
const PARALLEL_SECONDS = 10;

/** With both user-level and project hooks installed, each event arrives twice. */
function isSecondCopy(draft: Draft, call: HookCall): boolean {
  const presence = presenceOf(draft, call);
  const { kind } = call.event;
  if (!presence) return false;
  if (call.isProjectHook && presence.ownHookAt !== undefined)
    return kind !== 'start' || draft.now - presence.ownHookAt <= PARALLEL_SECONDS;
  return (kind === 'prompt' || kind === 'stop') && isDuplicate(presence, call.delivery);
}

/** Applies an event to the store, and returns what to tell the agent. */
export function handleEvent(draft: Draft, call: HookCall): HookResult {
  const { session: id, event } = call;
  if (isSecondCopy(draft, call)) return { briefing: NO_BRIEFING };
  if (call.ticket) redeemTicket(draft, call, call.ticket);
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
      recordPresence(draft, call, { ...INTERRUPTED, failed, endedTurns: withEndedTurn(presence, event.turn) }, true);
      return {};
    }
    case 'idle':
      if (!presence?.subAgents) recordPresence(draft, call, INTERRUPTED);
      return {};
    case 'compact':
      if (draft.session(id)?.told) draft.updateSession(id, { told: undefined });
      return {};
    case 'end':
      if (!draft.session(id) || draft.session(id)?.ended) return {};
      recordPresence(draft, call, { activity: 'waiting', handsOver: event.handsOver || undefined });
      endSession(draft, id);
      return {};
    case 'nothing':
      return {};
  }
}
