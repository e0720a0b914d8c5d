import * as v from 'valibot';
import { bestEffort, replaceFile } from '../storage/disk.ts';
import { readNote } from '../storage/note.ts';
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

export const loadPreferences = (store: Store): Preferences => readNote(store.path(FILE), schema) ?? DEFAULTS;

export const preferencesText = ({ selected, folded, showClosed, sort }: Preferences): string =>
  `${JSON.stringify({ selected, folded, showClosed, sort })}\n`;

export const savePreferences = (store: Store, text: string): void =>
  bestEffort(() => replaceFile(store.path(FILE), text, store.mode));
