import type { ComponentType } from 'react';
import type { StoreApi } from 'zustand';
import type { FormProps } from '../../../components/dialogs/Form.tsx';
import type { OptionRow } from '../../../components/dialogs/Picker.tsx';
import type { ChoiceRow, QuestionProps } from '../../../components/dialogs/Question.tsx';
import type { InputState } from '../../../components/dialogs/TextInput.tsx';
import type { BriefFacts, Notice } from '../../../components/shell/Footer.tsx';
import type { HelpGroup } from '../../../components/shell/Help.tsx';
import type { DetailFact } from '../../../components/tasks/Detail.tsx';
import type { Hint } from '../../../components/ui/KeyHints.tsx';
import type { Span } from '../../../components/ui/Line.tsx';
import type { Size } from '../../../components/ui/layout.tsx';
import type { ThingRow } from '../../../components/ui/rows.tsx';
import type { Context } from '../../app/context.ts';
import type { Refusal } from '../../base/errors/refusal.ts';
import type { Range } from '../../base/range.ts';
import type { Item } from '../../model/records/item.ts';
import type { OpenGap } from '../../model/records/sums.ts';
import type { Task } from '../../model/records/task.ts';
import type { Period } from '../../model/records/time.ts';
import type { Taken } from '../../model/reports/taken.ts';
import type { TreeNode } from '../../model/tasks/tree.ts';
import type { Desktop } from '../terminal/desktop.ts';
import type { SelectorCache } from './cache.ts';
import type { Data } from './data.ts';
import type { Model } from './model.ts';
import type { Preferences } from './preferences.ts';

// The dashboard's state, and what views, keys and features are made of. These types refer to each other, so they share a file.

/**
 * What an action leads to: a write, a dialog, a sentence for the footer, or nothing. An action itself changes only what
 * is on the screen, and `Dash.perform` does the rest.
 */
// biome-ignore lint/suspicious/noConfusingVoidType: most actions return nothing
export type Outcome = Write | Dialog | string | void;

export interface Write {
  readonly kind: 'write';
  /** Changes the store. `after` is called once the screen has the change. */
  run(context: Context): { readonly taken: readonly Taken[]; after(): Outcome };
  /** What a refusal leads to. If this returns nothing, the refusal is shown. */
  ifRefused?(refusal: Refusal): Outcome;
}

export interface Choice extends ChoiceRow {
  readonly answer: Write | (() => Outcome);
}

export interface QuestionContent extends QuestionProps {
  readonly choices: readonly Choice[];
  /** The facts up to an instant, as text. If it differs, the question has changed. By default, labels and notes are compared. */
  factsUntil?(at: number): string;
}

/** Agents write while a question is open, so it is worked out again after every change of the store or the time. */
export interface Question {
  readonly kind: 'question';
  /** Undefined once there is nothing to ask any more. */
  ask(model: Model): QuestionContent | undefined;
  /** Esc does not lead back to the dialog that it came from. */
  readonly standsAlone?: boolean;
  /** What is on the screen, and the store's state when it was worked out. */
  readonly shown?: {
    readonly content: QuestionContent;
    readonly at: number;
    readonly rev: number;
    readonly changes: number;
  };
}

export interface Form extends FormProps {
  readonly kind: 'form';
  submit(values: string[]): Outcome;
  /** For a form whose effect shows as one types. */
  onChange?(values: string[]): void;
  /** Keeps `understood` up to date. */
  understand?(values: string[]): string[];
}

export interface Options {
  readonly count: number;
  rowAt(index: number): OptionRow;
  pick(index: number): Outcome;
}

export interface Picker {
  readonly kind: 'picker';
  readonly title: string;
  readonly query: InputState;
  readonly index: number;
  /** What `search` found for the query. */
  readonly options: Options;
  search(query: string): Options;
  /** It lists actions, and closes for good once one is picked. */
  readonly isPalette?: boolean;
}

export interface HelpScreen {
  readonly kind: 'help';
  /** Every key and mark, and not only the first page. */
  readonly isFull: boolean;
  readonly offset: number;
}

