import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { configDirectory } from '../../../app/config-directory.ts';
import type { Context } from '../../../app/context.ts';
import { isInside } from '../../../app/project.ts';
import { BadInput, Refusal } from '../../../base/errors/refusal.ts';
import { grouped } from '../../../base/grouped.ts';
import { randomName } from '../../../base/system/files.ts';
import { expandHome, nearestPresent, resolveLinks } from '../../../base/system/paths.ts';
import { LOCAL } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { Draft } from '../../../model/state/draft.ts';
import { inodeOf, type Joined, joinedOf, machinesDirectory } from '../membership.ts';
import { gitVariables, isGitAddress, Repository } from '../transport/git.ts';
import { shownPlace } from '../transport/place.ts';
import { readRemoteChanges } from '../transport/remote-changes.ts';
import { Replica } from '../transport/replica.ts';
import { exchange, placeOf } from './exchange.ts';
import { removeKeptReplicas, removeMachineDirectory, reuseReplica } from './kept-replica.ts';

export interface JoinOptions {
  readonly name?: string;
  readonly isDryRun: boolean;
  readonly mayPrompt: boolean;
}

export interface JoinResult {
  readonly name: string;
  readonly place: string;
  readonly machines: readonly { readonly name: string; readonly isLead: boolean }[];
  /** How many tasks only this store had, and how many only the others had. */
  readonly sent: number;
  readonly received: number;
  readonly setAside: number;
  /** Pairs of sibling folders with one title, of which one is this store's and one has just arrived. */
  readonly namesakes: readonly { readonly own: Task; readonly theirs: Task }[];
  readonly warnings: readonly string[];
}

const badPlace = (cause: string, remedy: string) => new Refusal('bad-place', cause, remedy);

/** Resolves the links in the part of the path that exists. */
function realPathOf(file: string): string {
  const present = nearestPresent(file);
  return path.join(resolveLinks(present), path.relative(present, file));
}

function placeFrom(context: Context, typed: string): Pick<Joined, 'place' | 'isGit'> {
  const text = expandHome(typed.trim(), context.userHome);
  if (!text) throw new BadInput('usage', 'The place is empty.', 'Name a directory or a git URL.');
  const isGit = isGitAddress(text, context.cwd);
  if (isGit && !fs.existsSync(path.resolve(context.cwd, text))) return { place: text, isGit };
  const place = path.resolve(context.cwd, text);
  const own = [context.store.directory, configDirectory(context)].map(realPathOf);
  if (own.some((each) => isInside(each, realPathOf(place)) || isInside(realPathOf(place), each)))
    throw badPlace(
      `${place} must be apart from the store and the configuration, which are this machine's own.`,
      'Name a folder that holds neither and is in neither.',
    );
  if (!fs.statSync(fs.existsSync(place) ? place : path.dirname(place), { throwIfNoEntry: false })?.isDirectory())
    throw badPlace(`${place} is not a directory, and cannot be made one.`, 'Mount its drive, or check the path.');
  return { place, isGit };
}

/** Refuses a project's repository: anyone who can read the code would get the rates and invoices too. */
function requireNoCode(context: Context, joined: Joined, mayPrompt: boolean): void {
  const place = placeOf(context, joined, mayPrompt);
  if (place instanceof Repository ? place.holdsOtherFiles() : fs.existsSync(path.join(joined.place, '.git')))
    throw badPlace(
      `${shownPlace(joined.place, context.userHome)} is a repository with other files, and its readers would get your titles and rates.`,
      'Make a private, empty one for this.',
    );
}

