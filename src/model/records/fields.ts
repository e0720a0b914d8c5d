import { DAY_NOTE_FIELDS, TERMS_FIELDS } from './billing-fields.ts';
import {
  COUNT,
  DATE,
  FLAG,
  FRACTION,
  INSTANT,
  id,
  list,
  oneOf,
  POSITIVE,
  record,
  type SplitTable,
  type Table,
  text,
  UID,
} from './shapes.ts';
import type {
  Allocation,
  BeatList,
  Citation,
  Clock,
  Finding,
  Gap,
  Item,
  KeptShare,
  Period,
  Receipt,
  Task,
  Unassigned,
} from './task.ts';
import { ITEM_STATUSES, PERIOD_KINDS, PRIORITIES, PROOF_KINDS } from './task.ts';

// One row for each field of each record. The store's schema, the limits, `--json`, `export`, editing and splitting are
// all read off these tables, and the compiler insists on a row for every field of the model.

const BEAT_LIST_FIELDS = {
  session: { shape: text() },
  window: { shape: POSITIVE },
  project: { shape: text(), unset: 'absent' },
  followed: { shape: FLAG, unset: 'absent' },
  at: { shape: list(INSTANT) },
} satisfies Table<BeatList>;

export const CLOCK_FIELDS = {
  start: { shape: INSTANT, json: 'if-set' },
  lastBeat: { shape: INSTANT, json: 'if-set' },
  window: { shape: POSITIVE },
  held: { shape: FLAG, unset: 'absent', json: 'if-set' },
  by: { shape: text(), unset: 'absent' },
  beats: { shape: list(record(BEAT_LIST_FIELDS)), unset: 'absent' },
  unlistedUntil: { shape: INSTANT, unset: 'absent' },
  night: { shape: FLAG, unset: 'absent' },
} satisfies Table<Clock>;

const RANGE_FIELDS = { start: { shape: INSTANT }, end: { shape: INSTANT } };

export const UNASSIGNED_FIELDS = {
  id: { shape: id('gap') },
  session: { shape: text() },
  ...CLOCK_FIELDS,
  end: { shape: INSTANT, unset: 'absent' },
  answered: { shape: list(record(RANGE_FIELDS)), unset: 'absent' },
  notWork: { shape: FLAG, unset: 'absent' },
  yields: { shape: FLAG, unset: 'absent' },
  unsure: { shape: FLAG, unset: 'absent' },
  machine: { shape: text(), unset: 'absent' },
} satisfies Table<Unassigned>;

const KEPT_SHARE_FIELDS = {
  ...RANGE_FIELDS,
  share: { shape: FRACTION },
  among: { shape: POSITIVE },
} satisfies Table<KeptShare>;

/** The parts of a period also have their ends and their beats cut to fit: see `partsOf`. */
const TIME_FIELDS = {
  start: { shape: INSTANT, json: 'if-set', onSplit: 'copied' },
  end: { shape: INSTANT, json: 'if-set', onSplit: 'copied' },
  kind: { shape: oneOf(PERIOD_KINDS), json: 'if-set', onSplit: 'copied' },
  lastBeat: { shape: INSTANT, unset: 'absent', json: 'if-set', onSplit: 'copied' },
  by: { shape: text(), unset: 'absent', json: 'if-set', onSplit: 'copied' },
  dateOnly: { shape: FLAG, unset: 'absent', json: 'if-set', onSplit: 'copied' },
  notBillable: { shape: FLAG, unset: 'absent', json: 'if-set', onSplit: 'copied' },
  machine: { shape: text(), unset: 'absent', json: 'if-set', onSplit: 'copied' },
  beats: { ...CLOCK_FIELDS.beats, onSplit: 'copied' },
  unlistedUntil: { ...CLOCK_FIELDS.unlistedUntil, onSplit: 'copied' },
  yields: { shape: FLAG, unset: 'absent', onSplit: 'copied' },
} satisfies SplitTable<Omit<Period, 'id'>>;

export const PERIOD_FIELDS = {
  id: { shape: id('period'), json: 'if-set', onSplit: 'stays' },
  ...TIME_FIELDS,
} satisfies SplitTable<Period>;

export const GAP_FIELDS = {
  id: { shape: id('gap'), json: 'if-set', onSplit: 'stays' },
  start: { shape: INSTANT, json: 'if-set', onSplit: 'copied' },
  end: { shape: INSTANT, json: 'if-set', onSplit: 'copied' },
  night: { shape: FLAG, unset: 'absent', onSplit: 'copied' },
  machine: PERIOD_FIELDS.machine,
} satisfies SplitTable<Gap>;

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

const FINDING_FIELDS = {
  result: { shape: text('result'), unset: 'absent', json: 'if-set' },
  from: { shape: list(id('item')), unset: 'absent', json: 'if-set' },
} satisfies Table<Finding>;

export const ITEM_FIELDS = {
  id: { shape: id('item'), json: 'if-set' },
  uid: { shape: UID, unset: 'absent' },
  text: { shape: text('item'), json: 'if-set' },
  status: { shape: oneOf(ITEM_STATUSES), json: 'if-set' },
  doneAt: { shape: INSTANT, unset: 'absent', json: 'if-set' },
  reason: { shape: text('reason'), unset: 'absent', json: 'if-set' },
  after: { shape: list(id('item')), unset: 'absent', json: 'if-set' },
  verify: { shape: oneOf(PROOF_KINDS), unset: 'absent', json: 'if-set' },
  expect: { shape: list(text('command')), unset: 'absent', json: 'if-set' },
  project: { shape: text(), unset: 'absent', json: 'if-set' },
  ...FINDING_FIELDS,
  receipts: { shape: list(record(RECEIPT_FIELDS)), unset: 'absent', json: 'if-set' },
  citations: { shape: list(record(CITATION_FIELDS)), unset: 'absent', json: 'if-set' },
  earlier: {
    shape: list(record({ scope: { shape: COUNT, json: 'if-set' }, ...FINDING_FIELDS })),
    unset: 'absent',
    json: 'if-set',
  },
  reused: { shape: FLAG, unset: 'absent', json: 'if-set' },
  overridden: { shape: FLAG, unset: 'absent', json: 'if-set' },
} satisfies Table<Item>;

