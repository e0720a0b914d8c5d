import { type Adapter, isSubAgent, SHARED_EVENTS } from './event.ts';

export const codex: Adapter = {
  events: {
    ...SHARED_EVENTS,
    // This also fires for the prompt that an agent gives a sub-agent.
    UserPromptSubmit: (payload) =>
      isSubAgent(payload) ? { kind: 'nothing' } : { kind: 'prompt', isTyped: () => true },
    Interrupt: () => ({ kind: 'interrupt' }),
  },
};
