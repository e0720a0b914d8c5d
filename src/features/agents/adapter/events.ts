import { hashOf } from '../../../base/hash.ts';
import type { Adapter, HookEvent, InTurn, Payload, Sender } from './adapter.ts';

// Building blocks for adapters.

export const isPerson = (sender: Sender): boolean => sender === 'person' || sender === 'unsure';

export const contextFor = (hookEventName: string, additionalContext: string): object => ({
  hookSpecificOutput: { hookEventName, additionalContext },
});

export const nothing = (): HookEvent => ({ kind: 'nothing' });

export const textIn = (payload: Payload, field: string): string =>
  typeof payload[field] === 'string' ? payload[field] : '';

export const isSubAgent = (payload: Payload): boolean => textIn(payload, 'agent_id') !== '';

export const callPrint = ({ tool_name, tool_input }: Payload): number =>
  hashOf(JSON.stringify([tool_name, tool_input]).slice(0, 2000));

export function turnOf(payload: Payload): InTurn {
  const [agent, turn] = [textIn(payload, 'agent_id'), textIn(payload, 'turn_id') || textIn(payload, 'prompt_id')];
  return { turn: turn ? hashOf(`${agent} ${turn}`) : undefined, subAgent: agent ? hashOf(agent) : undefined };
}

/** The clients' own helpers have no type. */
export function subAgentEvent(payload: Payload, isRunning: boolean): HookEvent {
  const { turn, subAgent } = turnOf(payload);
  return subAgent === undefined || payload.agent_type === ''
    ? nothing()
    : { kind: 'sub-agent', subAgent, turn, isRunning };
}

export function started(payload: Payload): HookEvent & { kind: 'start' } {
  const source = textIn(payload, 'source');
  return {
    kind: 'start',
    forgets: source !== 'resume',
    restarts: source === 'resume' || source === 'startup',
    continues: source === 'clear' || source === 'fork',
  };
}

/** The events that Claude Code and Codex have in common. */
export const SHARED_EVENTS: Adapter['events'] = {
  SessionEnd: (payload) => ({ kind: 'end', handsOver: ['clear', 'resume'].includes(textIn(payload, 'reason')) }),
  // Both follow a compaction with a SessionStart, which is where the brief is sent again.
  PreCompact: nothing,
  PostCompact: nothing,
  PreToolUse: nothing,
  SubagentStart: (payload) => subAgentEvent(payload, true),
  SubagentStop: (payload) => subAgentEvent(payload, false),
};

export const hasPromptFlag = (args: readonly string[]): boolean =>
  args.some((arg) => /^(-p|--prompt(=.*)?)$/s.test(arg));
