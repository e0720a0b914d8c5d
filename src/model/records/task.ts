import type { Range } from '../../base/range.ts';
import type { Summed } from '../timeline/sums.ts';
import type { DayNote, Invoice, Terms } from './billing.ts';
import type { ImportedTask } from './imports.ts';
import type { Knowledge, Presence } from './session.ts';

// Every instant is whole seconds since the Unix epoch. Values are never changed in place, so
// identity tells what a write touched and lets derived figures be cached.

/** A sign that the person was there. */
export interface Beat {
  readonly at: number;
  readonly session: string;
  readonly window: number;
  /** Where a message or a shell command was typed. Other beats have none. */
  readonly project?: string;
  /** Its conversation was unbound, and it counted for the person's own task. */
  readonly followed?: boolean;
}

/** Beats that differ only in their instants, which are in order. */
export interface BeatList extends Omit<Beat, 'at'> {
  readonly at: readonly number[];
}

/** The beats behind a stretch of time. Format 1 listed none, and knew only the last. */
export interface WithBeats {
  readonly beats?: readonly BeatList[];
  /** In a clock that began in format 1: its last beat from before the list. */
  readonly unlistedUntil?: number;
}

export const PERIOD_KINDS = ['tracked', 'credited', 'manual', 'imported', 'held'] as const;
export type PeriodKind = (typeof PERIOD_KINDS)[number];

export interface Period extends Range, WithBeats {
  readonly id: number;
  readonly kind: PeriodKind;
  /** Tracked periods only. What follows it is the tail: counted, but not observed. */
  readonly lastBeat?: number;
  /** The agent session that added this time; absent when the person did. */
  readonly by?: string;
  /** Only its day and its length are known. An import put it where that day was free. */
  readonly dateOnly?: boolean;
  /** An import marked it as not billable, or as invoiced elsewhere. No invoice has it. */
  readonly notBillable?: boolean;
  /** The other machine whose clock made it. */
  readonly machine?: string;
  /** It counts only in seconds that no other task has. Time that an agent added does so without this mark. */
  readonly yields?: boolean;
}

/**
 * What a task had of some seconds before another task's time was corrected, and so keeps. It holds for as long as the
 * same tasks have time in those seconds.
 */
export interface KeptShare extends Range {
  /** Of each second, from 0 to 1. */
  readonly share: number;
  /** How many tasks had time in them after the correction. */
  readonly among: number;
}

/** Some of a task's oldest periods, from the start of the first to the end of the last. They are read when asked for. */
export interface PeriodFile extends Range {
  readonly file: string;
  periods(): readonly Period[];
  /** The seconds in this file and in all of the task's earlier ones. */
  secondsSoFar(): number;
}

/** An absence that has ended and has not been answered. It is stored on the task whose clock ran out last. */
export interface Gap extends Range {
  readonly id: number;
  /** Set where its times would not tell: on what is left of a night, or on a gap from an older format. */
  readonly night?: boolean;
  /** The other machine on which the silence was. */
  readonly machine?: string;
}

export interface Clock extends WithBeats {
  readonly start: number;
  readonly lastBeat: number;
  /** The window in force at the last beat, so that a new setting never rewrites the past. */
  readonly window: number;
  /** It runs for its whole window on the person's word, and beats do not extend it. */
  readonly held?: boolean;
  /** The agent session that asked for the hold. */
  readonly by?: string;
  /** The silence after it was a night by the rule of an older format, and stays one. */
  readonly night?: boolean;
}

/** A clock that another machine has, as that last told. It earns by the same rule, and only that machine changes it. */
export interface DistantClock extends Clock {
  readonly machine: string;
}

export const ITEM_STATUSES = ['pending', 'done', 'blocked'] as const;

export const PROOF_KINDS = ['action', 'evidence', 'analysis'] as const;
export type ProofKind = (typeof PROOF_KINDS)[number];

// `scope`, wherever it stands below, counts the revisions that the task had had by then.

/** One run of `todo-run`. Without an `end`, nobody knows how it went. */
export interface Receipt {
  readonly id: string;
  readonly command: readonly string[];
  readonly directory: string;
  readonly scope: number;
  readonly start: number;
  readonly end?: number;
  readonly status?: number;
  readonly signal?: string;
  /** The item's project, where the run was made outside it and so proves nothing. */
  readonly outside?: string;
}

export interface Citation {
  /** From the project's top. */
  readonly source: string;
  /** The address of the page that the source is a saved copy of. */
  readonly url?: string;
  readonly quote: string;
  readonly sha256: string;
  readonly scope: number;
  readonly at: number;
}

