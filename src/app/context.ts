import path from 'node:path';
import { readInstant } from '../base/dates/when.ts';
import { BadInput } from '../base/errors/refusal.ts';
import { expandHome } from '../base/system/paths.ts';
import { requiredText } from '../model/records/limits.ts';
import { LOCAL } from '../model/records/session.ts';
import type { Task } from '../model/records/task.ts';
import type { Draft } from '../model/state/draft.ts';
import type { State } from '../model/state/state.ts';
import { stateAt } from '../model/upkeep.ts';
import type { Writer } from '../store/lock.ts';
import { Store } from '../store/store.ts';

export type Env = Readonly<Record<string, string | undefined>>;

/** What a program gets from the process that it runs in. */
export interface Host extends Writer {
  readonly env: Env;
  readonly cwd: string;
  readonly userHome: string;
  /** The path of the running Node. `programs` is the directory that holds our programs. */
  readonly node: string;
  readonly programs: string;
  /** When this process started, and the current time, in milliseconds. They are used to put hooks in order. */
  milliseconds?(): { readonly started: number; readonly now: number };
  /** A negative id is a process group. */
  signal(pid: number, signal: NodeJS.Signals): void;
  /** These modules take milliseconds to load, so they are loaded on demand. */
  childProcess(): typeof import('node:child_process');
  crypto(): typeof import('node:crypto');
  /** The features' checks on every write. */
  readonly guards: readonly Guard[];
  /** By client, the variables that it sets in its agent's shell: the session id, and a marker that is set even without one. */
  readonly clients: Readonly<Record<string, { readonly sessionVar: string; readonly markerVar?: string }>>;
}

/**
 * An `edit` is deliberate and can be undone. A `record` cannot be undone, such as a receipt or an invoice. An
 * `exchange` brings in other machines' changes. A `beat` delays a message or a prompt, so it skips all work that can
 * wait.
 */
export type WriteKind = 'edit' | 'record' | 'exchange' | 'beat';

/** A feature's part in every write. A method refuses the write by throwing. */
export interface Guard {
  /** Runs before the store is locked. */
  before?(context: Context): void;
  /** Checks a finished change, and may add to it. */
  check?(draft: Draft, kind: WriteKind, context: Context): void;
  /** The reason why an undo cannot put a task back, if there is one. */
  whyNotUndone?(draft: Draft, before: Task, after: Task): string | undefined;
  /** Runs after the commit, and any error is ignored. A restore has no draft. */
  after?(context: Context, commit: { kind: WriteKind; state(): State; now: number; draft?: Draft }): void;
}

export interface Context extends Host {
  readonly store: Store;
  /** The current time in whole seconds. Nothing else may read the system's time. */
  now(): number;
  /** The value of `--session`, which overrides the environment. */
  readonly session?: string;
  /** True if the person is known to be typing, even if the program was started from an agent's shell. */
  readonly isPerson?: boolean;
  /** True to make a change even if it alters billed hours, or adds very many. */
  readonly isForced?: boolean;
  /** True for the demo's invented store, which no client is expected to write to. */
  readonly isDemo?: boolean;
}

/** An XDG base directory. Its specification says to ignore a relative one. */
export function xdgDirectory(host: Host, variable: string, fallback: string): string {
  const value = host.env[variable];
  return value && path.isAbsolute(value) ? value : path.join(host.userHome, fallback);
}

/** Where the store is when no variable says otherwise. */
export const usualStore = (host: Host): string => storeHome({ ...host, env: {} });

export function storeHome(host: Host): string {
  // Setup writes TODO_SETUP_HOME into hooks, for clients that start without TODO_HOME.
  const chosen = host.env.TODO_HOME || host.env.TODO_SETUP_HOME;
  if (!chosen) return path.join(xdgDirectory(host, 'XDG_DATA_HOME', '.local/share'), 'todo');
  return path.resolve(host.cwd, expandHome(chosen, host.userHome));
}

function clockOf(env: Env): () => number {
  if (!env.TODO_NOW) return () => Math.floor(Date.now() / 1000);
  const fixed = readInstant(env.TODO_NOW);
  if (fixed !== undefined) return () => fixed;
  throw new BadInput(
    'bad-time',
    `TODO_NOW is "${env.TODO_NOW}", which is not an ISO instant.`,
    'Unset it, or write it like 2026-06-10T09:00:00Z.',
  );
}

export function createContext(host: Host, session?: string): Context {
  const now = clockOf(host.env);
  return {
    ...host,
    store: new Store(storeHome(host), now),
    now,
    session: session === undefined ? undefined : requiredText('session', session),
  };
}

const sessionIdsIn = ({ env, clients }: Host): string[] =>
  Object.values(clients).flatMap(({ sessionVar }) => env[sessionVar] || []);

function clientSession(context: Context, state: State): string | undefined {
  // A client started inside another inherits the outer one's variable; the inner one's hook has run since.
  const ids = sessionIdsIn(context);
  const heard = (id: string) => state.session(id)?.heard ?? 0;
  const [id] = ids.length > 1 ? ids.sort((a, b) => heard(b) - heard(a)) : ids;
  return id === undefined ? id : requiredText('session', id);
}

export function sessionOf(context: Context, state: State): string {
  const chosen = context.session ?? context.env.TODO_SESSION?.trim();
  return chosen ? requiredText('session', chosen) : (clientSession(context, state) ?? LOCAL);
}

/** The agent that owns this shell: its session id, or else its client's name. Undefined in the person's own shell. */
export const shellAgentOf = (context: Context, state: State): string | undefined =>
  context.isPerson
    ? undefined
    : (clientSession(context, state) ??
      Object.entries(context.clients).find(([, { markerVar }]) => markerVar && context.env[markerVar])?.[0]);

/** Reads the store as of now, including the effects of passing time. */
export const readStore = <T>(context: Context, look: (state: State, now: number) => T): T =>
  context.store.read((state) => {
    const now = context.now();
    return look(stateAt(state, now), now);
  });

/** Whether the command line or the environment says which session this is. */
export const namesSession = (context: Context): boolean =>
  context.session !== undefined || !!context.env.TODO_SESSION || sessionIdsIn(context).length > 0;