/** While one is open, keys go to it and not to the view. */
export type Dialog = Form | Picker | Question | HelpScreen;

export interface Action {
  /** `direction` is -1 for one of the binding's `backKeys`. */
  run(dash: Dash, direction: 1 | -1, key: string): Outcome;
  /** Why it can do nothing just now. Its key then shows this sentence, and its hint leaves the footer. */
  unavailable?(ui: UiState): string | undefined;
}

/** An action with its keys. Dispatch, the footer, the help, `:` and the manual's page of keys are derived from these. */
export interface Binding extends Action {
  /** Characters, or names such as "enter" and "ctrl-n". With none, only `:` finds it. */
  readonly keys: readonly string[];
  /** The keys that do the same in the other direction. */
  readonly backKeys?: readonly string[];
  /** How the help and the footer write the keys. By default, the first key. */
  readonly label?: string;
  /** The help's first page shows it up to any semicolon or colon, which should fit 32 cells. */
  readonly help: string;
  /** Other words by which `:` finds it. */
  readonly words?: string;
  /** What the `backKeys` and the `keys` do. With these, `:` has a row for each. */
  readonly ways?: readonly [back: string, forward: string];
  /** Its word in the footer. A key with a hint is also on the help's first page. */
  readonly hint?: string | ((ui: UiState) => string | undefined);
  /** While this is false, its keys mean what they do everywhere else. */
  hasKeys?(ui: UiState): boolean;
}

export type TimeTarget = Range & { readonly key: string; readonly task: Task } & (
    | { readonly kind: 'period'; readonly period: Period }
    | { readonly kind: 'gap'; readonly gap: OpenGap }
  );

/** An item, a period or a gap that the cursor can rest on. */
export type Target =
  TimeTarget | { readonly kind: 'item'; readonly key: string; readonly task: Task; readonly item: Item };

/** The rest of the dashboard knows a view only through these fields. */
export interface View {
  /** With a capital, it stands in the tabs and the help. */
  readonly name: string;
  /** For a view that opens from another and has no tab of its own: the other's name. */
  readonly parent?: string;
  /** Until this is true, its tab shows only while it is open. Its digit and `:` lead to it all the same. */
  isInUse?(ui: UiState): boolean;
  /** They outrank the keys that work everywhere. */
  readonly keys: readonly Binding[];
  readonly Main: ComponentType<Size>;
  /** Stands beside `Main` in a wide terminal. */
  readonly Side?: ComponentType<Size>;
  /** The two rows under the list, where there is no room for `Side`. */
  summary?(ui: UiState): BriefFacts | undefined;
  /** The keys of the rows that the cursor can stop on, in order. */
  stops(ui: UiState): readonly string[];
  /** For a view that keeps its cursor somewhere other than `ui.cursors`. `column` is that of a click in a grid. */
  readonly cursor?: {
    get(ui: UiState): string | undefined;
    set(dash: Dash, stop: string | undefined, column?: number): void;
  };
  /** The items, periods and gaps among the stops, for `onTarget`. */
  targets?(ui: UiState): readonly Target[];
  /** The task under the cursor. */
  task?(ui: UiState): TreeNode | undefined;
  /** Only the first view has this: a task's mark, for lists of tasks elsewhere. */
  markOf?(ui: UiState, node: TreeNode): Span;
  /** Its list starts with a section's rule, which replaces the rule under the rows at the top. */
  hasSections?(ui: UiState): boolean;
  /** The gaps that `g` goes through here, in place of all. */
  gaps?(ui: UiState): readonly OpenGap[];
  /** What it showed no longer exists, so the dashboard returns to its parent. */
  isGone?(ui: UiState): boolean;
  /** Called when its tab is chosen. */
  onOpen?(dash: Dash): void;
  /** Called after the person has changed the store from this view. */
  onWrite?(dash: Dash): void;
  /** Gets Esc first, for instance to unmark tasks. Returns whether it used the key. */
  onEscape?(dash: Dash): boolean;
  /** A few words for the rule above it. `height` is the main pane's. */
  status?(ui: UiState, height: number): string;
  /** The footer's hints, most important first, in place of those of its keys. */
  hints?(ui: UiState): readonly Hint[] | undefined;
  /** How many of its hints come before the shared ones in the footer. Without this, all do. */
  readonly leadingHints?: number;
}

