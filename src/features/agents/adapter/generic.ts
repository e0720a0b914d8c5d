import type { Adapter } from './adapter.ts';

/** The payload that any client can send: see docs/reference/agents.md. */
export const generic: Adapter = {
  sessionVar: 'TODO_AGENT_SESSION',
  normalize: ({ event, session, ...rest }) => ({ ...rest, hook_event_name: event, session_id: session }),
  withContext: (context) => ({ context }),
  resumeWith: null,
  newsSafeAt: 'reported',
  events: {
    start: ({ unattended }) => ({
      kind: 'start',
      forgets: true,
      restarts: true,
      continues: false,
      isHeadless: unattended === true,
    }),
    prompt: ({ unattended }) => ({ kind: 'prompt', senderOf: () => (unattended === true ? 'machine' : 'person') }),
    // A client need not wait for this hook, so it cannot carry news.
    tool: () => ({ kind: 'tool', dropsContext: true }),
    permission: () => ({ kind: 'permission' }),
    stop: () => ({ kind: 'stop' }),
    end: () => ({ kind: 'end', handsOver: false }),
  },
};
