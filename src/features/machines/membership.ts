import fs from 'node:fs';
import path from 'node:path';
import { quote } from 'shlex';
import * as v from 'valibot';
import { configDirectory, hasStoreId, isServed, servedEntries } from '../../app/config-directory.ts';
import type { Context, Host } from '../../app/context.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import { bestEffort } from '../../base/system/errors.ts';
import { listDirectory } from '../../base/system/files.ts';
import { readOptionalJson } from '../../base/system/optional-json.ts';

// Whether a store is shared with other machines, and how its last exchange went. This is kept with the configuration,
// which a sandboxed agent cannot write.

export const MEMBERSHIP_FILE = 'membership.json';
export const STATUS_FILE = 'status.json';

// The schemas are built on demand, because a hook never needs them.
const membershipSchema = () =>
  v.object({
    ...servedEntries,
    place: v.string(),
    isGit: v.boolean(),
    /** This machine's id and name. */
    id: v.string(),
    name: v.string(),
    /** The inode of this file's directory. A copy has another inode, which shows that it is not the same machine. */
    inode: v.string(),
    /** The environment variables that git needs. */
    env: v.record(v.string(), v.string()),
  });
export type Membership = v.InferOutput<ReturnType<typeof membershipSchema>>;

const statusSchema = () =>
  v.object({
    /** When an exchange was last tried, by the system's clock, and the store's revision after it. */
    triedMs: v.optional(v.number(), 0),
    rev: v.optional(v.number()),
    exchangedAt: v.optional(v.number()),
    failure: v.optional(v.object({ message: v.string(), hint: v.string() })),
    /** A message for each machine whose files have not fully arrived. */
    waiting: v.optional(v.array(v.string()), []),
    machines: v.optional(
      v.array(
        v.object({
          id: v.string(),
          name: v.string(),
          isLead: v.boolean(),
          isNext: v.optional(v.boolean()),
          heardAt: v.optional(v.number()),
        }),
      ),
      [],
    ),
  });
export type ExchangeStatus = v.InferOutput<ReturnType<typeof statusSchema>>;

export interface Joined extends Membership {
  readonly directory: string;
}

export const inodeOf = (directory: string): string => String(fs.statSync(directory, { bigint: true }).ino);

export const isCopy = ({ directory, inode }: Joined): boolean => inodeOf(directory) !== inode;

export function joinedIn(directory: string): Joined | undefined {
  const membership = readOptionalJson(path.join(directory, MEMBERSHIP_FILE), membershipSchema());
  return membership && { ...membership, directory };
}

/** Undefined for a store that is not shared. */
export function joinedOf(context: Context): Joined | undefined {
  const root = machinesDirectory(context);
  const all = (bestEffort(() => listDirectory(root)) ?? []).flatMap((name) => joinedIn(path.join(root, name)) ?? []);
  return all.find((each) => isServed(context, each)) ?? all.find((each) => isCopy(each) && hasStoreId(context, each));
}

export const statusOf = ({ directory }: Pick<Joined, 'directory'>): ExchangeStatus =>
  readOptionalJson(path.join(directory, STATUS_FILE), statusSchema()) ?? v.parse(statusSchema(), {});

export const othersIn = ({ machines }: ExchangeStatus, own: Joined): OtherMachine[] =>
  machines.filter(({ id }) => id !== own.id);

export function otherMachines(context: Context): OtherMachine[] {
  const joined = joinedOf(context);
  return joined ? othersIn(statusOf(joined), joined) : [];
}

/** The machine that issues invoices and runs the plugins, if that is not this one. */
export function otherLead(context: Context): string | undefined {
  const joined = joinedOf(context);
  if (!joined) return undefined;
  const lead = statusOf(joined).machines.find(({ isLead }) => isLead);
  return lead?.id === joined.id && !isCopy(joined) ? undefined : (lead?.name ?? 'another machine');
}

export function requireLead(context: Context): void {
  const [lead, joined] = [otherLead(context), joinedOf(context)];
  if (lead === undefined || !joined) return;
  const isNext = statusOf(joined).machines.some(({ id, isNext }) => isNext && id === joined.id);
  const takeOver = isCopy(joined)
    ? 'todo-sync run, which gives this copy a name, and todo-sync lead NAME'
    : `todo-sync lead ${joined.name}`;
  throw new Refusal(
    'not-lead',
    `Invoices and credit notes are issued on ${lead}, so that no number is given out twice.`,
    isNext ? handOverHint(lead) : `Do it there, or have this machine take over: ${takeOver}`,
  );
}

export const handOverHint = (lead: string): string =>
  `${lead} hands over at its next exchange. If it is lost, give it up: todo-sync leave ${quote(lead)}`;

/** Runs an exchange in another process. Returns whether it succeeded. */
export function exchangeAndWait(context: Context): boolean {
  const { status } = context
    .childProcess()
    .spawnSync(context.node, [path.join(context.programs, 'todo-sync.cjs'), 'exchange'], {
      env: context.env,
      stdio: 'ignore',
      timeout: 60_000,
    });
  return status === 0;
}

/** Exchanges, and then lists the other machines. If the exchange fails, none of them counts as heard from. */
export function freshOthers(context: Context): OtherMachine[] {
  if (!joinedOf(context)) return [];
  const isDone = exchangeAndWait(context);
  const joined = joinedOf(context);
  if (!joined) return [];
  const after = statusOf(joined);
  const isFresh = isDone && !after.failure && after.waiting.length === 0;
  return othersIn(after, joined).map((other) => (isFresh ? other : { name: other.name }));
}

/** It exists only while some store is shared with other machines. */
export const machinesDirectory = (host: Host): string => path.join(configDirectory(host), 'machines');

/** Another machine, and when it last wrote to the shared place. */
export interface OtherMachine {
  readonly name: string;
  readonly heardAt?: number;
}
