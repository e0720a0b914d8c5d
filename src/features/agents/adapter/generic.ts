import { isMachinePrompt } from '../model/prompts.ts';
import type { Adapter } from './adapter.ts';
import { textIn } from './events.ts';

/** The payload that any client can send: see docs/reference/agents.md. */
export const generic: Adapter = {
  sessionVar: 'TODO_AGENT_SESSION',
  normalize: ({ event, session, ...rest }) => ({ ...rest, hook_event_name: event, session_id: session }),
  withContext: (context) => ({ context }),
  resumeWith: (text) => ({ continue: text }),
  newsSafeAt: 'reported',
  events: {
    start: ({ unattended }) => ({
      kind: 'start',
      forgets: true,
      restarts: true,
      continues: false,
      isHeadless: unattended === true,
    }),
    prompt: (payload) => ({
      kind: 'prompt',
      senderOf: () =>
        payload.unattended === true || isMachinePrompt(textIn(payload, 'prompt')) ? 'machine' : 'person',
    }),
    // A client need not wait for this hook, so it cannot carry news.
    tool: () => ({ kind: 'tool', dropsContext: true }),
    permission: () => ({ kind: 'permission', isQuestion: false }),
    question: () => ({ kind: 'permission', isQuestion: true }),
    stop: ({ canContinue }) => ({ kind: 'stop', isFinal: canContinue !== true }),
    failure: () => ({ kind: 'failure' }),
    end: () => ({ kind: 'end', handsOver: false }),
  },
};
