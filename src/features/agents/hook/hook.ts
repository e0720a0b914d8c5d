import type { Context } from '../../../app/context.ts';
import { readStore, sessionOf } from '../../../app/context.ts';
import { gitRoot } from '../../../app/project.ts';
import { branchOfWorkTree, mainRepositoryOf, projectIn } from '../../../app/repository.ts';
import { BEAT_WRITE, transact } from '../../../app/transact.ts';
import { BadInput, Refusal } from '../../../base/errors/refusal.ts';
import { hashOf } from '../../../base/hash.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { ancestorNamed, argumentsOf, processSpace } from '../../../base/system/processes.ts';
import { joined } from '../../../base/text/text.ts';
import { withHint } from '../../../format/remedy.ts';
import { requiredText } from '../../../model/records/limits.ts';
import { type HookRun, projectOf } from '../../../model/records/session.ts';
import { Draft } from '../../../model/state/draft.ts';
import { keepBeat } from '../../../store/pending.ts';
import type { Adapter, Payload } from '../adapter/adapter.ts';
import { contextFor, isPerson, isSubAgent, textIn } from '../adapter/events.ts';
import { generic } from '../adapter/generic.ts';
import { HOOK_ADAPTERS, USAGE_READERS } from '../clients/index.ts';
import { hubBrief } from '../hub/brief.ts';
import { readTicket, removeTicket, TICKET_VAR } from '../launch/ticket.ts';
import { briefOf } from './brief.ts';
import { type HookCall, type HookResult, handleEvent } from './handle-event.ts';
import { logHookError } from './log.ts';
import { meterOf } from './meter.ts';
import { NO_BRIEFING } from './news.ts';
import { parsePayload } from './payload.ts';

/** How long to wait for the lock. With Node's start-up and the work itself, a prompt is delayed by under a second. */
const HOOK_WRITE = { ...BEAT_WRITE, waitMs: 600 };

