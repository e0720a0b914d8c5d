import type { Context } from '../app/context.ts';
import { readStore } from '../app/context.ts';
import { gitRoot } from '../app/project.ts';
import { BEAT_WRITE, transact } from '../app/transact.ts';
import { requiredText } from '../core/limits.ts';
import { BadInput, Refusal } from '../core/refusal.ts';
import { Draft } from '../core/state/draft.ts';
import { withHint } from '../format/remedy.ts';
import { joined } from '../format/text.ts';
import { bestEffort } from '../platform/errors.ts';
import { keepBeat } from '../storage/pending.ts';
import { ADAPTERS, CLIENTS, isClient } from './clients.ts';
import { type Adapter, type Payload, textIn } from './event.ts';
import { logHookError } from './hook-log.ts';
import { hubBrief } from './hub/brief.ts';
import { parsePayload } from './payload.ts';
import { type Call, type Reaction, react } from './react.ts';

/** With Node's start and the rest of the work, a prompt is held for less than a second. */
const HOOK = { ...BEAT_WRITE, patienceMs: 600 };

const own = <T>(table: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

function complain(context: Context, client: string, error: unknown): void {
  const message = error instanceof Refusal ? withHint(error) : String(error);
  logHookError(context.store, { at: context.now(), client, message });
}

const badCall = (cause: string) => new BadInput('bad-hook', cause, 'Install the hooks again with: todo setup CLIENT');

function placeOf({ env, cwd }: Context, adapter: Adapter, payload: Payload): Call['place'] {
  const here = textIn(payload, 'cwd').slice(0, 4096) || cwd;
  const project = env.CLAUDE_PROJECT_DIR;
  return {
    // The agent's own `cd` moves `cwd`, and does not make it another project.
    directory: gitRoot(here) ?? (project && here.startsWith(`${project}/`) ? project : here),
    pid: adapter.pid?.(env),
    pane: env.TMUX_PANE || undefined,
    tmux: env.TMUX?.split(',')[0] || undefined,
  };
}

/**
 * Most tool events change nothing, so each is first tried on a copy, without the lock. That trial is also what
 * is sent when the write fails: an agent told something twice is better off than one never told.
 */
function commitCall(context: Context, call: Call): Reaction {
  const trial = () =>
    readStore(context, (state, now) => {
      const draft = new Draft(state, now, call.session);
      return { ...react(draft, call), changed: draft.changed };
    });
  try {
    if (call.event.kind === 'tool' && !trial().changed) return {};
    return transact({ ...context, session: call.session }, (draft) => react(draft, call), HOOK);
  } catch (error) {
    complain(context, call.client, error);
    let reaction: Reaction = { isBeat: call.event.kind === 'prompt' && call.event.senderOf(undefined) !== 'machine' };
    bestEffort(() => {
      reaction = trial();
    });
    const wasCommitted = error instanceof Refusal && error.code === 'not-flushed';
    if (reaction.isBeat && !wasCommitted)
      bestEffort(() => keepBeat(context.store, call.session, context.now(), call.place.directory));
    // A turn that could not be counted is not given: that is what keeps continuation bounded.
    return { ...reaction, goOn: undefined };
  }
}

function answerPayload(context: Context, client: string, payload: Payload): object | undefined {
  const adapter = own<Adapter>(ADAPTERS, client);
  if (!adapter) throw badCall(`"${client}" is not one of ${CLIENTS.join(', ')}.`);
  const name = textIn(payload, 'hook_event_name');
  const event = own(adapter.events, name)?.(payload, context.env);
  if (!event) throw badCall(`The event "${name.slice(0, 40)}" is not known.`);
  if (event.kind === 'reply') return event.output;
  if (event.kind === 'nothing') return undefined;
  if (!textIn(payload, 'session_id').trim()) throw badCall(`The ${name} payload has no session_id.`);
  const session = requiredText('session', textIn(payload, 'session_id'));
  const place = placeOf(context, adapter, payload);
  const { briefing, goOn } = commitCall(context, { client, session, event, place });
  if (goOn) return { decision: 'block', reason: goOn };
  // The hub is the repository's, so it is sent even when the store has nothing to say or cannot be read.
  const isBrief = briefing?.isBrief ?? (event.kind === 'start' && !event.dropsContext);
  const additionalContext = joined('\n\n', briefing?.text, isBrief && hubBrief(context, place.directory));
  return additionalContext ? { hookSpecificOutput: { hookEventName: name, additionalContext } } : undefined;
}

/** Acts on one payload and returns what to print, if anything. It never throws: failures go to the log. */
export function runHook(context: Context, words: readonly string[], input: Buffer): object | undefined {
  const client = words.find(isClient) ?? words[0] ?? '';
  try {
    const extra = words.filter((word) => word !== client);
    if (extra.length > 0) complain(context, client, badCall(`Unknown argument: ${extra.join(' ')}.`));
    return answerPayload(context, client, parsePayload(input));
  } catch (error) {
    complain(context, client, error);
    return undefined;
  }
}