export const ALLOCATION_FIELDS = {
  turns: { shape: COUNT, unset: 'absent', json: 'or-null' },
  seconds: { shape: COUNT, unset: 'absent', json: 'or-null' },
  usedTurns: { shape: COUNT, json: 'if-set' },
  usedSeconds: { shape: COUNT, json: 'if-set' },
  grantedAt: { shape: INSTANT },
  grantedRev: { shape: COUNT },
  session: { shape: text(), unset: 'absent' },
  progress: { shape: COUNT, unset: 'absent' },
  stalls: { shape: COUNT, unset: 'absent' },
  wasRestarted: { shape: FLAG, unset: 'absent' },
  approved: { shape: list(text()), unset: 'absent' },
} satisfies Table<Allocation>;

/** A task is split when it becomes a folder: the folder keeps the id, and a new child takes over the work. */
export const TASK_FIELDS = {
  id: { shape: POSITIVE, json: 'if-set', onSplit: 'stays' },
  // A stored task that has none gets one as it is read.
  uid: { shape: UID, unset: 'absent', json: 'if-set', onSplit: 'stays' },
  rev: { shape: COUNT, json: 'if-set', onSplit: 'copied' },
  title: {
    shape: text('title'),
    json: 'if-set',
    onSplit: 'copied',
    edit: { label: 'Title', value: 'text', help: 'a new title' },
  },
  type: {
    shape: text('type'),
    json: 'if-set',
    onSplit: 'copied',
    edit: { label: 'Type', value: 'type', help: 'a new type' },
  },
  parent: { shape: COUNT, unset: 'null', json: 'or-null', onSplit: 'stays' },
  created: { shape: INSTANT, onSplit: 'copied' },
  note: {
    shape: text('note'),
    unset: 'absent',
    json: 'or-null',
    onSplit: 'stays',
    edit: { label: 'Note', value: 'text', help: 'a note' },
  },
  link: {
    shape: text('link'),
    unset: 'absent',
    json: 'or-null',
    onSplit: 'stays',
    edit: { label: 'Link', value: 'url', help: 'a ticket or pull request' },
  },
  due: { shape: DATE, unset: 'absent', json: 'or-null', onSplit: 'moves' },
  planned: { shape: DATE, unset: 'absent', json: 'or-null', onSplit: 'moves' },
  priority: { shape: oneOf(PRIORITIES), unset: 'absent', json: 'if-set', byDefault: 'normal', onSplit: 'moves' },
  estimateSeconds: { shape: POSITIVE, unset: 'absent', json: 'or-null', onSplit: 'moves' },
  tags: { shape: list(text('tag')), unset: 'absent', json: 'if-set', byDefault: [], onSplit: 'copied' },
  order: { shape: COUNT, unset: 'absent', onSplit: 'stays' },
  // Neither is in `--json`, which agents read.
  terms: { shape: record(TERMS_FIELDS), unset: 'absent', onSplit: 'stays' },
  dayNotes: { shape: list(record(DAY_NOTE_FIELDS)), unset: 'absent', onSplit: 'moves' },
  workId: { shape: POSITIVE, unset: 'absent', onSplit: 'stays' },
  pausedAt: { shape: INSTANT, unset: 'absent', onSplit: 'moves' },
  closedAt: { shape: INSTANT, unset: 'absent', onSplit: 'copied' },
  scopes: {
    shape: list(record({ text: { shape: text('scope') }, at: { shape: INSTANT } })),
    unset: 'absent',
    onSplit: 'moves',
  },
  allocation: { shape: record(ALLOCATION_FIELDS), unset: 'absent', json: 'if-set', onSplit: 'moves' },
  origin: { shape: text(), unset: 'absent', onSplit: 'moves' },
  forced: { shape: FLAG, unset: 'absent', json: 'if-set', onSplit: 'moves' },
  tookOver: { shape: FLAG, unset: 'absent', onSplit: 'stays' },
  clock: { shape: record(CLOCK_FIELDS), unset: 'null', json: 'or-null', onSplit: 'moves' },
  elsewhere: {
    shape: list(record({ machine: { shape: text(), json: 'if-set' }, ...CLOCK_FIELDS })),
    unset: 'absent',
    json: 'if-set',
    onSplit: 'moves',
  },
  older: {
    shape: list(record({ file: { shape: text() }, ...RANGE_FIELDS })),
    unset: 'absent',
    onSplit: 'moves',
  },
  periods: { shape: list(record(PERIOD_FIELDS)), onSplit: 'moves' },
  gaps: { shape: list(record(GAP_FIELDS)), json: 'if-set', onSplit: 'moves' },
  keptShares: { shape: list(record(KEPT_SHARE_FIELDS)), unset: 'absent', onSplit: 'moves' },
  takenOff: { shape: list(record(TIME_FIELDS)), unset: 'absent', onSplit: 'moves' },
  items: { shape: list(record(ITEM_FIELDS)), json: 'if-set', onSplit: 'moves' },
} satisfies SplitTable<Task>;