const lookUp = <T>(table: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

function logError(context: Context, client: string, error: unknown): void {
  const message = error instanceof Refusal ? withHint(error) : String(error);
  logHookError(context.store, { at: context.now(), client, message });
}

const badCall = (cause: string) => new BadInput('bad-hook', cause, 'Install the hooks again with: todo setup CLIENT');

/** The client's process, and what its arguments say of how it was started. */
function processOf(context: Context, name: string, adapter: Adapter, knownPid?: string) {
  const fromEnv = Number(knownPid);
  const { pid = 0, args = [] } =
    fromEnv > 0
      ? { pid: fromEnv, args: adapter.parentIn && argumentsOf(fromEnv) }
      : (ancestorNamed(context.pid, name) ?? {});
  const found = Number.isInteger(pid) && pid > 0 && context.isAlive(pid) ? { pid, space: processSpace() } : undefined;
  return { found, isHeadless: adapter.isHeadless?.(args), parent: adapter.parentIn?.(args) };
}

function deliveryOf(context: Context, payload: Payload): HookRun {
  const fixed = context.now() * 1000;
  const { started = fixed, now = fixed } = (context.env.TODO_NOW ? undefined : context.milliseconds?.()) ?? {};
  const print = hashOf(textIn(payload, 'hook_event_name') + textIn(payload, 'prompt').slice(0, 200));
  return { print, sentMs: started, doneMs: now };
}

function locationOf({ env, cwd }: Context, adapter: Adapter, payload: Payload): HookCall['location'] {
  const transcript = textIn(payload, 'transcript_path').slice(0, 4096);
  const here = textIn(payload, 'cwd').slice(0, 4096) || cwd;
  const project = adapter.projectVar && env[adapter.projectVar];
  const root = gitRoot(here);
  const repository = root && mainRepositoryOf(root);
  return {
    // The agent's `cd` changes `cwd`, but a subdirectory is still the same project.
    directory: root ?? (project && here.startsWith(`${project}/`) ? project : here),
    repository,
    branch: repository && branchOfWorkTree(root),
    ...(transcript && !isSubAgent(payload) ? { transcript } : {}),
    pid: (adapter.pidVar && env[adapter.pidVar]) || undefined,
    pane: env.TMUX_PANE || undefined,
    tmux: env.TMUX?.split(',')[0] || undefined,
  };
}

/**
 * Most tool events change nothing, so they are first tried on a copy, without the lock. If a write fails, the result of
 * such a trial is sent anyway: telling the agent twice is better than not at all.
 */
function commitCall(context: Context, call: HookCall): HookResult {
  const trial = () =>
    readStore(context, (state, now) => {
      const draft = new Draft(state, now, call.session);
      return { ...handleEvent(draft, call), changed: draft.changed };
    });
  try {
    const tried = call.event.kind === 'tool' || call.event.kind === 'permission' ? trial() : undefined;
    if (tried && !tried.changed) return { approves: tried.approves };
    const result = transact({ ...context, session: call.session }, (draft) => handleEvent(draft, call), HOOK_WRITE);
    if (call.ticket) removeTicket(context, call.ticket);
    return result;
  } catch (error) {
    logError(context, call.client, error);
    let result: HookResult = { isBeat: call.event.kind === 'prompt' && isPerson(call.event.senderOf(undefined)) };
    bestEffort(() => {
      result = trial();
    });
    const wasCommitted = error instanceof Refusal && error.code === 'not-flushed';
    const keep = () => {
      keepBeat(context.store, call.session, context.now(), projectOf(call.location));
      return true;
    };
    if (result.isBeat && !wasCommitted && !bestEffort(keep)) {
      // The log may be on the same full disk, so tell the agent too.
      const lost = `todo: this message was not counted as time. ${(error as Error).message} Tell the person.`;
      const { briefing = NO_BRIEFING } = result;
      result = { ...result, briefing: { ...briefing, text: joined('\n', lost, briefing.text) } };
    }
    // Never grant a turn that was not recorded, or continuation would have no limit.
    return { ...result, continuation: undefined };
  }
}

const withContext = (adapter: Adapter, name: string, text: string) =>
  text ? (adapter.withContext?.(text) ?? contextFor(name, text)) : undefined;

/** The brief for a start that has no session id. Nothing can be recorded, but the brief is still useful. */
function briefWithoutSession(context: Context, directory: string): string {
  const brief = bestEffort(() =>
    readStore(context, (state, now) => briefOf(state, sessionOf(context, state), projectIn(directory), now)),
  );
  return joined('\n\n', brief, hubBrief(context, directory));
}

function answerPayload(context: Context, hook: string, given: Payload): object | undefined {
  const adapter = lookUp(HOOK_ADAPTERS, hook);
  if (!adapter) throw badCall(`"${hook}" is not one of ${Object.keys(HOOK_ADAPTERS).join(', ')}.`);
  const payload = adapter.normalize?.(given, context.env) ?? given;
  const name = textIn(payload, 'hook_event_name');
  const client = (hook === 'generic' && /^[a-z][\w-]{0,19}$/i.exec(textIn(payload, 'client'))?.[0]) || hook;
  const reader = lookUp(USAGE_READERS, client);
  if (name === 'usage' && reader?.keep)
    return void reader.keep(context.store, requiredText('session', textIn(payload, 'session_id')), payload);
  const event = lookUp(adapter.events, name)?.(payload, context.env);
  if (!event) throw badCall(`The event "${name.slice(0, 40)}" is not known.`);
  if (event.kind === 'reply') return event.output;
  if (event.kind === 'nothing') return undefined;
  const location = locationOf(context, adapter, payload);
  const isBriefDue = event.kind === 'start' && !event.dropsContext;
  if (!textIn(payload, 'session_id').trim()) {
    logError(context, hook, badCall(`The ${name} payload has no ${adapter === generic ? 'session' : 'session_id'}.`));
    return withContext(adapter, name, isBriefDue ? briefWithoutSession(context, location.directory) : '');
  }
  const launch = event.kind === 'start' ? processOf(context, client, adapter, location.pid) : undefined;
  // The prompt is a second chance, in case the start found the store busy.
  const ticket = launch || event.kind === 'prompt' ? readTicket(context, context.env[TICKET_VAR]) : undefined;
  const session = requiredText('session', textIn(payload, 'session_id'));
  const { briefing, continuation, approves } = commitCall(context, {
    client,
    adapter,
    session,
    meter: reader && meterOf(context.store, reader, session, location.transcript),
    event:
      event.kind === 'start'
        ? { ...event, isHeadless: event.isHeadless || launch?.isHeadless, parent: event.parent ?? launch?.parent }
        : event,
    ticket: ticket?.client === client ? ticket : undefined,
    location: launch ? { ...location, clientProcess: launch.found } : location,
    delivery: deliveryOf(context, payload),
    isProjectHook: context.env.TODO_HOOK === 'project',
  });
  if (approves) return adapter.approval;
  if (continuation) return adapter.resumeWith?.(continuation) ?? { decision: 'block', reason: continuation };
  // The hub comes from the repository, so send it even if the store has nothing to say or cannot be read.
  const hub = (briefing?.hasHub ?? isBriefDue) && hubBrief(context, location.directory);
  return withContext(adapter, name, joined('\n\n', briefing?.text, hub));
}

/** Acts on one payload and returns what to print, if anything. It never throws: failures go to the log. */
export function runHook(context: Context, words: readonly string[], input: Buffer): object | undefined {
  const client = words.find((word) => lookUp(HOOK_ADAPTERS, word)) ?? words[0] ?? '';
  try {
    const extra = words.filter((word) => word !== client);
    if (extra.length > 0) logError(context, client, badCall(`Unknown argument: ${extra.join(' ')}.`));
    return answerPayload(context, client, parsePayload(input));
  } catch (error) {
    logError(context, client, error);
    return undefined;
  }
}
