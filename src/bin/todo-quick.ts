import { answer } from '../cli/answer.ts';
import type { Cli } from '../cli/command.ts';
import { isHook, type QuickCommand, quickCommandIn, splitLine } from '../cli/route.ts';
import { printStatusLine, serveHook } from '../features/agents/commands/hook.ts';
import { BEAT_GUARDS } from '../features/index.ts';
import { current } from '../features/tasks/commands/current.ts';
import { sendBeat } from '../features/time/commands/beat.ts';
import { args, exitWith, hostWith, io } from './host.ts';

const ACTIONS: Record<QuickCommand, (cli: Cli) => unknown> = {
  beat: sendBeat,
  'beat --shell': (cli) => sendBeat(cli, true),
  'task current': (cli) => cli.read(current),
  statusline: printStatusLine,
  'statusline --tmux': (cli) => printStatusLine(cli, true),
};

const line = splitLine(args);
const action = isHook(line)
  ? (cli: Cli) => serveHook(cli, line.words.slice(1))
  : ACTIONS[quickCommandIn(line) as QuickCommand];
exitWith(answer({ json: line.json, session: () => line.session }, hostWith(BEAT_GUARDS), io, action));
