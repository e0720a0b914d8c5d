import { Argument } from 'commander';
import type { Group } from '../../../cli/command.ts';
import { HELP_HEADINGS } from '../../../cli/declare.ts';
import { CLIENTS, type Client } from '../clients/index.ts';
import type { FileChange, SetupOptions } from '../setup/setup.ts';
import { shortPath } from '../short-path.ts';

const DONE: Record<FileChange['action'], string> = {
  create: 'Created',
  change: 'Changed',
  link: 'Linked',
  delete: 'Deleted',
};

export const setupGroup: Group = (program, cli) => {
  program
    .command('setup')
    .helpGroup(HELP_HEADINGS.agents)
    .summary('connect an agent client or your shell')
    .description('connect an agent client or your shell, so that time tracks itself')
    .addArgument(new Argument('<client>', 'what to connect').choices([...CLIENTS, 'shell']))
    .option('--project', "write this repository's committed settings instead of your own")
    .option('--dry-run', 'show the changes and make none')
    .option('--remove', 'take out everything that setup put in')
    .option('--kit', 'add one rules file for every client, starter rules and three sub-agents')
    .examples('todo setup claude', 'todo setup codex --dry-run', 'todo setup gemini --remove')
    .action(async (target: Client | 'shell', options: SetupOptions) => {
      const { setup } = await import('../setup/setup.ts');
      const { changes, notes } = setup(cli.context, target, options);
      const describe = ({ file, action, topics, lines = [] }: FileChange) => [
        `${options.dryRun ? `Would ${action}` : DONE[action]} ${shortPath(cli.context, file)}: ${topics.join(', ')}`,
        ...lines.map((line) => `  ${line}`),
      ];
      const nothing = options.remove ? 'There is nothing to remove.' : 'Already set up; nothing to change.';
      cli.reply({
        json: () => ({ dryRun: options.dryRun === true, changes, notes }),
        lines: () => [...(changes.length > 0 ? changes.flatMap(describe) : [nothing]), ...notes],
      });
    });
};
