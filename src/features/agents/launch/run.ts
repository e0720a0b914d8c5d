import { type Context, type Env, readStore, shellAgentOf } from '../../../app/context.ts';
import { transact } from '../../../app/transact.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import type { Ending } from '../../../cli/execute.ts';
import { parseTaskId } from '../../../format/id.ts';
import { liftPause } from '../../../model/binding/bind.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import type { Client } from '../clients/index.ts';
import { problemOf } from '../setup/connections.ts';
import { type Launch, planResume, planStart } from './plan.ts';
import { issueTicket, readTicket, removeTicket, TICKET_VAR } from './ticket.ts';

/** Runs a command in this terminal, with the context's directory and environment. */
export type Execute = (context: Context, command: readonly string[]) => Promise<Ending>;

/** The variables that would make a new client's commands pass for another conversation's. */
export const sessionVariables = ({ clients }: Context): string[] => [
  ...new Set([
    'TODO_SESSION',
    TICKET_VAR,
    ...Object.values(clients).flatMap(({ sessionVar, markerVar = [] }) => [sessionVar, markerVar].flat()),
  ]),
];

function open(context: Context, { program, args, directory }: Launch, execute: Execute, added?: Env): Promise<Ending> {
  const dropped = sessionVariables(context);
  const env = Object.fromEntries(Object.entries(context.env).filter(([name]) => !dropped.includes(name)));
  // TODO_HOME may be relative, and the client runs in another directory.
  const store = env.TODO_HOME ? { TODO_HOME: context.store.directory } : {};
  return execute({ ...context, cwd: directory, env: { ...env, ...store, PWD: directory, ...added } }, [
    program,
    ...args,
  ]);
}

/** Starts a conversation on a task, and waits until its client exits. */
export async function startAgent(
  context: Context,
  { client, id, inWorktree }: { readonly client: Client; readonly id: string; readonly inWorktree: boolean },
  execute: Execute,
): Promise<Ending> {
  const { task, launch } = readStore(context, (state) => {
    const task = state.task(parseTaskId(state, id));
    const isFromPerson = shellAgentOf(context, state) === undefined;
    return { task, launch: planStart(context, state, { client, task, inWorktree, isFromPerson }) };
  });
  if (task.pausedAt !== undefined)
    transact(context, (draft) => {
      draft.label = `resuming ${nameOf(liftPause(draft, task.id))}`;
    });
  const ticket = issueTicket(context, client, task.id);
  const ending = await open(context, launch, execute, { [TICKET_VAR]: ticket.name });
  if (!readTicket(context, ticket.name)) return ending;
  removeTicket(context, ticket);
  throw new Refusal(
    'no-hook',
    `${client} never ran its start hook, so nothing was bound to task ${task.id} and no time was counted.`,
    bestEffort(() => problemOf({ ...context, cwd: launch.directory }, client))?.remedy ??
      'If it got as far as a conversation, check its hooks with: todo doctor',
  );
}

/** Opens an earlier conversation in its own client and directory. */
export function resumeAgent(context: Context, id: string, execute: Execute): Promise<Ending> {
  const session = readStore(context, (state) => state.session(id));
  if (!session) throw new Refusal('not-found', `There is no session ${id}.`, 'List them with: todo session ls --all');
  return open(context, planResume(context, session), execute);
}
