import type { Group } from './command.ts';
import { SPAN_NAMES } from './days.ts';
import { type Declaration, HELP_HEADINGS } from './declare.ts';
import type { Program } from './run.ts';
import { openTaskIds } from './view.ts';

/** Sorts the commands under their headings, and lists only their names, because an agent pays for every line. */
const layOutHelp: Group = (program) => {
  const order = Object.values(HELP_HEADINGS);
  const commands = program.commands as Declaration[];
  for (const command of commands) command.helpGroup(command.helpGroup() || HELP_HEADINGS.tasks);
  commands.sort((a, b) => order.indexOf(a.helpGroup()) - order.indexOf(b.helpGroup()));
  program
    .commandsGroup(HELP_HEADINGS.data)
    .helpCommand(true)
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .completes({ id: openTaskIds, task: openTaskIds, parent: openTaskIds, range: () => SPAN_NAMES });
};

export const todoProgram = (groups: readonly Group[]): Program => ({
  name: 'todo',
  description: 'Tasks and time for people who work with coding agents. The dashboard is todo-tui.',
  examples: [
    'todo task current                  where this session stands',
    'todo task add "Fix login" --bind   add a task and start its clock',
    'todo item add "Write the test"     add to its checklist',
    'todo task pause                    stop the clock',
    'todo report week                   where the time went',
  ],
  groups: [...groups, layOutHelp],
});