/** From the most urgent to the least. */
export const URGENCY = ['problem', 'asks', 'waits', 'going', 'waited', 'gap'] as const;

/** A row about something that goes on or needs the person, for the top of the pane or for Today. */
export interface Alert extends ThingRow {
  readonly key: string;
  readonly urgency: (typeof URGENCY)[number];
  /** It keeps its row at the top, however many more urgent ones there are. */
  readonly isKept?: boolean;
  readonly task?: TreeNode;
  readonly summary: BriefFacts;
  /** What Enter does, and the footer's word for that. */
  open(dash: Dash): Outcome;
  readonly hint: string;
}

/** A feature's work between keys. */
export interface Background {
  /** After each change of the store or the time. */
  onChange?(): void;
  /** Each runs soon after the first frame, and from then on at its own pace. */
  readonly jobs?: readonly { readonly seconds: number; run(): void; readonly isLiveOnly?: boolean }[];
}

/** `brief` is for the two rows under a list. */
export type TaskFact = DetailFact & { readonly brief?: string };

/** What agents cost, by the id of a task or folder, and under undefined in all: for a column, and at length. */
export type CostsByTask = ReadonlyMap<
  number | undefined,
  { readonly figure: string; readonly parts: readonly string[] }
>;

/** What a feature adds to the dashboard. */
export interface DashboardFeature {
  readonly views?: readonly View[];
  /** They work in every view. */
  readonly keys?: readonly Binding[];
  readonly help?: readonly HelpGroup[];
  /** Its rows at the top of every tab. */
  alerts?(ui: UiState): readonly Alert[];
  /** Its rows under "needs you" in Today. */
  needs?(ui: UiState): readonly Alert[];
  /** A few words for the rule above the list. */
  status?(ui: UiState): string | undefined;
  /** What it has to say of a task. */
  factsOf?(ui: UiState, node: TreeNode): readonly TaskFact[];
  /** The costs of some whole days, or of all time. It gives the same object until they change. */
  costsIn?(ui: UiState, range?: Range): CostsByTask | undefined;
  /** Looks up the number of the invoice that has a task's time at an instant. */
  invoicesIn?(model: Model): (task: Task, at: number) => string | undefined;
  background?(dash: Dash): Background;
}

export interface UiState extends Preferences {
  /** The last copy of the store that could be read. */
  readonly data: Data;
  readonly readAt: number;
  /** Why the store cannot be read just now. */
  readonly fault?: string;
  readonly now: number;
  readonly columns: number;
  readonly rows: number;
  readonly userHome: string;
  readonly features: readonly DashboardFeature[];
  /** The first is the tree of tasks. */
  readonly views: readonly [View, ...View[]];
  readonly view: View;
  /** The stop that the cursor was last put on, by the view's name. */
  readonly cursors: Readonly<Record<string, string | undefined>>;
  /** The key of the row at the top that has the cursor, if one has. */
  readonly topRow?: string;
  /** Read and written through `viewState`. */
  readonly viewStates: ReadonlyMap<object, unknown>;
  readonly filter: string;
  /** The session that every key acts for, so that none asks. */
  readonly pinned?: string;
  /** The topmost is last. */
  readonly dialogs: readonly Dialog[];
  readonly notice?: Notice;
  readonly cache: SelectorCache;
}

/** What an action can use. */
export interface Dash {
  readonly context: Context;
  readonly store: StoreApi<UiState>;
  readonly ui: UiState;
  readonly model: Model;
  readonly desktop: Desktop;
  /** False for a single printed frame, which must be complete at once. */
  readonly isLive: boolean;
  set(change: Partial<UiState>): void;
  /** Carries out an outcome that comes between keys. */
  perform(outcome: Outcome): void;
  /** A failure is shown in the footer. Quitting drops the work, unless it `isWaitedFor`. */
  runInBackground(work: Promise<void>, options?: { readonly isWaitedFor: boolean }): void;
  reload(): void;
  quit(): void;
}
