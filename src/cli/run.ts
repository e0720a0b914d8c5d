import { Command, CommanderError } from 'commander';
import { type Context, createContext, type Host } from '../app/context.ts';
import { VERSION } from '../app/version.ts';
import { BadInput, NeedsAnswer, Refusal } from '../core/refusal.ts';
import { formatStretch, isoRange } from '../format/date.ts';
import { safeJson, safeText } from '../format/text.ts';
import { Cli, type Group, type Io, type Reply } from './command.ts';

export interface Program {
  readonly name: string;
  readonly description: string;
  readonly examples: string;
  readonly groups: readonly Group[];
}

const asText = (lines: readonly string[]) => lines.map((line) => `${safeText(line)}\n`).join('');

function pathOf(command: Command): string {
  return command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();
}

/** Commander says what is wrong and perhaps what was meant; this adds where to look. */
function usageError(error: CommanderError, command: Command): BadInput {
  const [cause = '', ...guess] = error.message.replace(/^error: /, '').split('\n');
  const remedies: Record<string, string> = {
    'commander.excessArguments': 'Put text with spaces in quotes.',
    'commander.unknownOption': 'Text that starts with a dash goes after --.',
  };
  const lead = guess.length > 0 ? guess.join(' ').replace(/^\(|\)$/g, '') : remedies[error.code];
  const hint = `${lead ? `${lead} ` : ''}See: ${pathOf(command)} --help`;
  return new BadInput('usage', `${cause.charAt(0).toUpperCase()}${cause.slice(1).replace(/\.$/, '')}.`, hint);
}

function exitThroughErrors(command: Command): void {
  command.exitOverride((error) => {
    throw error.exitCode === 0 || error.code === 'commander.help' ? error : usageError(error, command);
  });
  command.commands.forEach(exitThroughErrors);
}

function report(error: unknown, io: Io, json: boolean, now: () => number): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  if (error instanceof CommanderError)
    return report(new BadInput('usage', 'A command is needed.', 'Pick one of those listed.'), io, json, now);
  const refusal =
    error instanceof Refusal
      ? error
      : new Refusal('internal', `Unexpected failure: ${error}`, 'This is a bug in todo-tui; please report it.');
  const gap = refusal instanceof NeedsAnswer ? refusal.gap : undefined;
  const message = gap
    ? `${refusal.message} The gap is ${formatStretch(gap, now())}; nothing was changed.`
    : refusal.message;
  io.err(asText([message, refusal.hint]));
  if (json)
    io.out(`${safeJson({ error: { code: refusal.code, message, hint: refusal.hint, gap: gap && isoRange(gap) } })}\n`);
  return gap ? 3 : refusal instanceof BadInput ? 2 : 1;
}

/** Runs one command line and returns its exit code. */
export async function run(definition: Program, args: readonly string[], host: Host, io: Io): Promise<number> {
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const json = options.includes('--json');
  const program = new Command(definition.name)
    .description(definition.description)
    .version(VERSION)
    .option('--json', 'answer in JSON')
    .option('--session <id>', 'act as this session')
    .configureOutput({ writeOut: io.out, writeErr: io.err, outputError: () => {} })
    .addHelpText('after', definition.examples);

  let exitCode = 0;
  let context: Context | undefined;
  const makeContext = () => (context ??= createContext(host, program.opts<{ session?: string }>().session));
  const render = (reply: Reply) => {
    const text = json ? `${safeJson(reply.json())}\n` : (reply.raw?.() ?? asText(reply.lines()));
    return () => {
      if (reply.warnings?.length) io.err(asText(reply.warnings));
      io.out(text);
      exitCode = reply.exitCode ?? 0;
    };
  };
  try {
    const cli = new Cli(makeContext, render, io);
    for (const group of definition.groups) group(program, cli);
    exitThroughErrors(program);
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    return report(error, io, json, () => makeContext().now());
  }
}
