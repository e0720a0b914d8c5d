import type { ComponentType } from 'react';
import type { Size } from '../../../components/ui/layout.tsx';
import type { OpenGap } from '../../model/records/sums.ts';
import type { TreeNode } from '../../model/tasks/tree.ts';
import type { Binding } from './binding.ts';
import type { Dash, UiState } from './state.ts';
import type { Target } from './target.ts';

/** Everything about one view. The rest of the dashboard knows a view only through these fields. */
export interface View {
  /** In the tabs, and with a capital in the help. */
  readonly name: string;
  /** For a view that opens from another, and has no tab or digit of its own: the other's name. */
  readonly parent?: string;
  /** For a view that not everyone wants. Until this is true or it is opened, it and those under it are hidden. */
  isInUse?(ui: UiState): boolean;
  /** It has no tab and no help, though its digit and `:` lead to it. `withViewsInUse` sets this. */
  readonly isHidden?: boolean;
  /** They outrank the keys that work everywhere. */
  readonly keys: readonly Binding[];
  /** Draws the main pane. */
  readonly Main: ComponentType<Size>;
  /** Draws a pane beside it in a wide terminal. A dialog takes its place. */
  readonly Side?: ComponentType<Size>;
  /** The keys of the rows that the cursor can stop on, in order. */
  stops(ui: UiState): readonly string[];

  /** The cursor starts on the last stop, not the first. */
  readonly startsAtEnd?: boolean;
  /** For a view that keeps its cursor somewhere other than `ui.cursors`. */
  readonly cursor?: { get(ui: UiState): string | undefined; set(dash: Dash, stop: string | undefined): void };
  /** The items, periods and gaps among the stops, for `onTarget`. */
  targets?(ui: UiState): readonly Target[];
  /** The task that Space, `p` and `H` mean here. Without this, it is the one in the header. */
  task?(ui: UiState): TreeNode | undefined;
  /** The gaps that `g` goes through here, in place of the usual ones. */
  gaps?(ui: UiState): readonly OpenGap[];
  /** What it showed no longer exists, so the dashboard returns to its parent. */
  isGone?(ui: UiState): boolean;
  /** The person has just changed the store from here. */
  onWrite?(dash: Dash): void;
  /** Has Esc first, as to clear marks. Returns whether it had a use for it. */
  onEscape?(dash: Dash): boolean;
  /** A few words for the right end of the tabs. `height` is the main pane's. */
  status?(ui: UiState, height: number): string;
  /** How many of its hints come before the shared ones in the footer. Without this, all do. */
  readonly leadingHints?: number;
}

/** State that belongs to one view, such as the timeline's day. It lasts until the dashboard quits. */
export function viewState<T extends object>(name: string, initial: T) {
  const get = (ui: UiState): T => (ui.viewStates[name] as T | undefined) ?? initial;
  const set = (dash: Dash, change: Partial<T>): void =>
    dash.set({ viewStates: { ...dash.ui.viewStates, [name]: { ...get(dash.ui), ...change } } });
  return { get, set };
}

/** The views that have a tab, in the order of their digits. */
export const tabsOf = (views: readonly View[]): View[] =>
  views.filter(({ parent, isHidden }) => parent === undefined && !isHidden);

/** The views with those hidden that are not in use, and the current one among them. */
export function withViewsInUse(ui: UiState): Pick<UiState, 'view' | 'views'> {
  const topOf = ({ name, parent = name }: View) => ui.views.find((view) => view.name === parent);
  const updated = (view: View): View => {
    const top = topOf(view);
    const isHidden = top !== topOf(ui.view) && top?.isInUse?.(ui) === false;
    return isHidden === (view.isHidden ?? false) ? view : { ...view, isHidden };
  };
  const [first, ...others] = ui.views;
  const views = [first, ...others.map(updated)] as const;
  return {
    view: views.find(({ name }) => name === ui.view.name) ?? ui.view,
    views: views.every((view, index) => view === ui.views[index]) ? ui.views : views,
  };
}
