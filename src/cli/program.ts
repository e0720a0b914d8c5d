import { examples, type Group } from './command.ts';
import type { Program } from './run.ts';

/** Proof is optional, so its commands stand apart in every list. */
export const PROOF_HEADING = 'Proof and handoff (optional):';

export const todoProgram = (groups: readonly Group[]): Program => ({
  name: 'todo',
  description: 'Tasks and time for people who work with coding agents. The dashboard is todo-tui.',
  examples: examples(
    'todo task current                  where this session stands',
    'todo task add "Fix login" --bind   add a task and start its clock',
    'todo item add "Write the test"     add to its checklist',
    'todo task pause                    stop the clock',
    'todo report week                   where the time went',
  ),
  groups,
});
