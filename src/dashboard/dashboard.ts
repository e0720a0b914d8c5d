import { createStore, type StoreApi } from 'zustand/vanilla';
import type { Context } from '../app/context.ts';
import { EDIT_WRITE, transact } from '../app/transact.ts';
import { deepEqual } from '../base/equal.ts';
import { Refusal } from '../base/errors/refusal.ts';
import { joined } from '../base/text/text.ts';
import { waitsOf } from '../features/agents/view/waits.ts';
import { BudgetMeter } from '../features/billing/view/budgets.ts';
import { troublesOf } from '../features/doctor/troubles.ts';
import { sharingOf } from '../features/machines/view.ts';
import { reviewPrompt } from '../features/time/gaps/actions.ts';
import { failingPlugins } from '../features/trackers/plugins/status.ts';
import { takenLine } from '../format/report.ts';
import { LOCAL } from '../model/records/session.ts';
import { takenBy } from '../model/reports/taken.ts';
import { Draft } from '../model/state/draft.ts';
import { stateAt } from '../model/upkeep.ts';
import { setKeepingPlace, startViewOf } from './actions/navigate.ts';
import { followStore } from './dialogs/asking.ts';
import { Forcing } from './dialogs/forcing.ts';
import { type Data, emptyData, loadData } from './state/data.ts';
import { describeFailure } from './state/failure.ts';
import { type Model, modelOf, quoted } from './state/model.ts';
import { loadPreferences } from './state/preferences.ts';
import { SelectorCache } from './state/selector.ts';
import type { Dash, Mode, UiState } from './state/state.ts';
import { withViewsInUse } from './state/view.ts';
import { NO_DESKTOP } from './terminal/desktop.ts';
import type { Key } from './terminal/keyboard.ts';
import { VIEWS } from './views/index.ts';

/** In ticks, so that both pass at the same pace when TODO_NOW holds the clock still. */
const TROUBLE_TICKS = 30;
const NOTICE_TICKS = 2;
const IDLE_TICKS = 2;
/** The screen cannot redraw while a write waits for the lock. */
const LOCK_WAIT_MS = 4000;

/** Ends a rehearsal that has got as far as changing the store. */
class WouldWrite extends Error {}

/** The dashboard without a screen: keys, ticks and reloads go in, and state comes out. */
export class Dashboard implements Dash {
  readonly store: StoreApi<UiState>;
  readonly context: Context;
  private ticks = 0;
  private ticksSinceKey = IDLE_TICKS;
  private ticksSinceNotice = 0;
  /** What the last write took from other tasks. It is added to whatever is said next. */
  private taken = '';
  private isRehearsing = false;
  /** What needed the person when the store was last read. */
  private waits?: ReadonlyMap<string, string>;
  private readonly forcing = new Forcing(this);
  private readonly budgets: BudgetMeter;
  private readonly followUps: (() => void)[] = [];
  /** What goes on between keys, and whether quitting waits for it. */
  private readonly pending = new Map<Promise<void>, boolean>();

  /** `context.session` pins a session. The changes made here are the person's own whichever it is. */
  constructor(
    context: Context,
    size: { columns: number; rows: number },
    private readonly onQuit: () => void,
    views = VIEWS,
    private readonly desktop = NO_DESKTOP,
  ) {
    this.context = { ...context, session: LOCAL, isPerson: true };
    const now = context.now();
    this.store = createStore<UiState>(() => ({
      ...loadPreferences(context.store),
      ...size,
      now,
      data: emptyData(now),
      readAt: now,
      budgets: new Map(),
      pinned: context.session,
      userHome: context.userHome,
      views,
      view: views[0],
      cursors: {},
      viewStates: {},
      filter: '',
      failing: failingPlugins(context).join(', '),
      sharing: sharingOf(context),
      modes: [],
      shownGaps: [],
      cache: new SelectorCache(),
    }));
    this.budgets = new BudgetMeter(this, desktop === NO_DESKTOP);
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
    const affectsViews = change.view !== undefined || change.data !== undefined;
    this.store.setState(affectsViews ? { ...change, ...withViewsInUse({ ...this.ui, ...change }) } : change);
  }

  open(mode: Mode): void {
    this.set({ modes: [...this.ui.modes, mode] });
  }

  say(text: string): void {
    this.ticksSinceNotice = 0;
    this.set({ notice: { text: joined(' ', text, this.taken), tone: 'plain' } });
    this.taken = '';
  }

  copy(text: string): void {
    if (!this.isRehearsing) this.desktop.copy(text);
  }

  edit(text: string): string {
    return this.isRehearsing ? text : this.desktop.edit(text);
  }

