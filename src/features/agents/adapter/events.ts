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

export const callHash = ({ tool_name, tool_input }: Payload): number =>
  hashOf(JSON.stringify([tool_name, tool_input]).slice(0, 2000));

export function turnOf(payload: Payload): InTurn {
  const [agent, turn] = [textIn(payload, 'agent_id'), textIn(payload, 'turn_id') || textIn(payload, 'prompt_id')];
  return { turn: turn ? hashOf(`${agent} ${turn}`) : undefined, subAgent: agent ? hashOf(agent) : undefined };
}

/** Ignores a client's internal agents, which have an empty type. */
export function subAgentEvent(payload: Payload, isRunning: boolean): HookEvent {
  const { turn, subAgent } = turnOf(payload);
  return subAgent === undefined || payload.agent_type === ''
    ? nothing()
    : { kind: 'sub-agent', subAgent, turn, isRunning };
}

export function startEvent(payload: Payload): HookEvent & { kind: 'start' } {
  const source = textIn(payload, 'source');
  return {
    kind: 'start',
    forgets: source !== 'resume',
    restarts: source === 'resume' || source === 'startup',
    continues: source === 'clear' || source === 'fork',
  };
}

/** The events of clients that follow Claude Code's hook protocol. */
export const COMMON_EVENTS: Adapter['events'] = {
  SessionEnd: (payload) => ({ kind: 'end', handsOver: ['clear', 'resume'].includes(textIn(payload, 'reason')) }),
  // A SessionStart follows each compaction, and the brief is sent again then.
  PreCompact: nothing,
  PostCompact: nothing,
  PreToolUse: nothing,
  SubagentStart: (payload) => subAgentEvent(payload, true),
  SubagentStop: (payload) => subAgentEvent(payload, false),
};

export const hasPromptFlag = (args: readonly string[]): boolean =>
  args.some((arg) => /^(-p|--prompt(=.*)?)$/s.test(arg));
