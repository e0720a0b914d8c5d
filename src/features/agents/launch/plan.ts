import type { Host } from '../../../app/context.ts';
import { gitRoot } from '../../../app/project.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { randomName } from '../../../base/system/files.ts';
import type { Session } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';
import { requireLeaf, requireOpen } from '../../../model/tasks/folder.ts';
import { type Client, isClient, PROFILES } from '../clients/index.ts';
import { firstPrompt } from '../model/prompts.ts';
import { programOf } from '../profile/program.ts';
import { firstDirectory, projectFor } from './project.ts';

// Works out how to start a client, and refuses what cannot work. Nothing here writes or runs anything.

export interface Launch {
  readonly client: Client;
  readonly program: string;
  readonly args: readonly string[];
  readonly directory: string;
}

function launchOf(host: Host, client: Client, args: readonly string[], directory: string): Launch {
  const program = programOf(host, client);
  if (!program) throw new Refusal('no-client', `${client} is not on PATH.`, 'Install it, or choose another client.');
  return { client, program, args, directory };
}

function worktreeArgs(client: Client, task: Task, directory: string): string[] {
  const { worktree } = PROFILES[client].launch;
  if (!worktree)
    throw new Refusal(
      'no-client',
      `${client} cannot make a work tree.`,
      'Start it without one, or choose another client.',
    );
  if (!gitRoot(directory))
    throw new Refusal(
      'not-a-project',
      `${directory} is not in a git repository.`,
      'Start the agent without a work tree.',
    );
  // Two agents on one task must not share a work tree.
  return worktree(`task-${task.id}-${randomName().slice(0, 4)}`);
}

export interface StartRequest {
  readonly client: Client;
  readonly task: Task;
  readonly inWorktree: boolean;
  readonly isFromPerson: boolean;
}

export function planStart(host: Host, state: State, { client, task, inWorktree, isFromPerson }: StartRequest): Launch {
  requireOpen(requireLeaf(state, task));
  const directory = projectFor(state, task) ?? host.cwd;
  const args = [
    ...(inWorktree ? worktreeArgs(client, task, directory) : []),
    ...PROFILES[client].launch.start(firstPrompt(task, isFromPerson)),
  ];
  return launchOf(host, client, args, directory);
}

/** Agents can write the store, so an id that a client could take for an option is never passed on. */
export const isResumable = (session: Session): session is Session & { readonly client: Client } =>
  isClient(session.client ?? '') && /^\w[\w.-]*$/.test(session.id);

export function planResume(host: Host, session: Session): Launch {
  if (!isResumable(session))
    throw new Refusal('no-client', `No known client can resume ${session.id}.`, 'Resume it in its own client.');
  const { id, client, presence } = session;
  const directory = firstDirectory([presence?.directory, presence?.repository]) ?? host.cwd;
  return launchOf(host, client, PROFILES[client].launch.resume(id), directory);
}
