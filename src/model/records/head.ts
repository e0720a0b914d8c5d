import type { Range } from '../../base/range.ts';
import { type Cost, costFields, type Price, priceFields } from './cost.ts';
import type { ImportedTask } from './imports.ts';
import { importedTaskFields } from './imports.ts';
import type { Invoice } from './invoice.ts';
import { invoiceFields } from './invoice.ts';
import type { AgentWork, Project, Session } from './session.ts';
import { projectFields, sessionFields } from './session.ts';
import type { NextIds, Table } from './shapes.ts';
import { COUNT, FLAG, INSTANT, list, map, NAME, NUMBER, optional, POSITIVE, record, text } from './shapes.ts';
import type { Summed } from './sums.ts';
import type { Task } from './task.ts';
import { TASK_FIELDS } from './task.ts';
import type { Unassigned } from './time.ts';
import { RANGE_FIELDS, UNASSIGNED_FIELDS } from './time.ts';

export interface Settings {
  /** The seconds that a clock runs after a beat. */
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
  /** The sender's name and address on invoices. */
  readonly sender?: string;
  /** The sender's country, in two letters. */
  readonly country?: string;
  /** The sender's VAT id or tax number. */
  readonly vatId?: string;
  /** The account to pay into. */
  readonly iban?: string;
  /** The pattern of invoice numbers. */
  readonly invoicePattern?: string;
  /** The person's prices, for models that have no list price. */
  readonly prices?: readonly Price[];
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
  /** A random name; revisions compare only under the same one. */
  readonly storeId: string;
  /** The revision, which each write raises by one. */
  readonly rev: number;
  /** After a restore, this `storeId`'s first revision; earlier cursors are refused. */
  readonly firstRev?: number;
  /** The next id of each kind. */
  readonly next: NextIds;
  readonly settings: Settings;
  readonly sessions: readonly Session[];
  /** The last week's messages with no task. */
  readonly unassigned: readonly Unassigned[];
  /** The gap id of the ongoing absence. */
  readonly absenceId?: number;
  /** Which days the index has summed. */
  readonly summed?: Summed;
  /** When agents worked after a clock had run out. */
  readonly work: readonly AgentWork[];
  /** The projects worked in, latest first. */
  readonly places: readonly Project[];
  /** When each client last sent a beat. */
  readonly clients: Readonly<Record<string, number>>;
  readonly tasks: readonly Task[];
  /** A tombstone for each removed task. */
  readonly deleted: readonly Tombstone[];
  /** Changed invoices; the same write archives them, so hooks never read any. */
  readonly invoices?: readonly Invoice[];
  /** No invoice has time after this instant; absent until there is an invoice. */
  readonly billedUntil?: number;
  /** What imports were given, if changed since the last compaction. */
  readonly imports?: readonly ImportedTask[];
  /** Changed costs of conversations; the same write archives them. */
  readonly costs?: readonly Cost[];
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

// These tables are functions, so that hooks do not pay for building them.

export const settingsFields = (): Table<Settings> => ({
  window: { shape: POSITIVE },
  weekStart: { shape: { is: 'weekday' } },
  evening: optional(COUNT),
  notWork: optional(list(text())),
  presence: optional(FLAG),
  notify: optional(FLAG),
  startView: optional(text()),
  sender: optional(text()),
  country: optional({ is: 'country' }),
  vatId: optional(text()),
  iban: optional(text()),
  invoicePattern: optional(text()),
  prices: optional(list(record(priceFields()))),
});

const editFields = (): Table<Edit> => ({
  name: { shape: text() },
  at: { shape: NUMBER },
  was: optional(record({ task: { shape: text() }, ...RANGE_FIELDS })),
});

export const headFields = (): Table<Head> => ({
  storeId: { shape: text() },
  rev: { shape: COUNT },
  firstRev: optional(COUNT),
  next: {
    shape: record({
      task: { shape: POSITIVE },
      item: { shape: POSITIVE },
      period: { shape: POSITIVE },
      gap: { shape: POSITIVE },
    } satisfies Table<NextIds>),
  },
  settings: { shape: record(settingsFields()) },
  sessions: { shape: list(record(sessionFields())) },
  unassigned: { shape: list(record(UNASSIGNED_FIELDS)) },
  absenceId: optional(COUNT),
  summed: optional(
    record({
      index: { shape: record({ file: { shape: NAME } }) },
      end: { shape: INSTANT },
      stale: { shape: list(record(RANGE_FIELDS)) },
    } satisfies Table<Summed>),
  ),
  work: { shape: list(record({ task: { shape: COUNT }, ...RANGE_FIELDS } satisfies Table<AgentWork>)) },
  places: { shape: list(record(projectFields())) },
  clients: { shape: map(INSTANT) },
  tasks: { shape: list(record(TASK_FIELDS)) },
  deleted: { shape: list(record({ id: { shape: COUNT }, rev: { shape: COUNT } } satisfies Table<Tombstone>)) },
  invoices: optional(list(record(invoiceFields()))),
  billedUntil: optional(INSTANT),
  imports: optional(list(record(importedTaskFields()))),
  costs: optional(list(record(costFields()))),
  exchange: optional(text()),
  edits: optional(list(record(editFields()))),
  editedAt: optional(NUMBER),
  restoredAt: optional(NUMBER),
  disputes: optional(list(record({ task: { shape: COUNT }, at: { shape: INSTANT } }))),
});
