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
  /** Its word in the footer, if it has a place there. */
  readonly hint?: string | ((ui: UiState) => string | undefined);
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
