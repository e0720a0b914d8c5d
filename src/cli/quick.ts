import type { Host } from '../app/context.ts';
import { printStatusLine, serveHook } from '../features/agents/commands/hook.ts';
import { current } from '../features/tasks/commands/current.ts';
import { sendBeat } from '../features/time/commands/beat.ts';
import { answer } from './answer.ts';
import type { Cli, Io } from './command.ts';
import { isHook, type QuickCommand, quickCommandIn, splitLine } from './route.ts';

const ACTIONS: Record<QuickCommand, (cli: Cli) => unknown> = {
  beat: sendBeat,
  'beat --shell': (cli) => sendBeat(cli, true),
  'task current': (cli) => cli.read(current),
  statusline: printStatusLine,
  'statusline --tmux': (cli) => printStatusLine(cli, true),
};

export function runQuick(args: readonly string[], host: Host, io: Io): Promise<number> {
  const line = splitLine(args);
  const action = isHook(line)
    ? (cli: Cli) => serveHook(cli, line.words.slice(1))
    : ACTIONS[quickCommandIn(line) as QuickCommand];
  return answer({ json: line.json, session: () => line.session }, host, io, action);
}
