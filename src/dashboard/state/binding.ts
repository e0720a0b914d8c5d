import { runAsking } from '../dialogs/asking.ts';
import { cursorOf } from './cursor.ts';
import type { Dash, UiState } from './state.ts';

/** What a binding does, and when it cannot. */
export interface Action {
  /** `direction` is -1 for one of the binding's `backKeys`. */
  run(dash: Dash, direction: 1 | -1): void;
  /** Why it can do nothing just now. Its key then shows this sentence, and its hint leaves the footer. */
  unavailable?(ui: UiState): string | undefined;
}

/** A key. Dispatch, the footer, the help screen and the manual's page of keys are all read off these. */
export interface Binding extends Action {
  /** Characters, or names such as "enter" and "ctrl-n". */
  readonly keys: readonly string[];
  /** The keys that do the same in the other direction. */
  readonly backKeys?: readonly string[];
  /** How the keys are written for people, where the first one's name will not do. */
  readonly label?: string;
  readonly help: string;
  /** What the `backKeys` and the `keys` do. With these, `:` has a row for each. */
  readonly ways?: readonly [back: string, forward: string];
  /** Its word in the footer, if it has a place there. */
  readonly hint?: string | ((ui: UiState) => string | undefined);
}

const KEY_LABELS: Record<string, string> = {
  enter: '⏎',
  escape: 'esc',
  pageup: 'PgUp',
  pagedown: 'PgDn',
  home: 'Home',
  end: 'End',
};

export const keyLabel = (key: string): string => KEY_LABELS[key] ?? key;

/** Does what one of the binding's keys does, or says why it cannot. */
export function runBinding(dash: Dash, binding: Binding, key: string): void {
  const run = () => {
    const reason = binding.unavailable?.(dash.ui);
    if (reason) dash.say(reason);
    else binding.run(dash, binding.backKeys?.includes(key) ? -1 : 1);
  };
  // If its row has gone, a question must not pass to the next one.
  let cursor: string | undefined;
  runAsking(dash, run, () => cursorOf(dash.ui) === cursor && run());
  if (dash.ui.modes.at(-1)?.kind === 'menu') cursor = cursorOf(dash.ui);
}

export const VERTICAL = { keys: ['j', 'down'], backKeys: ['k', 'up'] };
export const HORIZONTAL = { keys: ['l', 'right'], backKeys: ['h', 'left'] };

/** An action on whatever `find` finds. While it finds nothing, the action is unavailable for that `reason`. */
export const actingOn = <T>(
  find: (ui: UiState) => T | undefined,
  reason: string,
  run: (dash: Dash, found: T, direction: 1 | -1) => void,
): Action => ({
  unavailable: (ui) => (find(ui) === undefined ? reason : undefined),
  run(dash, direction) {
    const found = find(dash.ui);
    if (found !== undefined) run(dash, found, direction);
  },
});
