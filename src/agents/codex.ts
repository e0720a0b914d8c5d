import { isContinuation } from './continuation.ts';
import { type Adapter, isSubAgent, SHARED_EVENTS, textIn } from './event.ts';

export const codex: Adapter = {
  events: {
    ...SHARED_EVENTS,
    // This also fires for the prompt that an agent gives a sub-agent.
    UserPromptSubmit: (payload) =>
      isSubAgent(payload)
        ? { kind: 'nothing' }
        : { kind: 'prompt', isTyped: () => !isContinuation(textIn(payload, 'prompt')) },
    Interrupt: () => ({ kind: 'interrupt' }),
  },
};
