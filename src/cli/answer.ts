import { type Context, createContext, type Host } from '../app/context.ts';
import { formatStretch, isoRange } from '../base/dates/format.ts';
import { BadInput, NeedsAnswer, Refusal } from '../base/errors/refusal.ts';
import { bestEffort } from '../base/system/errors.ts';
import { systemFault } from '../base/system/system-error.ts';
import { toAscii, wantsAscii } from '../base/text/ascii.ts';
import { safeJson, safeText } from '../base/text/text.ts';
import { hintOf } from '../format/remedy.ts';
import { Cli, type Io, type Reply } from './command.ts';

/** The options that every command takes. */
export interface Globals {
  readonly json: boolean;
  session(): string | undefined;
  isForced?(): boolean;
}

function asText(lines: readonly string[], { env }: Host): string {
  const text = lines.length > 0 ? `${lines.map(safeText).join('\n')}\n` : '';
  return wantsAscii(env) ? toAscii(text) : text;
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const fault = systemFault(error);
  if (fault?.code === 'ENOSPC' || fault?.code === 'EDQUOT')
    return new Refusal(
      'file-io',
      `Cannot write ${fault.file ?? 'a file'}: the disk is full.`,
      'Free some space and try again.',
    );
  return fault?.file
    ? new Refusal('file-io', `Cannot use ${fault.file}: ${fault.cause}.`, 'Check that path and try again.')
    : new Refusal('internal', `Unexpected failure: ${error}`, 'This is a bug in todo-tui; please report it.');
}

function report(error: unknown, host: Host, io: Io, json: boolean, now: () => number): number {
  const refusal = refusalOf(error);
  const gap = refusal instanceof NeedsAnswer ? refusal.gap : undefined;
  const message = gap
    ? `${refusal.message} The gap is ${formatStretch(gap, now())}; nothing was changed.`
    : refusal.message;
  const hint = hintOf(refusal);
  io.err(asText([message, hint], host));
  const failure = { code: refusal.code, message, hint, gap: gap && isoRange(gap) };
  // Stdout itself may be what failed.
  if (json) bestEffort(() => io.out(`${safeJson({ error: failure })}\n`));
  return gap ? 3 : refusal instanceof BadInput ? 2 : 1;
}

/** Runs a command's action, prints its reply or its failure, and returns the exit code. */
export async function answer(globals: Globals, host: Host, io: Io, action: (cli: Cli) => unknown): Promise<number> {
  let exitCode = 0;
  let context: Context | undefined;
  const makeContext = () => (context ??= { ...createContext(host, globals.session()), isForced: globals.isForced?.() });
  const render = (reply: Reply) => {
    const text = globals.json ? `${safeJson(reply.json())}\n` : (reply.raw?.() ?? asText(reply.lines(), host));
    return () => {
      if (reply.warnings?.length) io.err(asText(reply.warnings, host));
      io.out(text);
      exitCode = reply.exitCode ?? 0;
    };
  };
  try {
    await action(new Cli(makeContext, render, io, host));
    return exitCode;
  } catch (error) {
    return report(error, host, io, globals.json, () => makeContext().now());
  }
}
