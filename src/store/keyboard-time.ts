import fs from 'node:fs';
import * as v from 'valibot';
import type { Range } from '../base/range.ts';
import { bestEffort } from '../base/system/errors.ts';
import { replaceFile } from '../base/system/files.ts';
import { readOptionalJson } from '../base/system/optional-json.ts';
import type { Store } from './store.ts';

// When the person was at the keyboard. This is only evidence and never counts as time, so it is kept outside the
// store's revisions, and is safe to lose.

const FILE = 'keyboard.json';

const schema = v.array(v.object({ start: v.number(), end: v.number() }));

export const loadKeyboardTime = (store: Store): Range[] => readOptionalJson(store.path(FILE), schema) ?? [];

export const saveKeyboardTime = (store: Store, stretches: readonly Range[]): void =>
  bestEffort(() => replaceFile(store.path(FILE), `${JSON.stringify(stretches)}\n`, store.mode));

export const forgetKeyboardTime = (store: Store): void => bestEffort(() => fs.unlinkSync(store.path(FILE)));
