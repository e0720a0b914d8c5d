import { createStore, type StoreApi } from 'zustand/vanilla';
import type { Context } from '../app/context.ts';
import { failingPlugins } from '../app/plugin-status.ts';
import { EDIT_WRITE, transact } from '../app/transact.ts';
import { emptyHead, LOCAL } from '../core/model.ts';
import { takenBy } from '../core/reports/taken.ts';
import type { Draft } from '../core/state/draft.ts';
import { NO_ARCHIVE, State } from '../core/state/state.ts';
import { stateAt } from '../core/state/upkeep.ts';
import { takenLine } from '../format/report.ts';
import { joined } from '../format/text.ts';
import { reviewPrompt } from './actions/gaps.ts';
import { keepingPlace } from './actions/navigate.ts';
import { dispatch } from './dispatch.ts';
import { describeFailure } from './failure.ts';
import type { Key } from './keyboard.ts';
import { type Data, dataOf, type Model, modelOf, quoted } from './model.ts';
import { loadPreferences } from './preferences.ts';
import type { Dash, Mode, UiState } from './state.ts';

/** In ticks, so that both pass at the same pace when TODO_NOW holds the clock still. */
const NOTICE_TICKS = 2;
const IDLE_TICKS = 2;
/** The screen cannot redraw while a write waits for the lock. */
const PATIENCE_MS = 4000;

/** The dashboard without a screen: keys, ticks and reloads go in, and state comes out. */
export class Dashboard implements Dash {
  readonly store: StoreApi<UiState>;
  readonly context: Context;
  private ticksSinceKey = IDLE_TICKS;
  private ticksSinceNotice = 0;
  /** What the last write took from other tasks. It is added to whatever is said next. */
  private taken = '';

  /** `context.session` pins a session. The changes made here are the person's own whichever it is. */
  constructor(
    context: Context,
    size: { columns: number; rows: number },
    readonly quit: () => void,
  ) {
    this.context = { ...context, session: LOCAL, isPerson: true };
    const now = context.now();
    this.store = createStore<UiState>(() => ({
      ...loadPreferences(context.store),
      ...size,
      now,
      data: dataOf(new State(emptyHead(''), NO_ARCHIVE), now),
      pinned: context.session,
      view: 'tasks',
      cursors: {},
      filter: '',
      failing: failingPlugins(context).join(', '),
      dayOffset: 0,
      report: { span: 'week', offset: 0, split: 'focus', withoutTail: false },
      modes: [],
      walked: [],
    }));
    const remembered = this.ui.selected;
    this.reload();
    this.set({ selected: this.model.tree.byId.has(remembered ?? 0) ? remembered : this.model.current?.task.id });
  }

  get ui(): UiState {
    return this.store.getState();
  }

  get model(): Model {
    const { data, now, pinned } = this.ui;
    return modelOf(data, now, pinned);
  }

  set(change: Partial<UiState>): void {
    this.store.setState(change);
  }

  open(mode: Mode): void {
    this.set({ modes: [...this.ui.modes, mode] });
  }

  say(text: string): void {
    this.ticksSinceNotice = 0;
    this.set({ notice: { text: joined(' ', text, this.taken), tone: 'plain' } });
    this.taken = '';
  }

  write<T>(change: (draft: Draft) => T): T {
    const measured = (draft: Draft) => ({ result: change(draft), taken: takenBy(draft) });
    const { result, taken } = transact(this.context, measured, { ...EDIT_WRITE, patienceMs: PATIENCE_MS });
    this.reload();
    this.taken = takenLine(taken, quoted);
    return result;
  }

  /** A store that cannot be read leaves the last view in place, under a warning. */
  reload(): void {
    const { data: old, fault, notice } = this.ui;
    const now = this.context.now();
    try {
      keepingPlace(this, () => {
        const data = this.context.store.read((state) => dataOf(stateAt(state, now), now, old));
        // A write that the fault refused is old news once the store is mended.
        this.set({ now, data, fault: undefined, notice: fault ? undefined : notice });
      });
    } catch (error) {
      this.set({ now, fault: describeFailure(error) });
    }
    this.follow(old);
    reviewPrompt(this);
  }

  /** When a session binds a task from elsewhere, the selection goes along, unless the person is at the keys. */
  private follow(old: Data): void {
    const { session, current } = this.model;
    const hasMoved = current && old.state.sessions().find(({ id }) => id === session.id)?.task !== session.task;
    if (hasMoved && this.ticksSinceKey >= IDLE_TICKS && this.ui.view === 'tasks' && this.ui.modes.length === 0)
      this.set({ selected: current.task.id });
  }

  tick(): void {
    this.ticksSinceKey++;
    if (this.ui.fault) this.reload();
    else this.advance();
    const failing = failingPlugins(this.context).join(', ');
    if (failing !== this.ui.failing) this.set({ failing });
    if (++this.ticksSinceNotice > NOTICE_TICKS && this.ui.notice?.tone === 'plain') this.set({ notice: undefined });
  }

  private advance(): void {
    const now = this.context.now();
    if (now === this.ui.now) return;
    const { state } = this.ui.data;
    // A hold runs out with no write.
    if (stateAt(state, now) !== state) this.reload();
    this.set({ now });
    reviewPrompt(this);
  }

  press(key: Key): void {
    this.ticksSinceKey = 0;
    this.taken = '';
    // The last tick may be hours old after a sleep. A dialog's answer, though, is to what the screen shows.
    if (this.ui.modes.length === 0) this.advance();
    dispatch(this, key);
  }
}
