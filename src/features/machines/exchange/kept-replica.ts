import fs from 'node:fs';
import path from 'node:path';
import { configDirectory, isServed } from '../../../app/config-directory.ts';
import type { Context } from '../../../app/context.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { listDirectory } from '../../../base/system/files.ts';
import { type Joined, joinedIn, machinesDirectory } from '../membership.ts';
import { isOfReplica } from '../transport/replica.ts';

// A store that has left keeps its replica until it next joins. If it joins the same place, the replica shows what was
// corrected or removed here in between.

const leftDirectory = (context: Context) => path.join(configDirectory(context), 'machines-left');

function keptReplicas(context: Context): Joined[] {
  const root = leftDirectory(context);
  return listDirectory(root)
    .flatMap((name) => joinedIn(path.join(root, name)) ?? [])
    .filter((each) => isServed(context, each));
}

/** Removes the parent directory too if that is then empty, because writes start the watcher as long as it exists. */
export function removeMachineDirectory(directory: string): void {
  fs.rmSync(directory, { recursive: true, force: true });
  bestEffort(() => fs.rmdirSync(path.dirname(directory)));
}

export function keepReplica(context: Context, { directory }: Joined): void {
  fs.mkdirSync(leftDirectory(context), { recursive: true, mode: 0o700 });
  fs.renameSync(directory, path.join(leftDirectory(context), path.basename(directory)));
  bestEffort(() => fs.rmdirSync(machinesDirectory(context)));
}

export function reuseReplica(context: Context, { place, directory }: Joined): void {
  const from = keptReplicas(context).find((each) => each.place === place)?.directory;
  for (const name of from ? listDirectory(from).filter(isOfReplica) : [])
    fs.copyFileSync(path.join(from ?? '', name), path.join(directory, name));
}

export function removeKeptReplicas(context: Context): void {
  for (const { directory } of keptReplicas(context)) removeMachineDirectory(directory);
}
