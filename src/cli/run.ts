import { CommanderError } from 'commander';
import type { Host } from '../app/context.ts';
import { BadInput } from '../base/errors/refusal.ts';
import { nearestOption } from '../base/text/nearest.ts';
import { VERSION } from '../base/version.ts';
import { answer } from './answer.ts';
import type { Group, Io } from './command.ts';
import { Declaration } from './declare.ts';

export interface Program {
  readonly name: string;
  readonly description: string;
  readonly examples: readonly string[];
  readonly groups: readonly Group[];
}

/** A command's options, followed by those of its parents. */
function optionsOf(command: Declaration): string[] {
  const own = command
    .createHelp()
    .visibleOptions(command)
    .flatMap(({ long }) => long ?? []);
  return command.parent ? [...own, ...optionsOf(command.parent)] : own;
}

/** Commander says what is wrong and perhaps what was meant; this adds where to look. */
function usageError(error: CommanderError, command: Declaration): BadInput {
  const negative = /^error: unknown option '(-\d[^']*)'/.exec(error.message)?.[1];
  if (negative)
    return new BadInput(
      'bad-duration',
      `"${negative}" is negative.`,
      'An amount looks like 45m. Text that starts with a dash goes after --.',
    );
  const [cause = '', ...guess] = error.message.replace(/^error: /, '').split('\n');
  const unknown = /^unknown option '(.*)'$/.exec(cause)?.[1] ?? '';
  const remedies: Record<string, string> = {
    'commander.excessArguments': 'Put text with spaces in quotes.',
    'commander.unknownOption':
      nearestOption(unknown, optionsOf(command)) ?? 'Text that starts with a dash goes after --.',
  };
  const lead = guess.length > 0 ? guess.join(' ').replace(/^\(|\)$/g, '') : remedies[error.code];
  const hint = `${lead ? `${lead} ` : ''}See: ${command.path} --help`;
  return new BadInput('usage', `${cause.charAt(0).toUpperCase()}${cause.slice(1).replace(/\.$/, '')}.`, hint);
}

function exitThroughErrors(command: Declaration): void {
  command.exitOverride((error) => {
    throw error.exitCode === 0 || error.code === 'commander.help' ? error : usageError(error, command);
  });
  command.commands.forEach(exitThroughErrors);
}

/** Runs one command line and returns its exit code. */
export async function run(definition: Program, args: readonly string[], host: Host, io: Io): Promise<number> {
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const json = options.includes('--json');
  const program = new Declaration(definition.name)
    .description(definition.description)
    .version(VERSION)
    .option('--json', 'answer in JSON')
    .option('--session <id>', 'act as this session')
    .configureOutput({ writeOut: io.out, writeErr: io.err, outputError: () => {} })
    .examples(...definition.examples);

  let isForced = false;
  program.hook('preAction', (_, command) => {
    isForced = command.opts().force === true;
  });
  const session = () => program.opts<{ session?: string }>().session;
  return answer({ json, session, isForced: () => isForced }, host, io, async (cli) => {
    for (const group of definition.groups) group(program, cli);
    exitThroughErrors(program);
    try {
      await program.parseAsync(args, { from: 'user' });
    } catch (error) {
      if (!(error instanceof CommanderError)) throw error;
      if (error.exitCode !== 0) throw new BadInput('usage', 'A command is needed.', 'Pick one of those listed.');
    }
  });
}
