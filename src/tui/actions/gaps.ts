import type { Task } from '../../core/model.ts';
import { sessionOnTask } from '../../core/sessions/acting.ts';
import { bind } from '../../core/sessions/bind.ts';
import type { Draft } from '../../core/state/draft.ts';
import { closeTask } from '../../core/tasks/close.ts';
import { type Question, questionAbout, type UncountedSpan, uncountedSpansOf } from '../../core/time/absence.ts';
import { ownSeconds } from '../../core/time/clock.ts';
import { LATER } from '../../core/time/credit.ts';
import { pauseTask } from '../../core/time/pause.ts';
import type { Range } from '../../core/time/range.ts';
import { discardStale, type GapAnswer, settle } from '../../core/time/settle.ts';
import { formatDuration } from '../../format/duration.ts';
import { joined, plural } from '../../format/text.ts';
import { quoted } from '../model.ts';
import { findQuestion, isAsShown, promptFor } from '../question.ts';
import type { Dash, GapMode, Intent } from '../state.ts';
import { reportProps } from '../views/report.ts';

export function askAboutSpan(dash: Dash, uncounted: UncountedSpan, intent: Intent = 'review'): void {
  const { tasks, now } = dash.model;
  dash.set({ modes: [promptFor(questionAbout(uncounted, tasks, now), { intent, isWhole: true }, now)] });
}

export function askAboutSilence(dash: Dash, task: Task, intent: Intent): void {
  const silence = uncountedSpansOf([task], dash.model.now).find(({ kind }) => kind === 'silence');
  if (silence) askAboutSpan(dash, silence, intent);
}

/** In the report view, the gaps that the report warns of, if it does. */
export function reportedGaps({ ui, model }: Dash): { questions: readonly Question[]; range: Range } | undefined {
  const report = ui.view === 'report' ? reportProps(model, ui.report).report : undefined;
  return report?.questions.length ? { questions: report.questions, range: report.request.range } : undefined;
}

/** The newest question that this walk has not shown yet. Nights and old gaps come after all the others. */
export function nextGap(dash: Dash): void {
  const { inbox, now } = dash.model;
  const reported = reportedGaps(dash);
  const all = reported?.questions ?? [...inbox.questions, ...inbox.stale];
  const walked = all.every(({ start }) => dash.ui.walked.includes(start)) ? [] : dash.ui.walked;
  const next = all.find(({ start }) => !walked.includes(start));
  if (!next) {
    dash.say('No gaps to settle.');
    return;
  }
  dash.set({ walked: [...walked, next.start] });
  if ('spans' in next)
    dash.set({ modes: [promptFor(next, { intent: 'review', isWhole: false, range: reported?.range }, now)] });
  else askAboutSpan(dash, next);
}

export function discardOldGaps(dash: Dash): void {
  const count = dash.write(discardStale);
  dash.say(count > 0 ? `Discarded ${plural(count, 'old gap')}; u undoes it.` : 'There are no nights or old gaps.');
}

/** Shows an open prompt the new facts, if the store has changed its stretch. */
export function reviewPrompt(dash: Dash): void {
  const [mode, ...above] = dash.ui.modes;
  if (mode?.kind !== 'gap') return;
  const { state, tasks, now } = dash.model;
  const question = findQuestion(mode, state, tasks, now);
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

function carryOut(draft: Draft, intent: Intent, task: number, session: string): void {
  if (intent === 'pause') pauseTask(draft, task, LATER);
  if (intent === 'close') closeTask(draft, task, { answer: LATER, force: true });
  if (intent === 'here') bind(draft, sessionOnTask(draft, task)?.id ?? session, task);
}

const DONE: Record<Intent, string> = { review: '', pause: 'Paused.', close: 'Closed.', here: 'The clock runs again.' };

function outcome(dash: Dash, question: Question, verdict: GapAnswer | undefined, seconds: number): string {
  if (!verdict) return 'Kept as a gap.';
  if (verdict.to === undefined) return `Discarded ${formatDuration(question.end - question.start)}.`;
  const task = dash.model.state.task(verdict.to);
  return `Credited ${formatDuration(seconds)}; ${quoted(task)} is at ${formatDuration(ownSeconds(task, dash.model.now))}.`;
}

/** Opens the prompt on what is left of a question that was answered in part. Returns whether anything is. */
function askAboutRest(dash: Dash, mode: GapMode, answered: Question): boolean {
  const { state, tasks, now } = dash.model;
  const rest = findQuestion(
    { ...mode, anchor: { ...mode.anchor, start: answered.start, end: answered.end } },
    state,
    tasks,
    now,
  );
  if (rest) dash.set({ modes: [promptFor(rest, { ...mode, intent: 'review' }, now)] });
  return rest !== undefined;
}

/** Settles the question, or with no verdict leaves it for later, and then does what the person set out to do. */
export function answerGap(dash: Dash, mode: GapMode, verdict?: GapAnswer): void {
  if (!verdict && mode.intent === 'review') return;
  const { session } = dash.model;
  const answered = dash.write((draft) => {
    const question = findQuestion(mode, draft, draft.tasks(), draft.now);
    if (!question || !isAsShown(question, mode)) return undefined;
    const seconds = verdict ? settle(draft, question, verdict) : 0;
    if (mode.anchor.task !== undefined) carryOut(draft, mode.intent, mode.anchor.task, session.id);
    return { question, seconds };
  });
  if (!answered) {
    dash.set({ modes: [mode] });
    reviewPrompt(dash);
    return;
  }
  // If the answer is undone, the walk must not pass the question by.
  dash.set({ walked: dash.ui.walked.filter((start) => start !== mode.anchor.start) });
  const left = (mode.range ? reportedGaps(dash)?.questions : dash.model.inbox.questions)?.length ?? 0;
  const isPartial =
    verdict?.to !== undefined && verdict.credit.keepsRest && askAboutRest(dash, mode, answered.question);
  dash.say(
    joined(
      ' ',
      outcome(dash, answered.question, verdict, answered.seconds),
      DONE[mode.intent],
      verdict && !isPartial && left > 0 && `${left} more: g`,
    ),
  );
}
