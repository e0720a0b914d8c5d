import { createStore, type StoreApi } from 'zustand';
import type { Notice } from '../../components/shell/Footer.tsx';
import type { Context } from '../app/context.ts';
import { LOCAL } from '../model/records/session.ts';
import { stateAt } from '../model/upkeep.ts';
import { setKeepingPlace, startViewOf } from './actions/navigate.ts';
import { dispatch } from './dispatch.ts';
import { perform, reviewQuestions } from './perform.ts';
import { SelectorCache } from './state/cache.ts';
import type { Data } from './state/data.ts';
import { emptyData, loadData } from './state/data.ts';
import { describeFailure } from './state/failure.ts';
import type { Model } from './state/model.ts';
import { loadPreferences } from './state/preferences.ts';
import { modelOf } from './state/selector.ts';
import type { Background, Dash, DashboardFeature, Outcome, UiState, View } from './state/types.ts';
import type { Desktop } from './terminal/desktop.ts';
import { NO_DESKTOP } from './terminal/desktop.ts';
import type { Key } from './terminal/keyboard.ts';

export const TICK_SECONDS = 5;
/** Working out the figures for a new instant is most of what an idle dashboard costs, and they show whole minutes. */
const STALE_SECONDS = 15;
/** These count ticks, so that they pass at the same pace when TODO_NOW holds the clock still. */
const NOTICE_TICKS = 2;
const IDLE_TICKS = 2;

export interface DashboardOptions {
  readonly features: readonly DashboardFeature[];
  readonly size: { readonly columns: number; readonly rows: number };
  /** Absent for a single printed frame. */
  readonly desktop?: Desktop;
  onQuit?(): void;
}

/** The dashboard without a screen: keys, ticks and reloads go in, and state comes out. */
export class Dashboard implements Dash {
  readonly store: StoreApi<UiState>;
  readonly context: Context;
  readonly desktop: Desktop;
  readonly isLive: boolean;
  /** The features' periodic work. Whoever runs the dashboard sets the timers. */
  readonly jobs: NonNullable<Background['jobs']>;
  private readonly backgrounds: readonly Background[];
  private ticksSinceKey = IDLE_TICKS;
  private noticed: { notice?: Notice; ticks: number } = { ticks: 0 };
  /** The work that runs in the background, and whether quitting waits for each. */
  private readonly pending = new Map<Promise<void>, boolean>();

  /** `context.session` pins a session. Changes are recorded as the person's even then. */
  constructor(
    context: Context,
    private readonly options: DashboardOptions,
  ) {
    const { features, size, desktop } = options;
    this.context = { ...context, session: LOCAL, isPerson: true };
    this.desktop = desktop ?? NO_DESKTOP;
    this.isLive = desktop !== undefined;
    const now = context.now();
    const views = features.flatMap((feature) => feature.views ?? []) as [View, ...View[]];
    this.store = createStore<UiState>(() => ({
      ...loadPreferences(context.store),
      ...size,
      now,
      data: emptyData(now),
      readAt: now,
      pinned: context.session,
      userHome: context.userHome,
      features,
      views,
      view: views[0],
      cursors: {},
      viewStates: new Map(),
      filter: '',
      dialogs: [],
      cache: new SelectorCache(),
    }));
    this.backgrounds = features.flatMap(({ background }) => background?.(this) ?? []);
    this.jobs = this.backgrounds.flatMap(({ jobs = [] }) => jobs);
    const remembered = this.ui.selected;
    this.reload();
    this.set({ view: startViewOf(this.ui) });
    this.set({ selected: this.model.tree.byId.has(remembered ?? 0) ? remembered : this.model.current?.task.id });
  }

  get ui(): UiState {
    return this.store.getState();
  }

  get model(): Model {
    return modelOf(this.ui);
  }

  set(change: Partial<UiState>): void {
    this.store.setState(change);
  }

  perform(outcome: Outcome): void {
    perform(this, outcome);
  }

  runInBackground(work: Promise<void>, { isWaitedFor } = { isWaitedFor: false }): void {
    const watched = work
      .catch((error: unknown) => this.set({ notice: { text: describeFailure(error), tone: 'error' } }))
      .finally(() => this.pending.delete(watched));
    this.pending.set(watched, isWaitedFor);
  }

  /** Resolves when all background work has ended. */
  async settled(): Promise<void> {
    while (this.pending.size > 0) await Promise.all(this.pending.keys());
  }

  quit(): void {
    const awaited = [...this.pending].flatMap(([work, isWaitedFor]) => (isWaitedFor ? [work] : []));
    if (awaited.length > 0) void Promise.all(awaited).then(this.options.onQuit);
    else this.options.onQuit?.();
  }

  /** A store that cannot be read leaves the last view in place, under a warning. */
  reload(): void {
    const { data: old, fault, notice } = this.ui;
    const now = this.context.now();
    try {
      const data = loadData(this.context.store, now, this.ui.showClosed);
      // An error about the unreadable store no longer applies once it can be read.
      setKeepingPlace(this, { now, data, readAt: now, fault: undefined, notice: fault ? undefined : notice });
    } catch (error) {
      this.set({ now, fault: describeFailure(error) });
    }
    this.follow(old);
    this.afterChange();
  }

  /** Budgets and questions about old gaps read archived files, so this can fail even after a good reload. */
  private afterChange(): void {
    try {
      reviewQuestions(this);
      for (const { onChange } of this.backgrounds) onChange?.();
    } catch (error) {
      this.set({ dialogs: [], fault: describeFailure(error) });
    }
  }

  /** Selects a task that was bound outside the dashboard, unless the person has just pressed a key. */
  private follow(old: Data): void {
    const { session, current } = this.model;
    const { view, views, dialogs } = this.ui;
    const hasMoved = current && old.state.sessions().find(({ id }) => id === session.id)?.task !== session.task;
    if (hasMoved && this.ticksSinceKey >= IDLE_TICKS && view === views[0] && dialogs.length === 0)
      this.set({ selected: current.task.id });
  }

  tick(): void {
    this.ticksSinceKey++;
    if (this.ui.fault) this.reload();
    else if (this.isStale() || this.ui.dialogs.length > 0) this.advance();
    const { notice } = this.ui;
    this.noticed = { notice, ticks: notice === this.noticed.notice ? this.noticed.ticks + 1 : 1 };
    if (this.noticed.ticks > NOTICE_TICKS && notice?.tone === 'plain') this.set({ notice: undefined });
  }

  private isStale(): boolean {
    return Math.abs(this.context.now() - this.ui.now) >= STALE_SECONDS;
  }

  private advance(): void {
    const now = this.context.now();
    if (now === this.ui.now) return;
    const { state } = this.ui.data;
    // A hold can end without any write to the store.
    if (stateAt(state, now) !== state) this.reload();
    this.set({ now });
    this.afterChange();
  }

  press(key: Key): void {
    this.ticksSinceKey = 0;
    // The last tick may be hours old after a sleep. An open dialog keeps the time that it shows.
    if (this.ui.dialogs.length === 0 && this.isStale()) this.advance();
    dispatch(this, key);
  }
}
