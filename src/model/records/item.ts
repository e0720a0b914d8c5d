import { COUNT, FLAG, INSTANT, id, list, oneOf, optional, record, type Table, text, UID } from './shapes.ts';

export const ITEM_STATUSES = ['pending', 'done', 'blocked'] as const;

export const PROOF_KINDS = ['action', 'evidence', 'analysis'] as const;

export type ProofKind = (typeof PROOF_KINDS)[number];

/** One run of `todo-run`. */
export interface Receipt {
  readonly id: string;
  readonly command: readonly string[];
  readonly directory: string;
  /** How many revisions the scope had at the time. */
  readonly scope: number;
  readonly start: number;
  /** When it ended; with none, the outcome is uncertain. */
  readonly end?: number;
  /** Its exit status. */
  readonly status?: number;
  /** The signal that killed it. */
  readonly signal?: string;
  /** The item's project, if the run was outside it and so proves nothing. */
  readonly outside?: string;
}

export interface Citation {
  /** The file's path from the project's root. */
  readonly source: string;
  /** The page that the file is a saved copy of. */
  readonly url?: string;
  readonly quote: string;
  /** The file's hash at the time. */
  readonly sha256: string;
  /** How many revisions the scope had at the time. */
  readonly scope: number;
  readonly at: number;
}

export interface ItemResult {
  /** What the work found, which is partial until the item is done. */
  readonly result?: string;
  /** The items that the result was drawn from. */
  readonly from?: readonly number[];
}

export interface Item extends ItemResult {
  readonly id: number;
  /** The item's id on every machine; where absent, it is derived from `id`. */
  readonly uid?: string;
  readonly text: string;
  readonly status: (typeof ITEM_STATUSES)[number];
  /** When it was done, if known. */
  readonly doneAt?: number;
  /** Why it is blocked. */
  readonly reason?: string;
  /** The items that must be done first. */
  readonly after?: readonly number[];
  /** The kind of proof that it needs. */
  readonly verify?: ProofKind;
  /** The command that proves an action, as words. */
  readonly expect?: readonly string[];
  /** The repository in which that command was given. */
  readonly project?: string;
  /** Its last 10 runs, and the last of each earlier scope. */
  readonly receipts?: readonly Receipt[];
  /** Its last 20 quotations from files. */
  readonly citations?: readonly Citation[];
  /** Its results from before each revision of the scope. */
  readonly earlier?: readonly (ItemResult & { readonly scope: number })[];
  /** True if it is done on proof from an earlier scope. */
  readonly reused?: boolean;
  /** True if the person marked it done without proof. */
  readonly overridden?: boolean;
}

/** How far an agent may continue by itself. At least one of the three limits is set. */
export interface Allocation {
  /** The limit on turns. */
  readonly turns?: number;
  /** The limit on time. */
  readonly seconds?: number;
  /** The limit on tokens of all kinds, cached ones included. */
  readonly tokens?: number;
  readonly usedTurns: number;
  readonly usedSeconds: number;
  /** Counted only while there is a limit on them. */
  readonly usedTokens?: number;
  /** The time of the last request in `usedTokens`, in milliseconds. */
  readonly countedMs?: number;
  /** True if the last turn's tokens could not be read. */
  readonly isUnmetered?: boolean;
  /** When the latest grant was made. */
  readonly grantedAt: number;
  /** The revision of that grant. */
  readonly grantedRev: number;
  /** The only conversation that may use the grant. */
  readonly session?: string;
  /** A fingerprint of the items when the agent was last told to continue. */
  readonly progress?: number;
  /** How many turns in a row have left `progress` the same. */
  readonly stalls?: number;
  /** True if the client has restarted since, which ends the grant. */
  readonly wasRestarted?: boolean;
  /** The commands that the person has seen, which need no further permission. */
  readonly approved?: readonly string[];
}

const RECEIPT_FIELDS = {
  id: { shape: text() },
  command: { shape: list(text()), json: 'if-set' },
  directory: { shape: text(), json: 'if-set' },
  scope: { shape: COUNT, json: 'if-set' },
  start: { shape: INSTANT, json: 'if-set' },
  end: { shape: INSTANT, unset: 'absent', json: 'or-null' },
  status: { shape: COUNT, unset: 'absent', json: 'or-null' },
  signal: { shape: text(), unset: 'absent', json: 'or-null' },
  outside: { shape: text(), unset: 'absent', json: 'if-set' },
} satisfies Table<Receipt>;

const CITATION_FIELDS = {
  source: { shape: text(), json: 'if-set' },
  url: { shape: text('link'), unset: 'absent', json: 'if-set' },
  quote: { shape: text('quote'), json: 'if-set' },
  sha256: { shape: text(), json: 'if-set' },
  scope: { shape: COUNT, json: 'if-set' },
  at: { shape: INSTANT, json: 'if-set' },
} satisfies Table<Citation>;

const RESULT_FIELDS = {
  result: { shape: text('result'), unset: 'absent', json: 'if-set' },
  from: { shape: list(id('item')), unset: 'absent', json: 'if-set' },
} satisfies Table<ItemResult>;

export const ITEM_FIELDS = {
  id: { shape: id('item'), json: 'if-set' },
  uid: optional(UID),
  text: { shape: text('item'), json: 'if-set' },
  status: { shape: oneOf(ITEM_STATUSES), json: 'if-set' },
  doneAt: { shape: INSTANT, unset: 'absent', json: 'if-set' },
  reason: { shape: text('reason'), unset: 'absent', json: 'if-set' },
  after: { shape: list(id('item')), unset: 'absent', json: 'if-set' },
  verify: { shape: oneOf(PROOF_KINDS), unset: 'absent', json: 'if-set' },
  expect: { shape: list(text('command')), unset: 'absent', json: 'if-set' },
  project: { shape: text(), unset: 'absent', json: 'if-set' },
  ...RESULT_FIELDS,
  receipts: { shape: list(record(RECEIPT_FIELDS)), unset: 'absent', json: 'if-set' },
  citations: { shape: list(record(CITATION_FIELDS)), unset: 'absent', json: 'if-set' },
  earlier: {
    shape: list(record({ scope: { shape: COUNT, json: 'if-set' }, ...RESULT_FIELDS })),
    unset: 'absent',
    json: 'if-set',
  },
  reused: { shape: FLAG, unset: 'absent', json: 'if-set' },
  overridden: { shape: FLAG, unset: 'absent', json: 'if-set' },
} satisfies Table<Item>;

export const ALLOCATION_FIELDS = {
  turns: { shape: COUNT, unset: 'absent', json: 'or-null' },
  seconds: { shape: COUNT, unset: 'absent', json: 'or-null' },
  tokens: { shape: COUNT, unset: 'absent', json: 'if-set' },
  usedTurns: { shape: COUNT, json: 'if-set' },
  usedSeconds: { shape: COUNT, json: 'if-set' },
  usedTokens: { shape: COUNT, unset: 'absent', json: 'if-set' },
  countedMs: optional(COUNT),
  isUnmetered: optional(FLAG),
  grantedAt: { shape: INSTANT },
  grantedRev: { shape: COUNT },
  session: optional(text()),
  progress: optional(COUNT),
  stalls: optional(COUNT),
  wasRestarted: optional(FLAG),
  approved: optional(list(text())),
} satisfies Table<Allocation>;
