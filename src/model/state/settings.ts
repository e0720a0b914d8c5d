import { Refusal } from '../../base/errors/refusal.ts';
import { HOUR, MINUTE } from '../../base/range.ts';
import { DAWN, DEFAULT_EVENING } from '../clock/night.ts';
import type { Settings } from '../records/head.ts';
import type { Draft } from './draft.ts';

export function changeSettings(draft: Draft, change: Partial<Settings>): Settings {
  const settings = { ...draft.settings, ...change };
  if (settings.window < MINUTE || settings.window > 24 * HOUR) {
    throw new Refusal('bad-window', 'The window must be between 1 minute and 24 hours.', 'For example: 20m');
  }
  if ((settings.evening ?? DEFAULT_EVENING) <= DAWN)
    throw new Refusal('bad-setting', 'The evening must begin after 05:00 and before midnight.', 'For example: 15:00');
  draft.set({ settings });
  draft.label = 'a change of settings';
  return settings;
}
