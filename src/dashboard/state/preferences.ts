import * as v from 'valibot';
import { bestEffort } from '../../base/system/errors.ts';
import { replaceFile } from '../../base/system/files.ts';
import { readOptionalJson } from '../../base/system/optional-json.ts';
import type { Store } from '../../store/store.ts';

/** The days that the tree's totals can cover, in the order that `v` steps through. */
export const TREE_PERIODS = ['today', 'this week', 'this month', 'all time'] as const;
export type TreePeriod = (typeof TREE_PERIODS)[number];

export const SORTS = ['added', 'recent', 'total'] as const;

/** What is remembered between runs. */
export interface Preferences {
  readonly selected?: number;
  readonly folded: readonly number[];
  readonly showClosed: boolean;
  readonly sort: (typeof SORTS)[number];
  readonly period: TreePeriod;
  /** The keys of offers that the person has declined for good. */
  readonly declined?: readonly string[];
  /** The client that tasks are handed to. */
  readonly client?: string;
}

const FILE = 'dashboard.json';
const DEFAULTS: Preferences = { folded: [], showClosed: false, sort: 'added', period: 'all time' };

const schema = v.object({
  selected: v.optional(v.number()),
  folded: v.array(v.number()),
  showClosed: v.boolean(),
  declined: v.optional(v.array(v.string())),
  client: v.optional(v.string()),
  sort: v.picklist(SORTS),
  period: v.optional(v.picklist(TREE_PERIODS), DEFAULTS.period),
});

// These are only conveniences, so failures to read or write the file are ignored.

export const loadPreferences = (store: Store): Preferences => readOptionalJson(store.path(FILE), schema) ?? DEFAULTS;

export const preferencesText = ({
  selected,
  folded,
  showClosed,
  sort,
  period,
  declined,
  client,
}: Preferences): string => `${JSON.stringify({ selected, folded, showClosed, sort, period, declined, client })}\n`;

export const savePreferences = (store: Store, text: string): void =>
  bestEffort(() => replaceFile(store.path(FILE), text, store.mode));
