import type { Context } from '../../app/context.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import { LOCAL } from '../../model/records/session.ts';
import { dispatch } from '../dispatch.ts';
import { cursorOf } from '../state/cursor.ts';
import type { Dash, UiState } from '../state/state.ts';
import type { Key } from '../terminal/keyboard.ts';

// A write that would change billed hours, or add very many, becomes a question, and a yes presses the same key again with leave to force
// it. So no action needs code for this, and each ends as it would have: with its notice, its cursor and its next dialog.

/** What a key such as `d` or `u` acts on. */
function subjectOf(ui: UiState): string {
  const { undo, redo } = ui.data.state.session(LOCAL) ?? {};
  return JSON.stringify([cursorOf(ui), undo, redo]);
}

/** By the step that the refusal's remedy names. */
const QUESTIONS = {
  'force-billed': {
    title: 'Change billed time?',
    notes: ['The invoice stays as it is. The difference goes on the next one.'],
    yes: 'change it anyway',
  },
  'force-amount': { title: 'Count so much?', notes: [], yes: 'count it anyway' },
};

function questionAbout({ remedy }: Refusal) {
  const step = typeof remedy === 'string' ? undefined : remedy.step;
  return step === 'force-billed' || step === 'force-amount' ? QUESTIONS[step] : undefined;
}

export class Forcing {
  /** Whether the current key may pass a refusal in these words. */
  private passes: (refusal: string) => boolean = () => false;
  private refusal?: Refusal;

  constructor(private readonly dash: Dash) {}

  attempt<T>(write: (context: Context) => T): T {
    const { context } = this.dash;
    try {
      return write(context);
    } catch (error) {
      if (!(error instanceof Refusal && questionAbout(error))) throw error;
      if (this.passes(error.message)) return write({ ...context, isForced: true });
      this.refusal = error;
      throw error;
    }
  }

  /** `agreed` is the refusal that the person has read and said yes to. */
  press(key: Key, agreed?: string): void {
    const before = this.dash.ui;
    // Space is a beat, and a beat is never refused.
    this.passes = (refusal) => refusal === agreed || (key.name === 'space' && before.modes.length === 0);
    dispatch(this.dash, key);
    const { refusal } = this;
    this.refusal = undefined;
    if (refusal) this.ask(refusal, key, before);
  }

  private ask(refusal: Refusal, key: Key, { modes, view }: UiState): void {
    const { dash } = this;
    const subject = subjectOf(dash.ui);
    const retry = () => {
      if (subjectOf(dash.ui) === subject) {
        dash.set({ modes, view });
        this.press(key, refusal.message);
      } else dash.say('That has just changed elsewhere, so nothing was done.');
    };
    const { title = '', notes = [], yes = '' } = questionAbout(refusal) ?? {};
    const choices = [{ key: 'y', label: yes, run: () => dash.afterKey(retry) }];
    dash.set({
      notice: undefined,
      modes: [...modes, { kind: 'menu', title, notes: [refusal.message, ...notes], choices }],
    });
  }
}
