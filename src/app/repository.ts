import fs from 'node:fs';
import path from 'node:path';
import { readStart } from '../base/system/files.ts';
import { resolveLinks } from '../base/system/paths.ts';
import type { State } from '../model/state/state.ts';
import type { OwnedItem } from '../model/tasks/item.ts';
import { gitRoot, isInside } from './project.ts';

/** The repository that a linked work tree was made from. It may be a bare one. */
export function mainRepositoryOf(root: string): string | undefined {
  const main = /^gitdir: (.*?)(\/\.git)?\/worktrees\/[^/\n]+\s*$/.exec(readStart(path.join(root, '.git'), 4096))?.[1];
  return main && path.resolve(root, main);
}

/** The branch that a linked work tree is on. Undefined if its HEAD is detached. */
export function branchOfWorkTree(root: string): string | undefined {
  const gitDirectory = /^gitdir: (.*)/.exec(readStart(path.join(root, '.git'), 4096))?.[1];
  const head = gitDirectory ? readStart(path.resolve(root, gitDirectory, 'HEAD'), 300) : '';
  return /^ref: refs\/heads\/(.+)/.exec(head)?.[1];
}

/** The repository that holds a directory. A linked work tree belongs to the one that it was made from. */
export function repositoryOf(directory: string): string | undefined {
  const root = gitRoot(directory);
  return root && (mainRepositoryOf(root) ?? root);
}

/** The project that a directory is in: its repository, or with none, the directory itself. */
export const projectIn = (directory: string): string => repositoryOf(directory) ?? path.resolve(directory);

/** The item's project, if `directory` is outside it. A project that does not exist on this machine is ignored. */
export function projectOutside(state: State, { task, item }: OwnedItem, directory: string): string | undefined {
  const workedIn = state.notes.places.find(
    ({ last, tasks }) => last === task.id || tasks.some(({ id }) => id === task.id),
  );
  const project = [item.project, workedIn?.directory].find((each) => each !== undefined && fs.existsSync(each));
  if (project === undefined) return undefined;
  const [home, here] = [resolveLinks(project), resolveLinks(directory)];
  const repository = repositoryOf(here);
  return isInside(home, here) || (repository && repository === repositoryOf(home)) ? undefined : project;
}
