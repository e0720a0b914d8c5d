import { type Context, createContext, type Host } from '../app/context.ts';
import { BadInput, NeedsAnswer, Refusal } from '../core/refusal.ts';
import { formatStretch, isoRange } from '../format/date.ts';
import { hintOf } from '../format/remedy.ts';
import { safeJson, safeText } from '../format/text.ts';
import { Cli, type Io, type Reply } from './command.ts';

/** The options that every command takes. */
export interface Globals {
  readonly json: boolean;
  session(): string | undefined;
}

const asText = (lines: readonly string[]) => lines.map((line) => `${safeText(line)}\n`).join('');

function report(error: unknown, io: Io, json: boolean, now: () => number): number {
  const refusal =
    error instanceof Refusal
      ? error
      : new Refusal('internal', `Unexpected failure: ${error}`, 'This is a bug in todo-tui; please report it.');
  const gap = refusal instanceof NeedsAnswer ? refusal.gap : undefined;
  const message = gap
    ? `${refusal.message} The gap is ${formatStretch(gap, now())}; nothing was changed.`
    : refusal.message;
  io.err(asText([message, hintOf(refusal)]));
  if (json)
    io.out(
      `${safeJson({ error: { code: refusal.code, message, hint: hintOf(refusal), gap: gap && isoRange(gap) } })}\n`,
    );
  return gap ? 3 : refusal instanceof BadInput ? 2 : 1;
}

/** Runs a command's action, prints its reply or its failure, and returns the exit code. */
export async function answer(globals: Globals, host: Host, io: Io, action: (cli: Cli) => unknown): Promise<number> {
  let exitCode = 0;
  let context: Context | undefined;
  const makeContext = () => (context ??= createContext(host, globals.session()));
  const render = (reply: Reply) => {
    const text = globals.json ? `${safeJson(reply.json())}\n` : (reply.raw?.() ?? asText(reply.lines()));
    return () => {
      if (reply.warnings?.length) io.err(asText(reply.warnings));
      io.out(text);
      exitCode = reply.exitCode ?? 0;
    };
  };
  try {
    await action(new Cli(makeContext, render, io, host));
    return exitCode;
  } catch (error) {
    return report(error, io, globals.json, () => makeContext().now());
  }
}
