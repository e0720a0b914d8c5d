import type { Context, Host } from '../../../app/context.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { FLAG, readOptions } from '../../../base/options.ts';
import { answer } from '../../../cli/answer.ts';
import type { Io } from '../../../cli/command.ts';
import { type Ending, execute, type Forward } from '../../../cli/execute.ts';
import { CLIENTS, isClient } from '../clients/index.ts';
import { type Execute, resumeAgent, startAgent } from '../launch/run.ts';

const TEXT = { type: 'string' } as const;
const OPTIONS = { agent: TEXT, task: TEXT, worktree: FLAG, resume: TEXT, json: FLAG } as const;
const REMEDY = `Write it like: todo-run --agent ${CLIENTS.join('|')} --task 7`;
const usage = (cause: string) => new BadInput('usage', cause, REMEDY);

function openAgent(context: Context, args: readonly string[], run: Execute): Promise<Ending> {
  const { agent, task, worktree = false, resume } = readOptions([...args], OPTIONS, REMEDY);
  if (resume !== undefined) {
    if (agent !== undefined || task !== undefined || worktree)
      throw new BadInput('usage', 'A conversation keeps its client, task and directory.', 'Give --resume alone.');
    return resumeAgent(context, resume, run);
  }
  if (agent === undefined) throw usage('The client is missing.');
  if (!isClient(agent)) throw usage(`"${agent}" is not a known client.`);
  if (task === undefined) throw usage('The task is missing.');
  return startAgent(context, { client: agent, id: task, inWorktree: worktree }, run);
}

/** Returns how this process should end: as the client did, unless we have a failure to report. */
export async function runAgent(args: readonly string[], host: Host, io: Io, forward: Forward): Promise<Ending> {
  let ending: Ending | undefined;
  const status = await answer({ json: args.includes('--json'), session: () => undefined }, host, io, async (cli) => {
    ending = await openAgent(cli.context, args, (context, command) => execute(context, command, io, forward));
  });
  return ending ?? { status };
}
