import type { Presence } from '../core/model.ts';
import { continueAfterTurn, noteEnd, noteRestart } from '../core/proof/allocation.ts';
import { noteAnswer, noteDialog, noteMessage, noteTurnEnd } from '../core/sessions/attendance.ts';
import { copyBinding, inheritBinding, notePresence, resumeBinding } from '../core/sessions/presence.ts';
import type { Draft } from '../core/state/draft.ts';
import { continuationText } from './continuation.ts';
import type { HookEvent } from './event.ts';
import { type Briefing, tell } from './news.ts';

export interface Call {
  readonly client: string;
  readonly session: string;
  readonly event: Exclude<HookEvent, { kind: 'reply' }>;
  readonly place: Pick<Presence, 'pid' | 'pane' | 'tmux'> & { readonly directory: string };
}

export interface Reaction {
  readonly briefing?: Briefing;
  readonly isBeat?: boolean;
  /** What to send the agent on with, in place of letting it stop. */
  readonly goOn?: string;
}

/** Tools finish many times a minute. While nothing else changes, one write in this long is evidence enough. */
const TOOL_SECONDS = 60;

/** What an event does to the store, and what the agent is told. */
export function react(draft: Draft, { client, session: id, event, place }: Call): Reaction {
  const session = draft.session(id);
  const note = (change: Partial<Presence>, wasAtWork = false) =>
    notePresence(draft, id, client, { ...place, ...change }, wasAtWork);
  const briefing = (isMessage = false) => tell(draft, id, place.directory, isMessage);
  switch (event.kind) {
    case 'start': {
      if (event.continues && event.parent !== undefined) copyBinding(draft, id, event.parent);
      const inherited =
        (event.continues && !event.parent && inheritBinding(draft, id, client, place)) || session?.presence?.inherited;
      resumeBinding(draft, id);
      if (event.restarts) noteRestart(draft, id);
      const opened = { startedAt: event.isHeadless ? undefined : draft.now, unattended: event.isHeadless || undefined };
      // A compaction can come in the middle of a turn.
      note({
        inherited,
        handsOver: undefined,
        ...(event.restarts || event.continues ? opened : {}),
        wasSentOn: event.restarts ? undefined : session?.presence?.wasSentOn,
        ...(session?.ended ? { activity: 'waiting' } : {}),
      });
      draft.updateSession(id, { ended: undefined, told: event.forgets ? undefined : session?.told });
      return event.dropsContext ? {} : { briefing: briefing() };
    }
    case 'prompt': {
      const sender = event.senderOf(session?.presence);
      const isBeat = sender !== 'machine';
      // A machine's prompt can be the very turn that we sent the agent on to.
      const wasSentOn = isBeat ? undefined : session?.presence?.wasSentOn;
      note({ activity: 'working', stoppedMs: undefined, wasSentOn, turnStart: draft.now, unattended: true });
      if (isBeat) {
        noteMessage(draft, id, place.directory, sender === 'unsure');
        draft.set({ clients: { ...draft.notes.clients, [client]: draft.now } });
      }
      return { isBeat, briefing: briefing(isBeat) };
    }
    case 'tool':
      if (session?.presence?.activity !== 'working' || draft.now - session.presence.at >= TOOL_SECONDS)
        // A turn that began with no prompt is a goal's, a stop hook's or a sub-agent's.
        note({ activity: 'working', ...(session?.presence?.activity === 'waiting' ? { unattended: true } : {}) }, true);
      noteAnswer(draft, id, place.directory, event);
      return event.dropsContext || !session?.told ? {} : { briefing: briefing() };
    case 'stop': {
      noteTurnEnd(draft, id, event.wasRetry ?? false);
      const next = continueAfterTurn(draft, id);
      note(
        {
          activity: next ? 'working' : 'waiting',
          stoppedMs: event.clientMs,
          wasSentOn: next ? true : undefined,
          turnStart: next && draft.now,
          scheduled: event.scheduled,
          dialogs: undefined,
          ...(next ? { unattended: true } : {}),
        },
        true,
      );
      return { goOn: next && continuationText(next) };
    }
    case 'permission':
      note({ activity: 'permission' }, true);
      if (event.call !== undefined) noteDialog(draft, id, event.call);
      return {};
    case 'interrupt':
    case 'idle':
      note({ activity: 'waiting', wasSentOn: undefined }, event.kind === 'interrupt');
      return {};
    case 'compact':
      if (session?.told) draft.updateSession(id, { told: undefined });
      return {};
    case 'end':
      if (!session || session.ended) return {};
      noteEnd(draft, id);
      note({ activity: 'waiting', handsOver: event.handsOver || undefined });
      draft.updateSession(id, { ended: true });
      return {};
    case 'nothing':
      return {};
  }
}
