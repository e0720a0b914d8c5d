import type { Command } from 'commander';
import { type Context, type Host, sessionOf } from '../app/context.ts';
import { DEED, transact } from '../app/transact.ts';
import type { Draft } from '../core/draft.ts';
import type { Task } from '../core/model.ts';
import { impliedTask } from '../core/session.ts';
import type { State } from '../core/state.ts';
import { parseId } from '../format/id.ts';

/** Both forms of an answer. Only the one that was asked for is worked out. */
export interface Reply {
  json(): unknown;
  /** Each is printed as one safe line. */
  lines(): readonly string[];
  /** Printed as it is, in place of `lines`: for formats that do their own escaping. */
  raw?(): string;
  /** They go to stderr, so that they spoil no pipe. */
  readonly warnings?: readonly string[];
  readonly exitCode?: number;
}

/** One look at the store. */
export interface View<S extends State = State> {
  readonly state: S;
  readonly now: number;
  readonly session: string;
}

export interface Io {
  out(text: string): void;
  err(text: string): void;
  /** Both stdin and stdout are terminals. */
  isInteractive(): boolean;
  /**
   * Standard input, up to its end, `patienceMs` of waiting, or the first point at which `isEnough` says so.
   * A terminal is not read at all.
   */
  input(patienceMs: number, isEnough: (bytes: Buffer[]) => boolean): Buffer;
}

/** What a command's action works with. */
export class Cli {
  constructor(
    private readonly makeContext: () => Context,
    private readonly render: (reply: Reply) => () => void,
    readonly io: Io,
    /** For commands that need no store. */
    readonly host: Host,
  ) {}

  get context(): Context {
    return this.makeContext();
  }

  reply(reply: Reply): void {
    this.render(reply)();
  }

  read(look: (view: View) => Reply): void {
    const { context } = this;
    context.store.read((state) =>
      this.render(look({ state, now: context.now(), session: sessionOf(context, state) })),
    )();
  }

  /** The answer is worded before the commit and printed after it, so a write that is reported has happened. */
  write(change: (view: View<Draft>) => Reply, manner = DEED): void {
    transact(
      this.context,
      (draft) => this.render(change({ state: draft, now: draft.now, session: draft.actor })),
      manner,
    )();
  }
}

/** Adds a group of commands to the program. */
export type Group = (program: Command, cli: Cli) => void;

/** The task that an id names, or the session's when there is none. */
export const taskNamed = ({ state, session }: View, id: string | undefined): Task =>
  id === undefined ? impliedTask(state, session) : state.task(parseId('task', id));

export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
