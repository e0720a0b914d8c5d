import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import type { Allocation, Item } from './item.ts';
import { ALLOCATION_FIELDS, ITEM_FIELDS } from './item.ts';
import {
  COUNT,
  DATE,
  FLAG,
  INSTANT,
  list,
  oneOf,
  POSITIVE,
  record,
  SECONDS,
  type SplitTable,
  text,
  UID,
} from './shapes.ts';
import type { DayNote, Terms } from './terms.ts';
import { DAY_NOTE_FIELDS, TERMS_FIELDS } from './terms.ts';
import type { Clock, EarlierPeriods, Gap, KeptShare, Period, RemoteClock } from './time.ts';
import { CLOCK_FIELDS, GAP_FIELDS, KEPT_SHARE_FIELDS, PERIOD_FIELDS, TIME_FIELDS } from './time.ts';

export const PRIORITIES = ['high', 'normal', 'low'] as const;
export type Priority = (typeof PRIORITIES)[number];

export interface Task {
  readonly id: number;
  /** The task's id on every machine. */
  readonly uid: string;
  /** The revision that last changed it. */
  readonly rev: number;
  readonly title: string;
  readonly type: string;
  /** The id of its folder. */
  readonly parent: number | null;
  readonly created: number;
  /** Free text. */
  readonly note?: string;
  /** A ticket or pull request. */
  readonly link?: string;
  /** The day by which it should be done. */
  readonly due?: CalendarDate;
  /** The day planned for working on it. */
  readonly planned?: CalendarDate;
  /** How urgent it is. */
  readonly priority?: Priority;
  /** How long it should take. */
  readonly estimateSeconds?: number;
  /** How often it repeats, such as `week`, `2 months` or `fri`. Closing it makes the next. */
  readonly every?: string;
  /** For a task that repeats: the uid of the first of its series, and the date that the series is counted from. */
  readonly series?: { readonly first: string; readonly start: CalendarDate };
  /** The tasks that must be closed before it is ready: their uids, and in `--json` their ids. */
  readonly needs?: readonly string[];
  /** A list of words in lower case. */
  readonly tags?: readonly string[];
  /** Its position once moved by hand; until then, its id. */
  readonly order?: number;
  /** Its billing terms. */
  readonly terms?: Terms;
  /** What was done on each day. */
  readonly dayNotes?: readonly DayNote[];
  /** The id that invoices know its time by, if not its own. */
  readonly workId?: number;
  readonly pausedAt?: number;
  readonly closedAt?: number;
  /** Each revision of its scope, oldest first. */
  readonly scopes?: readonly { readonly text: string; readonly at: number }[];
  /** How far an agent may continue by itself. */
  readonly allocation?: Allocation;
  /** Its key in the source that it was imported from. */
  readonly origin?: string;
  /** True if it was closed with unproven items. */
  readonly forced?: boolean;
  /** True if it took over its parent's work when that became a folder. */
  readonly tookOver?: boolean;
  /** Its clock on this machine. */
  readonly clock: Clock | null;
  /** Other machines' clocks, as last heard. */
  readonly elsewhere?: readonly RemoteClock[];
  /** The periods before `periods`, if the task has very many. Reach them through clock/periods.ts. */
  readonly earlierPeriods?: EarlierPeriods;
  /** Its latest periods, in order and never overlapping. */
  readonly periods: readonly Period[];
  /** Its unanswered absences. */
  readonly gaps: readonly Gap[];
  /** Its shares of overlapping time, as fixed by corrections. */
  readonly keptShares?: readonly KeptShare[];
  /** What `time set` took off, kept for putting back. */
  readonly takenOff?: readonly Omit<Period, 'id'>[];
  readonly items: readonly Item[];
}

/**
 * The permanent id of a task's time. It is the task's own id until the task becomes a folder. Then the folder swaps it
 * with the child that takes over the work.
 */
export const workIdOf = (task: Task): number => task.workId ?? task.id;

/** Whether a task has a clock, here or on another machine. */
export const hasClock = ({ clock, elsewhere }: Task): boolean => clock !== null || elsewhere !== undefined;

/** A task is split when it becomes a folder: the folder keeps the id, and a new child takes over the work. */
export const TASK_FIELDS = {
  id: { shape: POSITIVE, json: 'if-set', onSplit: 'stays' },
  uid: { shape: UID, json: 'if-set', onSplit: 'stays' },
  rev: { shape: COUNT, json: 'if-set', onSplit: 'copied' },
  title: {
    shape: text('title'),
    json: 'if-set',
    onSplit: 'copied',
    edit: { label: 'Title', value: 'text', help: 'a new title', hasOwnWords: true },
  },
  type: {
    shape: text('type'),
    json: 'if-set',
    onSplit: 'copied',
    edit: { label: 'Type', value: 'type', help: 'a new type', hasOwnWords: true },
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
  due: {
    shape: DATE,
    unset: 'absent',
    json: 'or-null',
    onSplit: 'moves',
    edit: {
      label: 'Due',
      value: 'date',
      help: 'such as fri, tomorrow or "in 3 days"; none clears this and those below',
      hasOwnWords: true,
    },
  },
  planned: {
    shape: DATE,
    unset: 'absent',
    json: 'or-null',
    onSplit: 'moves',
    edit: { label: 'Plan', value: 'date', help: 'the day to work on it', hasOwnWords: true },
  },
  priority: {
    shape: oneOf(PRIORITIES),
    unset: 'absent',
    json: 'if-set',
    byDefault: 'normal',
    onSplit: 'moves',
    edit: { label: 'Priority', value: 'level', help: 'high, normal or low', hasOwnWords: true },
  },
  estimateSeconds: {
    shape: SECONDS,
    unset: 'absent',
    json: 'or-null',
    onSplit: 'moves',
    edit: { label: 'Estimate', value: 'duration', help: 'such as 2h', hasOwnWords: true },
  },
  every: {
    shape: { is: 'repeat' },
    unset: 'absent',
    json: 'if-set',
    onSplit: 'moves',
    edit: { label: 'Every', value: 'step', help: 'repeat it: day, week, month, "2 weeks" or fri', hasOwnWords: true },
  },
  series: { shape: record({ first: { shape: UID }, start: { shape: DATE } }), unset: 'absent', onSplit: 'moves' },
  needs: { shape: list(UID), unset: 'absent', onSplit: 'stays' },
  tags: { shape: list(text('tag')), unset: 'absent', json: 'if-set', byDefault: [], onSplit: 'copied' },
  order: { shape: COUNT, unset: 'absent', onSplit: 'stays' },
  // Agents read `--json`, so it has neither the terms nor the notes on days.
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
  periods: { shape: list(record(PERIOD_FIELDS)), onSplit: 'moves' },
  gaps: { shape: list(record(GAP_FIELDS)), json: 'if-set', onSplit: 'moves' },
  keptShares: { shape: list(record(KEPT_SHARE_FIELDS)), unset: 'absent', onSplit: 'moves' },
  takenOff: { shape: list(record(TIME_FIELDS)), unset: 'absent', onSplit: 'moves' },
  items: { shape: list(record(ITEM_FIELDS)), json: 'if-set', onSplit: 'moves' },
} satisfies SplitTable<Omit<Task, 'earlierPeriods'>>;
