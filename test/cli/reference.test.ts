import type { Command } from 'commander';
import { expect, test } from 'vitest';
import type { Cli } from '../../src/cli/command.ts';
import { commandsWith, Declaration } from '../../src/cli/declare.ts';
import type { Program } from '../../src/cli/run.ts';
import { todoProgram } from '../../src/cli/todo.ts';
import { allCommands } from '../../src/features/index.ts';
import { syncProgram } from '../../src/features/trackers/commands/sync.ts';
import { Sandbox } from '../support/sandbox.ts';

const REGENERATE = 'npm run generate';

const INTRODUCTION = `# Commands

Every command also takes \`--json\`, \`--session <id>\` and \`--help\`, which has examples. \`ls\` may be written \`list\`.
[Conventions](conventions.md) covers ids, times, settings and exit codes, and [JSON](json.md) the answers. The other two
programs are [\`todo-tui\`](dashboard.md#options) and [\`todo-run\`](proof.md#todo-run).

<!-- Written from the declarations of the commands by: ${REGENERATE} -->`;

function commandTable({ name, groups }: Program) {
  const program = new Declaration(name);
  // Only a command's action uses the Cli, and none is run here.
  for (const group of groups) group(program, {} as Cli);
  return program;
}

const childrenOf = (command: Command) =>
  command
    .createHelp()
    .visibleCommands(command)
    .filter((each) => each.name() !== 'help');

function leavesOf(command: Command): Command[] {
  const children = childrenOf(command);
  return children.length > 0 ? children.flatMap(leavesOf) : [command];
}

const pathOf = (command: Command): string =>
  [command.parent && pathOf(command.parent), command.name()].join(' ').trim();

/** A subcommand is listed with its parent, unless it has a heading of its own. */
const headingOf = (command: Command | null): string =>
  command ? command.helpGroup().replace(/:$/, '') || headingOf(command.parent) : '';

/** An option that an earlier command has explained in the same words is only named. */
function entryOf(command: Command, explained: Set<string>): string {
  const choices = command.registeredArguments.flatMap(({ argChoices }) => argChoices ?? []);
  const usage = `${pathOf(command)} ${command.usage().replace('[options]', '').trim()}`.trim();
  const lines = [`- **\`${usage}\`**: ${command.description()}${choices.length > 0 ? ` (${choices.join(', ')})` : ''}`];
  const repeated: string[] = [];
  for (const { flags, long, mandatory, description } of command.options.filter(({ hidden }) => !hidden)) {
    const need = mandatory ? ' (required)' : '';
    const line = `  - \`${flags}\`${need}: ${description}`;
    if (explained.has(line)) repeated.push(`\`${long}\`${need}`);
    else lines.push(line);
    explained.add(line);
  }
  return [...lines, ...(repeated.length > 0 ? [`  - ${repeated.join(', ')}: as above`] : [])].join('\n');
}

function commandsPage(): string {
  const explained = new Set<string>();
  const section = (heading: string, commands: Command[]) =>
    `## ${heading}\n\n${commands.map((each) => entryOf(each, explained)).join('\n')}`;
  const todo = commandTable(todoProgram(allCommands()));
  const jobs = [...new Set(childrenOf(todo).map(headingOf))].map((heading) =>
    section(
      heading,
      leavesOf(todo).filter((leaf) => headingOf(leaf) === heading),
    ),
  );
  const sync = commandTable(syncProgram(async () => ''));
  return `${[INTRODUCTION, ...jobs, section('Sync (optional)', leavesOf(sync))].join('\n\n')}\n`;
}

test(`the commands page is the command table; regenerate it with: ${REGENERATE}`, async () => {
  await expect(commandsPage()).toMatchFileSnapshot('../../docs/reference/commands.md');
});

test(`the agents' permissions follow from the declarations; regenerate them with: ${REGENERATE}`, async () => {
  const todo = commandTable(todoProgram(allCommands()));
  const list = (name, access) =>
    `export const ${name}: readonly string[] = [\n${commandsWith(access, todo)
      .map((line) => `  '${line}',\n`)
      .join('')}];\n`;
  const text = [
    `// Written from each command's \`forAgents\` by: ${REGENERATE}\n// It is a file of its own, so that a hook can read it without loading the commands.\n`,
    list('ALLOWED_COMMANDS', 'allow'),
    list('ASKED_COMMANDS', 'ask'),
  ].join('\n');
  await expect(text).toMatchFileSnapshot('../../src/features/agents/permissions.generated.ts');
});

test('the help gives each command one line, under the heading of its job', async () => {
  const help = await new Sandbox().ok('--help');
  expect(help.match(/^\S.*:$/gm)).toEqual([
    'Options:',
    'Tasks and time:',
    'Agents:',
    'Data and settings:',
    'Billing (optional):',
    'Proof and handoff (optional):',
    'Examples:',
  ]);
  expect(help.match(/^ {3,}\S.*/gm), 'give a command whose line wraps a shorter .summary()').toBeNull();
});
