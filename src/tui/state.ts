import type { Notice } from '../../components/Footer.tsx';
import type { ChoiceRow, FormProps, OptionRow, Text } from '../../components/input-sheets.ts';
import type { Context } from '../app/context.ts';
import type { Split } from '../core/reports/report.ts';
import type { Rounding } from '../core/reports/share.ts';
import type { Draft } from '../core/state/draft.ts';
import type { Range } from '../core/time/range.ts';
import type { Data, Model } from './model.ts';

/** In the order of their digits. The full-pane detail has none: it belongs to the tasks. */
export const TABS = ['tasks', 'timeline', 'items', 'report', 'agents'] as const;
export type ViewName = (typeof TABS)[number] | 'detail';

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
}

export interface PickerMode {
  readonly kind: 'picker';
  readonly title: string;
  readonly query: Text;
  readonly index: number;
  options(query: string): Options;
}

export interface MenuMode {
  readonly kind: 'menu';
  readonly title: string;
  readonly notes?: readonly string[];
  readonly choices: readonly Choice[];
}

/** What the person set out to do when the gap came up. */
export type Intent = 'review' | 'pause' | 'close' | 'here';

export interface GapMode {
  readonly kind: 'gap';
  readonly intent: Intent;
  /** Finds the question again after the store has changed, when a silence may have become a gap. */
  readonly anchor: Range & { readonly task?: number };
  /** It is about one gap as a whole, not about the absence that the gap may share with others. */
  readonly isWhole: boolean;
  /** The report's range, if it was reached from there. Gaps in it are asked about however old they are. */
  readonly range?: Range;
  /** What the person was shown. An answer counts only while this is still true. */
  readonly facts: string;
  readonly shownAt: number;
  readonly hasChanged: boolean;
}

export type Mode = FormMode | PickerMode | MenuMode | GapMode | { readonly kind: 'help'; readonly offset: number };

export interface ReportChoice {
  readonly span: 'day' | 'week' | 'month' | Range;
  /** How many spans back from the one that holds now. */
  readonly offset: number;
  readonly within?: number;
  readonly split: Split;
  readonly withoutTail: boolean;
  readonly rounding?: Rounding;
  readonly opened?: string;
}

/** What is remembered between runs. */
export interface Preferences {
  readonly selected?: number;
  readonly folded: readonly number[];
  readonly showClosed: boolean;
  readonly sort: Sort;
}

export interface UiState extends Preferences {
  /** The last copy of the store that could be read. */
  readonly data: Data;
  /** Why the store cannot be read just now. */
  readonly fault?: string;
  /** The names of the plugins whose last run failed. */
  readonly failing: string;
  readonly now: number;
  readonly columns: number;
  readonly rows: number;
  readonly view: ViewName;
  /** The selection in each view but the tasks, by its entry's key. */
  readonly cursors: Readonly<Partial<Record<ViewName, string>>>;
  readonly filter: string;
  readonly pinned?: string;
  /** The timeline's day, counted from today. */
  readonly dayOffset: number;
  readonly report: ReportChoice;
  /** Dialogs, the topmost last. */
  readonly modes: readonly Mode[];
  /** The starts of the questions that `g` has already shown on this walk. */
  readonly walked: readonly number[];
  readonly notice?: Notice;
}

/** What an action can do. */
export interface Dash {
  readonly context: Context;
  readonly ui: UiState;
  readonly model: Model;
  set(change: Partial<UiState>): void;
  open(mode: Mode): void;
  say(text: string): void;
  /** Changes the store as the person, and shows the result. The lock is held for `change` alone. */
  write<T>(change: (draft: Draft) => T): T;
  reload(): void;
  quit(): void;
}
