import type { Range } from '../../base/range.ts';
import type { Table } from './shapes.ts';
import { COUNT, FLAG, INSTANT, list, map, NAME, NUMBER, oneOf, optional, record, text } from './shapes.ts';
// Sessions, and what each stores about its agent: what it is doing, and what it has been told.

export const ACTIVITIES = ['working', 'waiting', 'permission'] as const;
export type Activity = (typeof ACTIVITIES)[number];

/** A process id is valid only in its `space`: one boot of one machine, or one container. */
export interface ClientProcess {
  readonly pid: number;
  readonly space: string;
}

/** One run of a hook: a fingerprint of its event, when the client started it, and when it was handled. */
export interface HookRun {
  readonly print: number;
  readonly sentMs: number;
  readonly doneMs: number;
}

/** What an agent's hooks last reported about it. */
export interface Presence {
  readonly activity: Activity;
  /** With the activity `permission`: true if the dialog is a question, and not a request to use a tool. */
  readonly isQuestion?: boolean;
  /** When a hook last reported. */
  readonly at: number;
  /** The work tree or directory that the agent works in. */
  readonly directory?: string;
  /** The main repository, if `directory` is a linked work tree. */
  readonly repository?: string;
  /** The branch of that linked work tree, if it is on one. */
  readonly branch?: string;
  /** The client's process id, which stays the same across a /clear. */
  readonly pid?: string;
  /** The client's process, which the dashboard watches for changes that raise no event. */
  readonly clientProcess?: ClientProcess;
  /** The conversation's transcript, which the dashboard watches for the same reason. */
  readonly transcript?: string;
  /** The tmux pane that the client runs in. */
  readonly pane?: string;
  /** The socket of that pane's tmux server. */
  readonly tmux?: string;
  /** True if the conversation ended only to continue under a new id. */
  readonly handsOver?: boolean;
  /** True if its binding came from the conversation before a /clear, and the agent has not been told yet. */
  readonly inherited?: boolean;
  /** When its current turn began. */
  readonly turnStart?: number;
  /** True if our hook began this turn, by telling the agent to continue. */
  readonly wasSentOn?: boolean;
  /** When its latest prompt was sent, in milliseconds. */
  readonly promptMs?: number;
  /** True if its own turn is over, although sub-agents may still be working. */
  readonly turnEnded?: boolean;
  /** True if that turn ended with an error. */
  readonly failed?: boolean;
  /** Fingerprints of its running sub-agents. */
  readonly subAgents?: readonly number[];
  /** Fingerprints of the turns that ended last. */
  readonly endedTurns?: readonly number[];
  /** The latest run of a hook, for recognising duplicate and late events. */
  readonly delivery?: HookRun;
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
  /** How many revisions of the task's scope it knows. */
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
  /** True if the task was paused. */
  readonly paused?: boolean;
  /** When a hold ends, and the agent that asked for it. */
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
  /** The task that it is bound to. */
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
  /** What its agent is doing, and where. */
  readonly presence?: Presence;
  /** What its agent has been told. */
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
  /** That task's top-level folder, or null; where absent, it is looked up. */
  readonly top?: number | null;
  /** Until the project belongs to a folder: how long its messages have followed the person's task in one. */
  readonly following?: { readonly top: number; readonly seconds: number; readonly lastBeat: number };
  /** The innermost folder of the last task. */
  readonly folder?: { readonly id: number; readonly title: string };
  /** The open tasks last worked on there, latest first. */
  readonly tasks: readonly { readonly id: number; readonly title: string }[];
}

// These tables are functions, so that hooks do not pay for building them.

const presenceFields = () =>
  ({
    activity: { shape: oneOf(ACTIVITIES) },
    isQuestion: optional(FLAG),
    at: { shape: INSTANT },
    directory: optional(text()),
    repository: optional(text()),
    branch: optional(text()),
    pid: optional(text()),
    clientProcess: optional(record({ pid: { shape: COUNT }, space: { shape: text() } } satisfies Table<ClientProcess>)),
    transcript: optional(text()),
    pane: optional(text()),
    tmux: optional(text()),
    handsOver: optional(FLAG),
    inherited: optional(FLAG),
    turnStart: optional(INSTANT),
    wasSentOn: optional(FLAG),
    promptMs: optional(NUMBER),
    turnEnded: optional(FLAG),
    failed: optional(FLAG),
    subAgents: optional(list(COUNT)),
    endedTurns: optional(list(COUNT)),
    delivery: optional(
      record({
        print: { shape: COUNT },
        sentMs: { shape: NUMBER },
        doneMs: { shape: NUMBER },
      } satisfies Table<HookRun>),
    ),
    ownHookAt: optional(INSTANT),
    headless: optional(FLAG),
    stoppedMs: optional(NUMBER),
    startedAt: optional(INSTANT),
    unattended: optional(FLAG),
    typedAt: optional(INSTANT),
    mayBeRetry: optional(FLAG),
    scheduled: optional(list(COUNT)),
    dialogs: optional(list(record({ call: { shape: COUNT }, at: { shape: INSTANT }, subAgent: optional(COUNT) }))),
  }) satisfies Table<Presence>;

const knowledgeFields = () =>
  ({
    directories: { shape: list(text()) },
    task: { shape: COUNT, unset: 'null' },
    title: optional(text()),
    scope: optional(COUNT),
    pausedAt: optional(INSTANT),
    reminded: optional(FLAG),
    items: { shape: map(COUNT) },
    gaps: { shape: list(COUNT) },
    follows: optional(COUNT),
    hub: optional(COUNT),
  }) satisfies Table<Omit<Knowledge, 'before'>>;

const moveFields = () =>
  ({
    at: { shape: INSTANT },
    rev: { shape: COUNT },
    window: { shape: COUNT },
    task: { shape: COUNT, unset: 'null' },
    paused: optional(FLAG),
    hold: optional(record({ until: { shape: INSTANT }, by: optional(text()) })),
    lapsed: optional(FLAG),
  }) satisfies Table<Move>;

export const sessionFields = (): Table<Session> => ({
  id: { shape: text() },
  task: { shape: COUNT, unset: 'null' },
  seen: { shape: INSTANT },
  lastBeat: optional(INSTANT),
  previous: optional(COUNT),
  afterHold: optional(COUNT),
  afterResume: optional(COUNT),
  pausedAll: optional(INSTANT),
  moves: optional({ is: 'list', of: record(moveFields()), nonEmpty: true }),
  ended: optional(FLAG),
  client: optional(text()),
  heard: optional(NUMBER),
  presence: optional(record(presenceFields())),
  told: optional(record({ ...knowledgeFields(), before: optional(record(knowledgeFields())) })),
  archived: optional(FLAG),
  undo: optional(NAME),
  redo: optional(NAME),
});

export function projectFields(): Table<Project> {
  const titled = record({ id: { shape: COUNT }, title: { shape: text() } });
  return {
    directory: { shape: text() },
    last: optional(COUNT),
    top: { shape: COUNT, unset: 'absent-or-null' },
    following: optional(record({ top: { shape: COUNT }, seconds: { shape: COUNT }, lastBeat: { shape: INSTANT } })),
    folder: optional(titled),
    tasks: { shape: list(titled) },
  };
}
