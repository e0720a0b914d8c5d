import type { Range } from '../../base/range.ts';
// Sessions, and what each stores about its agent: what it is doing, and what it has been told.

export const ACTIVITIES = ['working', 'waiting', 'permission'] as const;
export type Activity = (typeof ACTIVITIES)[number];

/** A process id is valid only in its `space`: one boot of one machine, or one container. */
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

/** What an agent's hooks last reported about it. */
export interface Presence {
  readonly activity: Activity;
  readonly at: number;
  /** The work tree or directory that the agent works in. */
  readonly directory?: string;
  /** The main repository, if `directory` is a linked work tree. */
  readonly repository?: string;
  /** The client's process id, which stays the same across a /clear. */
  readonly pid?: string;
  /** The client's process, which the dashboard watches for changes that raise no event. */
  readonly clientProcess?: ClientProcess;
  readonly transcript?: string;
  /** The tmux pane that the client runs in. */
  readonly pane?: string;
  readonly tmux?: string;
  /** True if the conversation ended only to continue under a new id. */
  readonly handsOver?: boolean;
  /** True if its binding came from the conversation before a /clear, and the agent has not been told yet. */
  readonly inherited?: boolean;
  /** When its current turn began. */
  readonly turnStart?: number;
  readonly wasSentOn?: boolean;
  /** When its latest prompt was sent, in milliseconds. */
  readonly promptMs?: number;
  /** True if its own turn is over, although sub-agents may still be working. */
  readonly turnEnded?: boolean;
  /** True if that turn ended with an error. */
  readonly failed?: boolean;
  /** Fingerprints of its running sub-agents. */
  readonly subAgents?: readonly number[];
  readonly endedTurns?: readonly number[];
  readonly delivery?: Delivery;
  /** When a hook from the person's own settings last ran, in which case a project's copy of the hook does nothing. */
  readonly ownHookAt?: number;
  /** True if a program, not a person, runs the conversation. */
  readonly headless?: boolean;
  /** When its last turn ended by the client's own clock, in milliseconds. */
  readonly stoppedMs?: number;
  /** When a person last opened the conversation. */
  readonly startedAt?: number;
  /** True if no person began its latest turn. */
  readonly unattended?: boolean;
  /** When the person last sent it a message. */
  readonly typedAt?: number;
  /** True if that message came so soon after a stop that it may have been a stop hook's retry. */
  readonly mayBeRetry?: boolean;
  /** A fingerprint of each prompt that the agent has scheduled for itself. */
  readonly scheduled?: readonly number[];
  /** Its open permission dialogs: a fingerprint of each tool call, when it asked, and which sub-agent did. */
  readonly dialogs?: readonly { readonly call: number; readonly at: number; readonly subAgent?: number }[];
}

/** A linked work tree is the same project as its repository. */
export const projectOf = (place: Pick<Presence, 'directory' | 'repository'> | undefined): string | undefined =>
  place?.repository ?? place?.directory;

/** What an agent already knows, so that it is sent only what has changed. */
export interface Knowledge {
  /** The projects for which it has had a brief. */
  readonly directories: readonly string[];
  readonly task: number | null;
  readonly title?: string;
  readonly scope?: number;
  readonly pausedAt?: number;
  /** True if it has been reminded of that pause. */
  readonly reminded?: boolean;
  /** A fingerprint of each open item, by id. */
  readonly items: Readonly<Record<string, number>>;
  /** The latest gaps that it has heard of. */
  readonly gaps: readonly number[];
  /** The person's task, if the agent has been told that its messages count for that. */
  readonly follows?: number;
  /** A fingerprint of the hub that it was sent. */
  readonly hub?: number;
  /** What it knew before this turn, in case the turn is cancelled and its news is lost. */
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
  /** The window at the time, which decided whether another session kept the old task's clock running. */
  readonly window: number;
  /** True if a hold ran out, so that nobody made this move. */
  readonly lapsed?: boolean;
}

export interface Session {
  readonly id: string;
  readonly task: number | null;
  /** When it was last heard from or changed. */
  readonly seen: number;
  readonly lastBeat?: number;
  /** The task that it left last. */
  readonly previous?: number;
  /** The task to return to after a hold. */
  readonly afterHold?: number;
  /** The task handed on at a /clear, which resuming restores. */
  readonly afterResume?: number;
  /** When the person last paused everything. */
  readonly pausedAll?: number;
  /** Its last 100 bindings, for undo and backdating. */
  readonly moves?: readonly Move[];
  readonly ended?: boolean;
  readonly client?: string;
  /** The revision that its latest hook saw, plus a fraction to break ties. */
  readonly heard?: number;
  readonly presence?: Presence;
  readonly told?: Knowledge;
  /** True if it hides an outdated record in the archive. */
  readonly archived?: boolean;
  /** The undo file of its last change. */
  readonly undo?: string;
  /** The undo file of its last undo. */
  readonly redo?: string;
}

/** A range in which an agent worked on a task after its clock had run out. It is evidence, and never counts as time. */
export interface AgentWork extends Range {
  readonly task: number;
}

/** What was last worked on in a project. It has copies of the titles, so that a hook need not read the archive. */
export interface Project {
  readonly directory: string;
  /** The task last worked on there; where absent, the first of `tasks` stands in. */
  readonly last?: number;
  readonly top?: number | null;
  /** Until the project belongs to a folder: how long its messages have followed the person's task in one. */
  readonly following?: { readonly top: number; readonly seconds: number; readonly lastBeat: number };
  readonly folder?: { readonly id: number; readonly title: string };
  readonly tasks: readonly { readonly id: number; readonly title: string }[];
}
