import type { Range } from '../../base/range.ts';
import type { ImportedTask } from './imports.ts';
import type { Invoice } from './invoice.ts';
import type { AgentWork, Project, Session } from './session.ts';
import type { NextIds } from './shapes.ts';
import type { Summed } from './sums.ts';
import type { Task } from './task.ts';
import type { Unassigned } from './time.ts';

export interface Settings {
  readonly window: number;
  /** The first day of the week, with 0 for Sunday. */
  readonly weekStart: number;
  /** The earliest start of a night, in minutes after midnight. */
  readonly evening?: number;
  /** The projects whose messages count as no time. */
  readonly notWork?: readonly string[];
  /** False stops the dashboard from recording keyboard time. */
  readonly presence?: boolean;
  /** False silences the dashboard when an agent needs attention. */
  readonly notify?: boolean;
  /** The view that the dashboard opens on. */
  readonly startView?: string;
  /** The sender's name, address and tax id on invoices. */
  readonly sender?: string;
  readonly invoicePattern?: string;
}

/** The part of a draft that a change to one task needs. Ask for `absence` to get the id of a gap that ends now. */
export interface IdSource {
  readonly settings: Settings;
  nextId(kind: keyof NextIds | 'absence'): number;
}

export interface Tombstone {
  readonly id: number;
  readonly rev: number;
}

/** When a value in a shared store was last edited. */
export interface Edit {
  readonly name: string;
  readonly at: number;
  /** For a period or a gap, its range and its task's uid at the last exchange. */
  readonly was?: Range & { readonly task: string };
}

/** The part of the store that every write rewrites. Its records override the archive's. */
export interface Head {
  readonly storeId: string;
  readonly rev: number;
  /** After a restore, this `storeId`'s first revision; earlier cursors are refused. */
  readonly firstRev?: number;
  readonly next: NextIds;
  readonly settings: Settings;
  readonly sessions: readonly Session[];
  /** The last week's messages with no task. */
  readonly unassigned: readonly Unassigned[];
  /** The gap id of the ongoing absence. */
  readonly absenceId?: number;
  /** Which days the index has summed. */
  readonly summed?: Summed;
  readonly work: readonly AgentWork[];
  /** The projects worked in, latest first. */
  readonly places: readonly Project[];
  /** When each client's hook last sent a beat. */
  readonly clients: Readonly<Record<string, number>>;
  readonly tasks: readonly Task[];
  readonly deleted: readonly Tombstone[];
  /** Changed invoices, which the same write moves to the archive so that hooks never read them. */
  readonly invoices?: readonly Invoice[];
  /** No invoice has time after this instant. */
  readonly billedUntil?: number;
  /** What imports were given, if changed since the last compaction. */
  readonly imports?: readonly ImportedTask[];
  /** A random name for the last exchange with other machines. */
  readonly exchange?: string;
  /** When each value was edited since that exchange. */
  readonly edits?: readonly Edit[];
  /** The clock that dates edits, which never runs backward. */
  readonly editedAt?: number;
  /** When a sound, shared store was restored; the next exchange sends that as an edit. */
  readonly restoredAt?: number;
  /** The tasks whose terms two machines set differently, and when that was found. */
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
