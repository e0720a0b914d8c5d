import * as v from 'valibot';
import { bestEffort } from '../../base/system/errors.ts';
import { replaceFile } from '../../base/system/files.ts';
import { readOptionalJson } from '../../base/system/optional-json.ts';
import type { Store } from '../../store/store.ts';
import { type Preferences, SORTS } from './state.ts';

/** What the tree's figures can cover, in the order that the key goes through them. */
export const TREE_PERIODS = ['today', 'this week', 'this month', 'all time'] as const;
export type TreePeriod = (typeof TREE_PERIODS)[number];

const FILE = 'dashboard.json';
const DEFAULTS: Preferences = { folded: [], showClosed: false, sort: 'added', period: 'all time' };

const schema = v.object({
  selected: v.optional(v.number()),
  folded: v.array(v.number()),
  showClosed: v.boolean(),
  sort: v.picklist(SORTS),
  period: v.optional(v.picklist(TREE_PERIODS), DEFAULTS.period),
});

// These are only conveniences, so a file that cannot be read or written is ignored.

export const loadPreferences = (store: Store): Preferences => readOptionalJson(store.path(FILE), schema) ?? DEFAULTS;

export const preferencesText = ({ selected, folded, showClosed, sort, period }: Preferences): string =>
  `${JSON.stringify({ selected, folded, showClosed, sort, period })}\n`;

export const savePreferences = (store: Store, text: string): void =>
  bestEffort(() => replaceFile(store.path(FILE), text, store.mode));