export interface Finding {
  /** On an item that is not done, a partial one. */
  readonly result?: string;
  /** The items that the result was drawn from. */
  readonly from?: readonly number[];
}

export interface Item extends Finding {
  readonly id: number;
  /** Format 1 has none: see `itemUidOf`. */
  readonly uid?: string;
  readonly text: string;
  readonly status: (typeof ITEM_STATUSES)[number];
  /** When it was done. Format 1 did not say. */
  readonly doneAt?: number;
  /** Why it is blocked. */
  readonly reason?: string;
  /** Items of the same task that must be done first. */
  readonly after?: readonly number[];
  readonly verify?: ProofKind;
  /** The words of the command that proves an action. */
  readonly expect?: readonly string[];
  /** The repository in which that command was named. */
  readonly project?: string;
  readonly receipts?: readonly Receipt[];
  readonly citations?: readonly Citation[];
  /** What it had found before each revision. */
  readonly earlier?: readonly (Finding & { readonly scope: number })[];
  /** It is done on proof from before the last revision. */
  readonly reused?: boolean;
  /** The person called it done without its proof. */
  readonly overridden?: boolean;
}

/** How far an agent may go on by itself. Either limit may be absent, never both. */
export interface Allocation {
  readonly turns?: number;
  readonly seconds?: number;
  readonly usedTurns: number;
  readonly usedSeconds: number;
  /** The instant and the revision of the latest grant. */
  readonly grantedAt: number;
  readonly grantedRev: number;
  /** The conversation that has begun to use that grant. No other may. */
  readonly session?: string;
  /** A fingerprint of the items when the agent was last sent on, and the turns in a row that have left it the same. */
  readonly progress?: number;
  readonly stalls?: number;
  readonly wasRestarted?: boolean;
  /** The items' commands that the person has seen or written, which need no further permission. */
  readonly approved?: readonly string[];
}

