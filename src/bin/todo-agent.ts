// The part of `todo-run` that starts agents. It is a bundle of its own, so that an item's run loads no client's profile.
import type { Ending, Forward } from '../cli/execute.ts';
import { runAgent } from '../features/agents/commands/run.ts';
import { GUARDS } from '../features/index.ts';
import { args, hostWith, io } from './host.ts';

export const run = (forward: Forward): Promise<Ending> => runAgent(args, hostWith(GUARDS), io, forward);
