import { type Context, type Host, readStore, sessionOf, shellAgentOf } from '../app/context.ts';
import { EDIT_WRITE, transact } from '../app/transact.ts';
import { takenLine } from '../format/report.ts';
import { LOCAL } from '../model/records/session.ts';
import type { Taken } from '../model/reports/taken.ts';
import { timeLostIn } from '../model/reports/taken.ts';
import type { Draft } from '../model/state/draft.ts';
import { settleTime } from '../model/upkeep.ts';
import type { Declaration } from './declare.ts';
import type { StoreView } from './view.ts';

/** A reply as JSON and as text. Only the form that was asked for is built. */
export interface Reply {
  json(): unknown;
  /** Each is printed as one safe line. */
  lines(): readonly string[];
  /** Printed as it is, in place of `lines`: for formats that do their own escaping. */
  raw?(): string;
  /** They go to stderr, so that piped output stays clean. */
  readonly warnings?: readonly string[];
  readonly exitCode?: number;
}

export interface Io {
  out(text: string): void;
  err(text: string): void;
  /** Both stdin and stdout are terminals. */
  isInteractive(): boolean;
  /**
   * Standard input, up to its end, `waitMs` of waiting, or the first point at which `isEnough` says so.
   * Reading also stops once it is over `mostBytes`, which the caller sees by the length. A terminal is not read at all.
   */
  input(mostBytes: number, waitMs: number, isEnough?: (bytes: Buffer[]) => boolean): Buffer;
}

/** Adds a line to the reply if the write took time away from other tasks. */
export function withTaken(reply: Reply, taken: readonly Taken[]): Reply {
  if (taken.length === 0) return reply;
  const takenFrom = taken.map(({ task, seconds }) => ({ task: task.id, seconds }));
  const json = () => {
    const own = reply.json();
    return own && !Array.isArray(own) ? { ...own, takenFrom } : own;
  };
  return { ...reply, json, lines: () => [...reply.lines(), takenLine(taken)] };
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

  read(look: (view: StoreView) => Reply): void {
    const { context } = this;
    readStore(context, (state, now) => {
      const session = sessionOf(context, state);
      return this.render(
        look({ state, now, session, isAgent: session !== LOCAL || shellAgentOf(context, state) !== undefined }),
      );
    })();
  }

  /** The reply is built before the commit and printed after it, so it never reports a write that failed. */
  write(change: (view: StoreView<Draft>) => Reply, options = EDIT_WRITE): void {
    transact(
      this.context,
      (draft) => {
        const reply = change({ state: draft, now: draft.now, session: draft.actor, isAgent: draft.author !== LOCAL });
        settleTime(draft);
        return this.render(withTaken(reply, timeLostIn(draft)));
      },
      options,
    )();
  }
}

/** Adds a group of commands to the program. */
export type Group = (program: Declaration, cli: Cli) => void;
