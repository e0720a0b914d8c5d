import type { StoreApi } from 'zustand/vanilla';
import type { FormProps } from '../../../components/dialogs/Form.tsx';
import type { ChoiceRow } from '../../../components/dialogs/Menu.tsx';
import type { OptionRow } from '../../../components/dialogs/Picker.tsx';
import type { InputState } from '../../../components/dialogs/TextInput.tsx';
import type { Notice } from '../../../components/shell/Footer.tsx';
import type { Context } from '../../app/context.ts';
import type { WriteOptions } from '../../app/transact.ts';
import type { BudgetUse } from '../../features/billing/model/budget.ts';
import type { Sharing } from '../../features/machines/view.ts';
import type { Draft } from '../../model/state/draft.ts';
import type { Data } from './data.ts';
import type { Model } from './model.ts';
import type { TreePeriod } from './preferences.ts';
import type { SelectorCache } from './selector.ts';
import type { View } from './view.ts';

export const SORTS = ['added', 'recent', 'total'] as const;
export type Sort = (typeof SORTS)[number];

export interface Choice extends ChoiceRow {
  run(): void;
}

export interface Options {
  readonly count: number;
  rowAt(index: number): OptionRow;
  pick(index: number): void;
}

export interface FormMode extends FormProps {
  readonly kind: 'form';
  submit(values: string[]): void;
  /** For a form whose effect shows as one types. */
  onChange?(values: string[]): void;
  /** Keeps `understood` up to date. */
  understand?(values: string[]): string[];
}

export interface PickerMode {
  readonly kind: 'picker';
  readonly title: string;
  readonly query: InputState;
  readonly index: number;
  /** What `search` found for the query. */
  readonly options: Options;
  search(query: string): Options;
  /** It lists actions, and is gone for good once one is picked. */
  readonly isPalette?: boolean;
}

export interface MenuMode {
  readonly kind: 'menu';
  readonly title: string;
  readonly notes?: readonly string[];
  readonly choices: readonly Choice[];
  /** Opens it again from the store as it stands. By default this is the action that first opened it. */
  askAgain?(): void;
  /** The revision of the store that it was last asked at. */
  readonly rev?: number;
  /** How often it has changed under the person's eyes. */
  readonly changes?: number;
}

/** What the person set out to do when the gap came up. */
export type Intent = 'review' | 'pause' | 'close' | 'here';

export interface GapMode {
  readonly kind: 'gap';
  readonly intent: Intent;
  /** The gap's id, which an absence keeps when it ends. */
  readonly id: number;
  /** The task that is to be paused, closed or gone back to, or else the gap's own. */
  readonly task?: number;
  /** What the person was shown. An answer counts only while this is still true. */
  readonly facts: string;
  readonly shownAt: number;
  readonly hasChanged: boolean;
}

/** What has the keys in place of the view: a dialog, or the help. */
export type Mode = FormMode | PickerMode | MenuMode | GapMode | { readonly kind: 'help'; readonly offset: number };

/** What is remembered between runs. */
export interface Preferences {
  readonly selected?: number;
  readonly folded: readonly number[];
  readonly showClosed: boolean;
  readonly sort: Sort;
  readonly period: TreePeriod;
}

export interface UiState extends Preferences {
  /** The last copy of the store that could be read. */
  readonly data: Data;
  readonly readAt: number;
  /** By the task that sets each. They come after the first frame. */
  readonly budgets: ReadonlyMap<number, BudgetUse>;
  /** Why the store cannot be read just now. */
  readonly fault?: string;
  /** The names of the plugins whose last run failed. */
  readonly failing: string;
  readonly troubles?: readonly string[];
  readonly sharing?: Sharing;
  readonly now: number;
  readonly columns: number;
  readonly rows: number;
  readonly userHome: string;
  readonly views: readonly [View, ...View[]];
  readonly view: View;
  /** The stop that the cursor was last put on, by the view's name. */
  readonly cursors: Readonly<Record<string, string | undefined>>;
  /** Read and written through `viewState`. */
  readonly viewStates: Readonly<Record<string, unknown>>;
  readonly filter: string;
  readonly pinned?: string;
  /** Dialogs, the topmost last. */
  readonly modes: readonly Mode[];
  /** The ids of the gaps that `g` has shown since Esc was last pressed in one. */
  readonly shownGaps: readonly number[];
  readonly notice?: Notice;
  readonly cache: SelectorCache;
}

/** What an action can do. */
export interface Dash {
  readonly context: Context;
  readonly store: StoreApi<UiState>;
  readonly ui: UiState;
  readonly model: Model;
  set(change: Partial<UiState>): void;
  open(mode: Mode): void;
  say(text: string): void;
  /** Puts text on the clipboard, if the terminal allows it. */
  copy(text: string): void;
  /** Opens text in the person's editor, and returns what was saved. */
  edit(text: string): string;
  /** Changes the store as the person, and shows the result. The lock is held for `change` alone. */
  write<T>(change: (draft: Draft) => T, options?: WriteOptions): T;
  /** The same for a change that runs its own transaction, such as undo. It cannot be rehearsed. */
  writeWith<T>(write: (context: Context) => T): T;
  /** Runs once the key's dialogs have closed, so that Esc in a dialog that it opens does not lead back to them. */
  afterKey(action: () => void): void;
  /** Work that goes on between keys. If it fails, that is said. Quitting drops it, unless it `isWaitedFor`. */
  meanwhile(work: Promise<void>, options?: { readonly isWaitedFor: boolean }): void;
  /** The dialog that an action would open. Nothing is written, and the screen stays as it is. */
  rehearse(action: () => void): Mode | undefined;
  reload(): void;
  quit(): void;
}
