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
