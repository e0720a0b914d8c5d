import type { Task } from '../../core/model.ts';
import { sessionOnTask } from '../../core/sessions/acting.ts';
import { bind } from '../../core/sessions/bind.ts';
import type { Draft } from '../../core/state/draft.ts';
import { closeTask } from '../../core/tasks/close.ts';
import { type Question, questionAbout, type UncountedSpan, uncountedSpansOf } from '../../core/time/absence.ts';
import { ownSeconds } from '../../core/time/clock.ts';
import { LATER } from '../../core/time/credit.ts';
import { pauseTask } from '../../core/time/pause.ts';
import { discardStale, type GapAnswer, settle } from '../../core/time/settle.ts';
import { formatDuration } from '../../format/duration.ts';
import { joined, plural } from '../../format/text.ts';
import { modelOf, oldGapsOf, quoted } from '../model.ts';
import { findQuestion, isAsShown, promptFor } from '../question.ts';
import type { Dash, GapMode, Intent, UiState } from '../state.ts';

export function askAboutSpan(dash: Dash, uncounted: UncountedSpan, intent: Intent = 'review'): void {
  const { state, now } = dash.model;
  dash.set({
    modes: [promptFor(questionAbout(uncounted, state.tasksDuring(uncounted), now), { intent, isWhole: true }, now)],
  });
}

export function askAboutSilence(dash: Dash, task: Task, intent: Intent): void {
  const silence = uncountedSpansOf([task], dash.model.now).find(({ kind }) => kind === 'silence');
  if (silence) askAboutSpan(dash, silence, intent);
}

/** Newest first. Nights and old gaps come after all the others. */
function gapsToSettle(ui: UiState): readonly (Question | UncountedSpan)[] {
  const { questions } = modelOf(ui).inbox;
  const hasUnseen = questions.some(({ start }) => !ui.shownGaps.includes(start));
  return ui.view.gaps?.(ui)?.questions ?? (hasUnseen ? questions : [...questions, ...oldGapsOf(ui)]);
}

export const hasGaps = (ui: UiState): boolean =>
  (!ui.view.gaps?.(ui) && modelOf(ui).inbox.questions.length > 0) || gapsToSettle(ui).length > 0;

/** Asks about the first gap that has not been shown yet, and after the last one starts again. */
export function nextGap(dash: Dash): void {
  const { ui } = dash;
  const all = gapsToSettle(ui);
  const shownGaps = all.every(({ start }) => ui.shownGaps.includes(start)) ? [] : ui.shownGaps;
  const next = all.find(({ start }) => !shownGaps.includes(start));
  if (!next) return;
  dash.set({ shownGaps: [...shownGaps, next.start] });
  if ('spans' in next)
    dash.set({
      modes: [promptFor(next, { intent: 'review', isWhole: false, range: ui.view.gaps?.(ui)?.range }, ui.now)],
    });
  else askAboutSpan(dash, next);
}

export function discardOldGaps(dash: Dash): void {
  const count = dash.write(discardStale);
  dash.say(count > 0 ? `Discarded ${plural(count, 'old gap')}; u undoes it.` : 'There are no nights or old gaps.');
}

/** For the prompt, which has said how many there are. If that is no longer so, it asks again. */
export function discardShownGaps(dash: Dash, mode: GapMode, shown: number): void {
  dash.reload();
  if (oldGapsOf(dash.ui).length === shown) {
    discardOldGaps(dash);
    return;
  }
  dash.set({ modes: [{ ...mode, hasChanged: true }] });
  reviewPrompt(dash);
}

/** Updates an open gap prompt after the store or the time has changed. */
export function reviewPrompt(dash: Dash): void {
  const [mode, ...above] = dash.ui.modes;
  if (mode?.kind !== 'gap') return;
  const { state, now } = dash.model;
  const question = findQuestion(mode, state, now);
  if (!question) {
    dash.set({ modes: [] });
    dash.say('That gap has just been settled elsewhere.');
    return;
  }
  const prompt = promptFor(question, mode, now);
  dash.set({
    modes: isAsShown(question, mode)
      ? [{ ...prompt, hasChanged: mode.hasChanged }, ...above]
      : [{ ...prompt, hasChanged: true }],
  });
}

function finishIntent(draft: Draft, intent: Intent, task: number, session: string): void {
  if (intent === 'pause') pauseTask(draft, task, LATER);
  if (intent === 'close') closeTask(draft, task, { answer: LATER, force: true });
  if (intent === 'here') bind(draft, sessionOnTask(draft, task)?.id ?? session, task);
}

const DONE: Record<Intent, string> = { review: '', pause: 'Paused.', close: 'Closed.', here: 'The clock runs again.' };

function outcome(dash: Dash, question: Question, answer: GapAnswer | undefined, seconds: number): string {
  if (!answer) return 'Kept as a gap.';
  if (answer.to === undefined) return `Discarded ${formatDuration(question.end - question.start)}.`;
  const task = dash.model.state.task(answer.to);
  return `Counted ${formatDuration(seconds)}; ${quoted(task)} is at ${formatDuration(ownSeconds(task, dash.model.now))}.`;
}

/** Opens the prompt on what is left of a question that was answered in part. Returns whether anything is. */
function askAboutRest(dash: Dash, mode: GapMode, answered: Question): boolean {
  const { state, now } = dash.model;
  const rest = findQuestion(
    { ...mode, anchor: { ...mode.anchor, start: answered.start, end: answered.end } },
    state,
    now,
  );
  if (rest) dash.set({ modes: [promptFor(rest, { ...mode, intent: 'review' }, now)] });
  return rest !== undefined;
}

/** Settles the question, or with no answer leaves it for later, and then does what the person set out to do. */
export function answerGap(dash: Dash, mode: GapMode, answer?: GapAnswer): void {
  if (!answer && mode.intent === 'review') return;
  const { session } = dash.model;
  const answered = dash.write((draft) => {
    const question = findQuestion(mode, draft, draft.now);
    if (!question || !isAsShown(question, mode)) return undefined;
    const seconds = answer ? settle(draft, question, answer) : 0;
    if (mode.anchor.task !== undefined) finishIntent(draft, mode.intent, mode.anchor.task, session.id);
    return { question, seconds };
  });
  if (!answered) {
    dash.set({ modes: [mode] });
    reviewPrompt(dash);
    return;
  }
  // If the answer is undone, `g` must offer the question again.
  dash.set({ shownGaps: dash.ui.shownGaps.filter((start) => start !== mode.anchor.start) });
  const left = (mode.range ? dash.ui.view.gaps?.(dash.ui)?.questions : dash.model.inbox.questions)?.length ?? 0;
  const isPartial = answer?.to !== undefined && answer.credit.keepsRest && askAboutRest(dash, mode, answered.question);
  dash.say(
    joined(
      ' ',
      outcome(dash, answered.question, answer, answered.seconds),
      DONE[mode.intent],
      answer && !isPartial && left > 0 && `${left} more: g`,
    ),
  );
}
