import { deepEqual } from '../../base/equal.ts';
import type { Range } from '../../base/range.ts';
import { buildTree } from '../../model/tasks/tree.ts';
import { modelAt } from './model.ts';
import type { CostsByTask, Dash, UiState } from './types.ts';

/**
 * A selector for derived data. It gives the same object until one of its inputs changes, so a component that
 * subscribes to it renders only then, and a key's action reuses what the screen has computed.
 */
export const selector =
  <const A extends readonly unknown[], R>(inputs: (ui: UiState) => A, compute: (...args: A) => R) =>
  (ui: UiState): R =>
    ui.cache.get(compute, ...inputs(ui));

/** Every task there is, which in a large store takes a moment. */
export const wholeTreeOf = selector(
  (ui) => [ui.data.state],
  (state) => buildTree(state.tasks()),
);

export const modelOf = selector((ui) => [ui.data, ui.now, ui.pinned], modelAt);

export const costsDuring = (ui: UiState, range?: Range): CostsByTask | undefined =>
  ui.features.map((feature) => feature.costsIn?.(ui, range)).find((costs) => costs?.size);

/** State that belongs to one view or feature, such as the day on show. It lasts until the dashboard quits. */
export function viewState<T extends object>(initial: T) {
  const get = (ui: UiState): T => (ui.viewStates.get(initial) as T | undefined) ?? initial;
  const set = (dash: Dash, change: Partial<T>): void =>
    dash.set({ viewStates: new Map(dash.ui.viewStates).set(initial, { ...get(dash.ui), ...change }) });
  /** For a value that is polled: it is set, and drawn again, only if it differs. */
  const update = (dash: Dash, value: T): void => (deepEqual(value, get(dash.ui)) ? undefined : set(dash, value));
  return { get, set, update };
}

/** Like `selector`, but `compute` gets the whole state. It must read nothing that can change apart from the inputs. */
export function cached<R>(inputs: (ui: UiState) => readonly unknown[], compute: (ui: UiState) => R) {
  const newSlot = (..._: readonly unknown[]): { value?: [R] } => ({});
  return (ui: UiState): R => {
    const slot = ui.cache.get(newSlot, ...inputs(ui));
    slot.value ??= [compute(ui)];
    return slot.value[0];
  };
}