function nameFrom(typed: string | undefined): string {
  const name = typed?.trim() ?? (os.hostname().split('.')[0]?.slice(0, 40) || 'machine');
  if (/^[\p{L}\p{N}][\p{L}\p{N} '._-]{0,39}$/u.test(name)) return name;
  throw new BadInput(
    'bad-name',
    `"${name}" cannot name a machine.`,
    'Use up to 40 letters, digits, spaces and dashes: --name laptop',
  );
}

function arrivalsIn(draft: Draft): Pick<JoinResult, 'received' | 'namesakes'> {
  const tasks = draft.tasks();
  const folders = new Set(tasks.map(({ parent }) => parent));
  const isNew = ({ id }: Task) => !draft.base.find(id);
  const byTitle = grouped(
    tasks.filter(({ id }) => folders.has(id)),
    ({ parent, title }) => `${parent} ${title.normalize().toLowerCase()}`,
  );
  const namesakes = [...byTitle.values()].flatMap((alike) => {
    const [own, theirs] = [alike.find((each) => !isNew(each)), alike.find(isNew)];
    return own && theirs ? { own, theirs } : [];
  });
  return { received: tasks.filter(isNew).length, namesakes };
}

async function previewJoin(context: Context, joined: Joined, mayPrompt: boolean): Promise<Omit<JoinResult, 'place'>> {
  const { mergeRemote } = await import('../merge/merge-remote.ts');
  const place = placeOf(context, joined, mayPrompt);
  const replica = new Replica(joined.directory, context.store.snapshot().head.exchange);
  const contents = replica.contents();
  const before = contents && replica.saved?.header;
  const remote = readRemoteChanges(place, place.list(), before?.own.version ?? {}, before?.others ?? {});
  return context.store.read((state) => {
    const draft = new Draft(state, context.now(), LOCAL);
    const {
      name,
      state: merged,
      sent,
      setAside,
    } = mergeRemote(draft, {
      joined,
      before,
      contents: contents ?? [],
      remote,
      isJoining: true,
      isCopy: false,
      touch() {},
    });
    return {
      name,
      machines: merged.machines ?? [],
      sent,
      setAside,
      ...arrivalsIn(draft),
      warnings: remote.faults.size > 0 ? ["Some machine's files cannot be read yet."] : [],
    };
  });
}

/** Joining the same place again recreates it if it has been lost. */
export async function join(
  context: Context,
  typed: string,
  { name, isDryRun, mayPrompt }: JoinOptions,
): Promise<JoinResult> {
  const { place, isGit } = placeFrom(context, typed);
  const shown = shownPlace(place, context.userHome);
  const before = joinedOf(context);
  if (before && before.place !== place)
    throw new Refusal(
      'joined',
      `This store is already shared through ${shownPlace(before.place, context.userHome)}.`,
      'Leave that first: todo-sync leave',
    );
  const fresh = {
    place,
    isGit,
    id: randomName(),
    name: nameFrom(name),
    store: context.store.directory,
    env: isGit ? gitVariables(context.env) : {},
  };
  const directory = isDryRun
    ? fs.mkdtempSync(path.join(os.tmpdir(), 'todo-join-'))
    : (before?.directory ?? path.join(machinesDirectory(context), fresh.id));
  fs.mkdirSync(directory, { recursive: true, mode: 0o700 });
  const joined = { ...fresh, inode: inodeOf(directory), ...before, directory };
  try {
    if (!before) requireNoCode(context, joined, mayPrompt);
    if (!before) reuseReplica(context, joined);
    if (isDryRun) return { ...(await previewJoin(context, joined, mayPrompt)), place: shown };
    if (!isGit && !fs.existsSync(place)) fs.mkdirSync(place, { mode: 0o700 });
    let arrivals: ReturnType<typeof arrivalsIn> = { received: 0, namesakes: [] };
    const inspect = (draft: Draft) => {
      arrivals = arrivalsIn(draft);
    };
    const {
      sent,
      setAside,
      status,
      joined: now,
    } = await exchange(context, joined, { isAsked: true, isJoining: true, mayPrompt, inspect });
    const warnings = [...(status.failure ? [status.failure.message, status.failure.hint] : []), ...status.waiting];
    removeKeptReplicas(context);
    return { name: now.name, place: shown, machines: status.machines, sent, setAside, ...arrivals, warnings };
  } catch (error) {
    if (!before && !isDryRun) removeMachineDirectory(directory);
    throw error;
  } finally {
    if (isDryRun) fs.rmSync(directory, { recursive: true, force: true });
  }
}
