import fs from 'node:fs';
import * as v from 'valibot';
import { bestEffort, replaceFile } from '../storage/disk.ts';
import type { Store } from '../storage/store.ts';
import { type Preferences, SORTS } from './state.ts';

const FILE = 'dashboard.json';
const DEFAULTS: Preferences = { folded: [], showClosed: false, sort: 'added' };

const schema = v.object({
  selected: v.optional(v.number()),
  folded: v.array(v.number()),
  showClosed: v.boolean(),
  sort: v.picklist(SORTS),
});

// Only a convenience is at stake here, so a file that cannot be read or written is not worth a word.

export function loadPreferences(store: Store): Preferences {
  try {
    return v.parse(schema, JSON.parse(fs.readFileSync(store.path(FILE), 'utf8')));
  } catch {
    return DEFAULTS;
  }
}

export const preferencesText = ({ selected, folded, showClosed, sort }: Preferences): string =>
  `${JSON.stringify({ selected, folded, showClosed, sort })}\n`;

export const savePreferences = (store: Store, text: string): void =>
  bestEffort(() => replaceFile(store.path(FILE), text, store.mode));
