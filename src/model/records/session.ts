import type { Range } from '../../base/range.ts';
// What a session keeps of its agent: what that is doing, and what it knows.

export const ACTIVITIES = ['working', 'waiting', 'permission'] as const;
export type Activity = (typeof ACTIVITIES)[number];

/** A process id means something only in its `space`: one boot of one machine, or one container. */
export interface ClientProcess {
  readonly pid: number;
  readonly space: string;
}

/** One run of a hook: a fingerprint of its event, when the client started it, and when it was handled. */
export interface Delivery {
  readonly print: number;
  readonly sentMs: number;
  readonly doneMs: number;
}

/** What an agent's hooks last said about it. */
export interface Presence {
  readonly activity: Activity;
  readonly at: number;
  /** The work tree or directory that it works in. */
  readonly directory?: string;
  /** The repository that this was made from, if it is a linked work tree. */
  readonly repository?: string;
  /** The client's process, which outlives a /clear. */
  readonly pid?: string;
  /** These two show the dashboard what no event tells. */
  readonly clientProcess?: ClientProcess;
  readonly transcript?: string;
  /** Its tmux pane, and the socket of that pane's server. */
  readonly pane?: string;
  readonly tmux?: string;
  /** It ended only to go on under a new id. */
  readonly handsOver?: boolean;
  /** Its binding came from the conversation before a /clear, and it has not been told so yet. */
  readonly inherited?: boolean;
  /** When its turn began, and whether it was we who sent it on. */
  readonly turnStart?: number;
  readonly wasSentOn?: boolean;
  /** When its latest prompt was sent, in milliseconds. */
  readonly promptMs?: number;
  /** Its own turn is over, though it works on while it has sub-agents. */
  readonly turnEnded?: boolean;
  /** That turn ended with an error. */
  readonly failed?: boolean;
  /** Fingerprints of its running sub-agents, and of the turns that ended last. */
  readonly subAgents?: readonly number[];
  readonly endedTurns?: readonly number[];
  readonly delivery?: Delivery;
  /** When a hook from the person's own settings last ran. A project's copy of it then has nothing to do. */
  readonly ownHookAt?: number;
  /** A program runs the conversation. */
  readonly headless?: boolean;
  /** When its last turn ended by the client's own clock, in milliseconds. */
  readonly stoppedMs?: number;
  /** When a person last opened the conversation. */
  readonly startedAt?: number;
  /** No person began its latest turn. */
  readonly unattended?: boolean;
  /** When the person last typed to it. */
  readonly typedAt?: number;
  /** That message came so soon after a stop that it may have been a stop hook's retry. */
  readonly mayBeRetry?: boolean;
  /** A fingerprint of each prompt that it has scheduled for itself. */
  readonly scheduled?: readonly number[];
  /** Its open permission dialogs: a fingerprint of each tool call, when it asked, and which sub-agent did. */
  readonly dialogs?: readonly { readonly call: number; readonly at: number; readonly subAgent?: number }[];
}

/** A linked work tree is the same project as its repository. */
export const projectOf = (place: Pick<Presence, 'directory' | 'repository'> | undefined): string | undefined =>
  place?.repository ?? place?.directory;

/** What an agent has been told or has done itself, so that only the difference is ever sent. */
export interface Knowledge {
  /** The projects for which it has had a brief. */
  readonly directories: readonly string[];
  readonly task: number | null;
  readonly title?: string;
  readonly scope?: number;
  readonly pausedAt?: number;
  /** It has been reminded of that pause. */
  readonly reminded?: boolean;
  /** A fingerprint of each open item, by id. */
  readonly items: Readonly<Record<string, number>>;
  /** The latest gaps that it has heard of. */
  readonly gaps: readonly number[];
  /** The person's task, which it has been told that its messages count for. */
  readonly follows?: number;
  /** A fingerprint of the hub that it was sent. */
  readonly hub?: number;
  /** What it knew before this turn's news. A cancelled turn takes the news with it. */
  readonly before?: Knowledge;
}

/** The person's own session, and the actor behind every change made in the dashboard. */
export const LOCAL = 'local';

/** Where a session's beats go. */
export interface Binding {
  readonly task: number | null;
  readonly paused?: boolean;
  readonly hold?: { readonly until: number; readonly by?: string };
}

/** A change of a session's binding. */
export interface Move extends Binding {
  readonly at: number;
  readonly rev: number;
  /** The window then, which decided whether another session kept the old task's clock running. */
  readonly window: number;
  /** Nobody made it: a hold ran out. */
  readonly lapsed?: boolean;
}

export interface Session {
  readonly id: string;
  readonly task: number | null;
  /** The last time that anything was heard from it or done to it. */
  readonly seen: number;
  readonly lastBeat?: number;
  /** The task it left last. */
  readonly previous?: number;
  /** The task that it goes back to after a hold. */
  readonly afterHold?: number;
  /** The task that it handed on at a /clear, and has again if it is resumed. */
  readonly afterResume?: number;
  /** On the person's own: the instant at which they last paused everything. */
  readonly pausedAll?: number;
  /** Its recent bindings, oldest first. With none, it has always been bound as it is now. */
  readonly moves?: readonly Move[];
  readonly ended?: boolean;
  readonly client?: string;
  /** The revision that its latest hook found, plus a fraction that puts in order the hooks that found the same one. */
  readonly heard?: number;
  readonly presence?: Presence;
  readonly told?: Knowledge;
  /** The archive holds an older record of it, which this one must hide until the next compaction. */
  readonly archived?: boolean;
  /** Names the last change that it can undo. */
  readonly undo?: string;
  /** Names its last undo, until it makes another change. */
  readonly redo?: string;
}

/** An agent was at work on a task after its clock had lapsed. It is evidence, and never counts by itself. */
export interface AgentWork extends Range {
  readonly task: number;
}

/** What was last worked on in a project. It has its own copy of the titles, so that a hook needs no archive. */
export interface Project {
  readonly directory: string;
  /** The task last worked on there, and its top-level folder or null. Format 1 has neither. */
  readonly last?: number;
  readonly top?: number | null;
  /** While it is no folder's: how long messages there have followed the person's task in one top-level folder. */
  readonly following?: { readonly top: number; readonly seconds: number; readonly lastBeat: number };
  readonly folder?: { readonly id: number; readonly title: string };
  readonly tasks: readonly { readonly id: number; readonly title: string }[];
}
