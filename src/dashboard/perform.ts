import { deepEqual } from '../base/equal.ts';
import { Refusal } from '../base/errors/refusal.ts';
import { joined } from '../base/text/text.ts';
import { takenLine } from '../format/report.ts';
import { forced } from './actions/write.ts';
import { confirm } from './dialogs/open.ts';
import { quoted } from './state/model.ts';
import type { Dash, Dialog, Outcome, Question, QuestionContent, Write } from './state/types.ts';

// Carries out what an action has returned.

const CHANGED_ELSEWHERE = 'That has just changed elsewhere, so nothing was done.';

/** The refusals that the person may overrule, keyed by their remedy's step. */
const FORCE_QUESTIONS: Partial<Record<string, { title: string; notes: string[]; label: string }>> = {
  'force-billed': {
    title: 'Change billed time?',
    notes: ['The invoice stays as it is. The difference goes on the next one.'],
    label: 'change it anyway',
  },
  'force-amount': { title: 'Count so much?', notes: [], label: 'count it anyway' },
};

/** Yes tries the write again, and forces it only if it is refused with the message that the person has read. */
function askToForce(write: Write, { remedy, message }: Refusal): Outcome {
  const words = typeof remedy === 'string' ? undefined : FORCE_QUESTIONS[remedy.step];
  if (!words) return undefined;
  const run: Write['run'] = (context) => {
    try {
      return write.run(context);
    } catch (error) {
      if (error instanceof Refusal && error.message === message) return forced(write).run(context);
      throw error;
    }
  };
  return confirm(words.title, [message, ...words.notes], words.label, { ...write, run });
}

function performWrite(dash: Dash, write: Write, below: readonly Dialog[]): void {
  let done: ReturnType<Write['run']>;
  try {
    done = write.run(dash.context);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    dash.reload();
    const instead = write.ifRefused?.(error) ?? askToForce(write, error);
    if (instead === undefined) throw error;
    perform(dash, instead, below);
    return;
  }
  dash.reload();
  dash.ui.view.onWrite?.(dash);
  perform(dash, done.after());
  const text = joined(' ', dash.ui.notice?.text, takenLine(done.taken, quoted));
  if (done.taken.length > 0) perform(dash, text);
}

const shownOf = ({ model }: Dash, content: QuestionContent, changes = 0) => ({
  content,
  changes,
  at: model.now,
  rev: model.state.head.rev,
});

/** `below` are the dialogs that led to it. Esc goes back to them, unless a write came between. */
export function perform(dash: Dash, outcome: Outcome, below: readonly Dialog[] = []): void {
  if (!outcome) return;
  if (typeof outcome === 'string') dash.set({ notice: { text: outcome, tone: 'plain' } });
  else if (outcome.kind === 'write') performWrite(dash, outcome, below);
  else if (outcome.kind !== 'question') dash.set({ dialogs: [...below, outcome] });
  else {
    const content = outcome.ask(dash.model);
    const under = outcome.standsAlone ? [] : below;
    if (content) dash.set({ dialogs: [...under, { ...outcome, shown: shownOf(dash, content) }] });
    else perform(dash, CHANGED_ELSEWHERE);
  }
}

function hasChanged(fresh: QuestionContent, { content, at, rev }: NonNullable<Question['shown']>, freshRev: number) {
  if (fresh.factsUntil) return fresh.factsUntil(at) !== content.factsUntil?.(at);
  const offers = ({ title, choices }: QuestionContent) => [title, ...choices.map(({ key, label }) => key + label)];
  // Notes that differ only because time has passed do not count as a change.
  return !deepEqual(offers(fresh), offers(content)) || (rev !== freshRev && !deepEqual(fresh.notes, content.notes));
}

/** Brings the open questions up to date. If one has changed, the dialogs that were opened from it close. */
export function reviewQuestions(dash: Dash): void {
  if (!dash.ui.dialogs.some(({ kind }) => kind === 'question')) return;
  const dialogs: Dialog[] = [];
  for (const dialog of dash.ui.dialogs) {
    if (dialog.kind !== 'question' || !dialog.shown) {
      dialogs.push(dialog);
      continue;
    }
    const fresh = dialog.ask(dash.model);
    if (!fresh) {
      dash.set({ dialogs: [] });
      perform(dash, CHANGED_ELSEWHERE);
      return;
    }
    const isChanged = hasChanged(fresh, dialog.shown, dash.model.state.head.rev);
    dialogs.push({ ...dialog, shown: shownOf(dash, fresh, dialog.shown.changes + Number(isChanged)) });
    if (isChanged) break;
  }
  dash.set({ dialogs });
}
