import type { Adapter } from './events.ts';

/** The payload that any client can send: see docs/reference/agents.md. */
export const generic: Adapter = {
  renamed: ({ event, session, ...rest }) => ({ ...rest, hook_event_name: event, session_id: session }),
  withContext: (context) => ({ context }),
  sendingOn: null,
  keepsNewsAfter: 'reported',
  events: {
    start: ({ unattended }) => ({
      kind: 'start',
      forgets: true,
      restarts: true,
      continues: false,
      isHeadless: unattended === true,
    }),
    prompt: ({ unattended }) => ({ kind: 'prompt', senderOf: () => (unattended === true ? 'machine' : 'person') }),
    // Its answer need not be waited for, so it has none.
    tool: () => ({ kind: 'tool', dropsContext: true }),
    permission: () => ({ kind: 'permission' }),
    stop: () => ({ kind: 'stop' }),
    end: () => ({ kind: 'end', handsOver: false }),
  },
};