  write<T>(change: (draft: Draft) => T, options = EDIT_WRITE): T {
    if (this.isRehearsing) {
      // Some questions are asked only once the change has been refused.
      change(new Draft(this.model.state, this.ui.now, LOCAL));
      throw new WouldWrite();
    }
    const measured = (draft: Draft) => ({ result: change(draft), taken: takenBy(draft) });
    const { result, taken } = this.writeWith((context) =>
      transact(context, measured, { ...options, waitMs: LOCK_WAIT_MS }),
    );
    this.taken = takenLine(taken, quoted);
    return result;
  }

  writeWith<T>(write: (context: Context) => T): T {
    const result = this.forcing.attempt(write);
    this.reload();
    this.ui.view.onWrite?.(this);
    return result;
  }

  afterKey(action: () => void): void {
    if (!this.isRehearsing) this.followUps.push(action);
  }

  meanwhile(work: Promise<void>, { isWaitedFor } = { isWaitedFor: false }): void {
    const watched = work
      .catch((error: unknown) => this.set({ notice: { text: describeFailure(error), tone: 'error' } }))
      .finally(() => this.pending.delete(watched));
    this.pending.set(watched, isWaitedFor);
  }

  /** Resolves when nothing goes on between keys any more. */
  async settled(): Promise<void> {
    while (this.pending.size > 0) await Promise.all(this.pending.keys());
  }

  quit(): void {
    const awaited = [...this.pending].flatMap(([work, isWaitedFor]) => (isWaitedFor ? [work] : []));
    if (awaited.length > 0) void Promise.all(awaited).then(this.onQuit);
    else this.onQuit();
  }

  rehearse(action: () => void): Mode | undefined {
    const { ui } = this;
    this.isRehearsing = true;
    try {
      this.set({ modes: [] });
      action();
      return this.ui.modes.at(-1);
    } catch (error) {
      if (error instanceof WouldWrite || error instanceof Refusal) return undefined;
      throw error;
    } finally {
      this.isRehearsing = false;
      this.store.setState(ui, true);
    }
  }

  /** A store that cannot be read leaves the last view in place, under a warning. */
  reload(): void {
    if (this.isRehearsing) return;
    const { data: old, fault, notice } = this.ui;
    const now = this.context.now();
    try {
      const data = loadData(this.context.store, now, this.ui.showClosed);
      // An error about the unreadable store no longer applies once it can be read.
      setKeepingPlace(this, { now, data, readAt: now, fault: undefined, notice: fault ? undefined : notice });
      this.announceWaits();
    } catch (error) {
      this.set({ now, fault: describeFailure(error) });
    }
    this.follow(old);
    this.review();
  }

  /** Once for each wait, and not for one that was there at the start. */
  private announceWaits(): void {
    const known = this.waits;
    this.waits = waitsOf(this.model);
    const fresh = [...this.waits].filter(([key]) => known && !known.has(key));
    if (fresh.length > 0 && this.model.state.settings.notify !== false)
      this.desktop.notify(fresh.map(([, words]) => words).join('. '));
  }

  /** A budget, or a prompt about an old gap, reads files that nothing else has. */
  private review(): void {
    try {
      reviewPrompt(this);
      followStore(this);
      this.budgets.update();
    } catch (error) {
      this.set({ modes: [], fault: describeFailure(error) });
    }
  }

  /** When a session binds a task from elsewhere, the selection goes along, unless the person is at the keys. */
  private follow(old: Data): void {
    const { session, current } = this.model;
    const { view, views, modes } = this.ui;
    const hasMoved = current && old.state.sessions().find(({ id }) => id === session.id)?.task !== session.task;
    if (hasMoved && this.ticksSinceKey >= IDLE_TICKS && view === views[0] && modes.length === 0)
      this.set({ selected: current.task.id });
  }

  tick(): void {
    this.ticksSinceKey++;
    if (this.ui.fault) this.reload();
    else this.advance();
    const failing = failingPlugins(this.context).join(', ');
    if (failing !== this.ui.failing) this.set({ failing });
    const troubles = this.ticks++ % TROUBLE_TICKS === 0 ? troublesOf(this.context) : this.ui.troubles;
    if (!deepEqual(troubles, this.ui.troubles ?? [])) this.set({ troubles });
    const sharing = sharingOf(this.context);
    if (!deepEqual(sharing, this.ui.sharing)) this.set({ sharing });
    if (++this.ticksSinceNotice > NOTICE_TICKS && this.ui.notice?.tone === 'plain') this.set({ notice: undefined });
  }

  private advance(): void {
    const now = this.context.now();
    if (now === this.ui.now) return;
    const { state } = this.ui.data;
    // A hold can end without any write to the store.
    if (stateAt(state, now) !== state) this.reload();
    this.set({ now });
    this.review();
  }

  press(key: Key): void {
    this.ticksSinceKey = 0;
    this.taken = '';
    // The last tick may be hours old after a sleep. A dialog's answer, though, is to what the screen shows.
    if (this.ui.modes.length === 0) this.advance();
    this.forcing.press(key);
    for (let next = this.followUps.shift(); next; next = this.followUps.shift()) next();
  }
}