export const PRIORITIES = ['high', 'normal', 'low'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** Such as "2026-06-10". It is the same day in every zone, and two compare as text. */
export type CalendarDate = string;

export interface Task {
  readonly id: number;
  /** The same on every machine. */
  readonly uid: string;
  /** The store's revision when this task last changed. */
  readonly rev: number;
  readonly title: string;
  readonly type: string;
  readonly parent: number | null;
  readonly created: number;
  readonly note?: string;
  readonly link?: string;
  readonly due?: CalendarDate;
  /** The day on which the person means to work on it. */
  readonly planned?: CalendarDate;
  /** Absent is normal. */
  readonly priority?: Priority;
  readonly estimateSeconds?: number;
  readonly tags?: readonly string[];
  /** Its place among all tasks, once it has been moved by hand. Until then that is its id. */
  readonly order?: number;
  readonly terms?: Terms;
  /** What was done on each day, in the person's words. */
  readonly dayNotes?: readonly DayNote[];
  /** See `workIdOf`. */
  readonly workId?: number;
  readonly pausedAt?: number;
  readonly closedAt?: number;
  /** Each revision of its scope, oldest first. */
  readonly scopes?: readonly { readonly text: string; readonly at: number }[];
  readonly allocation?: Allocation;
  /** What an import knows it by, so that importing again finds it whatever it is called by then. */
  readonly origin?: string;
  /** It was closed with unproven items. */
  readonly forced?: boolean;
  /** It took over its folder's time and sessions when that became a folder. */
  readonly tookOver?: boolean;
  readonly clock: Clock | null;
  readonly elsewhere?: readonly DistantClock[];
  /** Only a task with very many periods has these. See time/older.ts. */
  readonly older?: readonly PeriodFile[];
  /** Those since `older`, in order of time and never overlapping. */
  readonly periods: readonly Period[];
  readonly gaps: readonly Gap[];
  /** In order of time and never overlapping. */
  readonly keptShares?: readonly KeptShare[];
  /** What setting a day's hours took off the task. Setting them higher again puts it back. */
  readonly takenOff?: readonly Omit<Period, 'id'>[];
  readonly items: readonly Item[];
}

/**
 * What a task's time is known by for good. It is the task's id until the task becomes a folder: then the two trade with the
 * child that takes over the work.
 */
export const workIdOf = (task: Task): number => task.workId ?? task.id;

/** Here or on another machine. */
export const hasClock = ({ clock, elsewhere }: Task): boolean => clock !== null || elsewhere !== undefined;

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

/** Messages that no task took, gathered by the window as a clock's are. Ids are gap ids. */
export interface Unassigned extends Clock {
  readonly id: number;
  /** The one that sent the first message. */
  readonly session: string;
  /** Set when it ended before the window ran out: its sessions went on to tasks, or it was answered. */
  readonly end?: number;
  /** The parts that have been credited or discarded, in order. Their messages still count for no running clock. */
  readonly answered?: readonly Range[];
  /** Its messages were sent in projects that are not work, so it is never asked about. */
  readonly notWork?: boolean;
  /** It has only the seconds in which no task ran: it is from an older format, or was dated in the future. */
  readonly yields?: boolean;
  /** A program sent its messages, perhaps for the person, as an editor does. It has only seconds that nothing else has. */
  readonly unsure?: boolean;
  /** The other machine on which the messages were sent. */
  readonly machine?: string;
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

export interface Settings {
  readonly window: number;
  /** 0 is Sunday. */
  readonly weekStart: number;
  /** Minutes after midnight. A silence that begins earlier in the day is no night. */
  readonly evening?: number;
  /** The projects whose messages are nobody's time. */
  readonly notWork?: readonly string[];
  /** False stops the dashboard from noting when the person is at the keyboard. */
  readonly presence?: boolean;
  /** False keeps the dashboard quiet when an agent starts to need the person. */
  readonly notify?: boolean;
  /** The view that the dashboard opens on, if that is not the tasks. */
  readonly startView?: string;
  /** The person's name, address and tax id, as their invoices show them. */
  readonly sender?: string;
  readonly invoicePattern?: string;
}

export interface NextIds {
  readonly task: number;
  readonly item: number;
  readonly period: number;
  readonly gap: number;
}

/** What a change to one task needs of the draft. `absence` is the id of a gap that ends now: see `Head.absenceId`. */
export interface IdSource {
  readonly settings: Settings;
  nextId(kind: keyof NextIds | 'absence'): number;
}

export interface Tombstone {
  readonly id: number;
  readonly rev: number;
}

/** When a value of a shared store was last edited. */
export interface Edit {
  readonly name: string;
  readonly at: number;
  /** Of a period or a gap: where it was at the last exchange. `task` is a uid. */
  readonly was?: Range & { readonly task: string };
}

/** The part of the store that every write rewrites. It overrides the archive. */
export interface Head {
  readonly storeId: string;
  readonly rev: number;
  /** The revision that a restore began this store id with. No cursor from before it can be trusted. */
  readonly firstRev?: number;
  readonly next: NextIds;
  readonly settings: Settings;
  readonly sessions: readonly Session[];
  /** The last week's. Older ones are in the archive. */
  readonly unassigned: readonly Unassigned[];
  /** The id by which an absence is listed while it lasts, and which its gap then has. */
  readonly absenceId?: number;
  /** Which days the index of sums has. Without it every figure is worked out from the periods. */
  readonly summed?: Summed;
  readonly work: readonly AgentWork[];
  /** The latest first. */
  readonly places: readonly Project[];
  /** When each client's hook last sent a beat. */
  readonly clients: Readonly<Record<string, number>>;
  readonly tasks: readonly Task[];
  readonly deleted: readonly Tombstone[];
  /** Those that have changed. The same write moves them to the archive, so that no hook ever reads one. */
  readonly invoices?: readonly Invoice[];
  /** No invoice has time after this instant. */
  readonly billedUntil?: number;
  /** All of them, if any has changed since the archive's list was written. */
  readonly imports?: readonly ImportedTask[];
  /** Names the last exchange with other machines that the store has taken part in. */
  readonly exchange?: string;
  /** Those since that exchange, oldest first. */
  readonly edits?: readonly Edit[];
  /** The clock that dates them. It follows the system's, but never runs backward. */
  readonly editedAt?: number;
  /** When the person went back to a backup from a shared store that was sound. The next exchange sends that as an edit. */
  readonly restoredAt?: number;
  /** The tasks whose terms two machines have set differently, each with when that was found. */
  readonly disputes?: readonly { readonly task: number; readonly at: number }[];
}

export function emptyHead(storeId: string): Head {
  return {
    storeId,
    rev: 0,
    next: { task: 1, item: 1, period: 1, gap: 1 },
    settings: { window: 20 * 60, weekStart: 1 },
    sessions: [],
    unassigned: [],
    work: [],
    places: [],
    clients: {},
    tasks: [],
    deleted: [],
  };
}
