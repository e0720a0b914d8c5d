import type { Host } from '../app/context.ts';
import { answer } from './answer.ts';
import { sendBeat } from './beat.ts';
import type { Cli, Io } from './command.ts';
import { current } from './current.ts';
import { type QuickCommand, quickCommandIn, splitLine } from './route.ts';

const ACTIONS: Record<QuickCommand, (cli: Cli) => unknown> = {
  beat: sendBeat,
  'task current': (cli) => cli.read(current),
};

export function runQuick(args: readonly string[], host: Host, io: Io): Promise<number> {
  const line = splitLine(args);
  return answer(
    { json: line.json, session: () => line.session },
    host,
    io,
    ACTIONS[quickCommandIn(line) as QuickCommand],
  );
}
