import fs from 'node:fs';
import path from 'node:path';
import { type Host, storeHome, usualStore } from '../../../app/context.ts';
import { projectRoot } from '../../../app/project.ts';
import { BadInput, Refusal } from '../../../base/errors/refusal.ts';
import { lastingPath } from '../../../base/system/paths.ts';
import { withFaultsExplained } from '../../../store/faults.ts';
import type { Client } from '../clients/index.ts';
import { apply, checkWritable } from '../config-files/apply.ts';
import { changedLines } from '../config-files/changed-lines.ts';
import { type Change, Plan, realPath } from '../config-files/plan.ts';
import { hooksFile } from '../profile/place.ts';
import type { Place } from '../profile/profile.ts';
import { planClient, planClientRemoval } from './client.ts';
import { placeOf } from './places.ts';
import { planShell, planShellRemoval } from './shell.ts';

export interface SetupOptions {
  readonly project?: boolean;
  readonly dryRun?: boolean;
  readonly remove?: boolean;
  readonly kit?: boolean;
}

export interface FileChange {
  readonly file: string;
  readonly action: 'create' | 'change' | 'link' | 'delete';
  readonly topics: readonly string[];
  /** Only in a dry run. */
  readonly lines?: readonly string[];
}

export interface Outcome {
  readonly changes: readonly FileChange[];
  readonly notes: readonly string[];
}

const actionOf = ({ before, after }: Change): FileChange['action'] =>
  !after ? 'delete' : 'link' in after ? 'link' : before ? 'change' : 'create';

function placeFor(host: Host, client: Client, { project, kit }: SetupOptions): Place {
  const user = placeOf(host, client);
  if (!project) return user;
  if (kit) throw new BadInput('usage', 'The kit is personal, so it cannot go in a project.', 'Leave out --project.');
  const place = placeOf(host, client, projectRoot(host.cwd));
  if (realPath(place.directory) !== realPath(user.directory)) return place;
  throw new Refusal(
    'not-a-project',
    `${place.directory} holds your own settings, not a project's.`,
    'Run this inside the repository, or leave out --project.',
  );
}

function nextSteps(plan: Plan, place?: Place): string[] {
  const who = place?.client ?? 'the shell';
  const hasNewHooks = place && plan.changes.some(({ file }) => file === plan.target(hooksFile(place)));
  return [
    hasNewHooks && place.profile.trust?.step,
    plan.changes.length > 0 && (place ? `Restart ${who}, then check with: todo doctor` : 'Open a new shell.'),
  ].filter((step) => typeof step === 'string');
}

export function setup(host: Host, target: Client | 'shell', options: SetupOptions): Outcome {
  if (target === 'shell' && (options.project || options.kit))
    throw new BadInput('usage', '--project and --kit are for agent clients.', 'Run: todo setup shell');
  const place = target === 'shell' ? undefined : placeFor(host, target, options);
  const install = {
    node: lastingPath(host.node),
    script: lastingPath(path.join(host.programs, 'todo.cjs')),
    store: storeHome(host) === usualStore(host) ? undefined : storeHome(host),
  };
  const plan = new Plan();
  if (place && options.remove) planClientRemoval(plan, host, place);
  else if (place) planClient(plan, host, place, install, options.kit === true);
  else if (options.remove) planShellRemoval(plan, host);
  else planShell(plan, host, install);
  const notes = [...plan.notes, ...(options.remove || options.dryRun ? [] : nextSteps(plan, place))];

  const { changes } = plan;
  checkWritable(changes);
  if (!options.dryRun) {
    const store = storeHome(host);
    // A sandbox can grant access only to a directory that exists.
    if (!options.remove) withFaultsExplained(store, () => fs.mkdirSync(store, { recursive: true, mode: 0o700 }));
    apply(changes, [host.userHome, ...(place ? [place.project ?? place.directory] : [])].map(realPath));
  }
  return {
    notes,
    changes: changes.map((change) => ({
      file: change.file,
      action: actionOf(change),
      topics: change.topics,
      lines: options.dryRun ? changedLines(change) : undefined,
    })),
  };
}
