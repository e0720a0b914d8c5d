import { formatDuration } from '../../../base/dates/duration.ts';
import { joined, plural } from '../../../base/text/text.ts';
import { modelOf, quoted } from '../../../dashboard/state/model.ts';
import type { Dash, GapMode, Intent, UiState } from '../../../dashboard/state/state.ts';
import { timeOn } from '../../../format/task.ts';
import { bind } from '../../../model/binding/bind.ts';
import { pauseTask } from '../../../model/binding/pause.ts';
import { isSilent } from '../../../model/clock/clock.ts';
import { type Credit, LATER } from '../../../model/clock/credit.ts';
import type { OpenGap } from '../../../model/records/sums.ts';
import type { Task } from '../../../model/records/task.ts';
import { sessionOnTask } from '../../../model/sessions/acting.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { markNotWork } from '../../../model/time/unassigned.ts';
import { answerGap, discardNights } from '../../../model/timeline/answer.ts';
import { ongoingGap, openGapWithId } from '../../../model/timeline/gaps.ts';
import { timelineOf } from '../../../model/timeline/timeline.ts';
import { closeTask } from '../../tasks/close.ts';

// A prompt stays open while others write and the absence grows, so it holds only the gap's id and what was shown of it.

/** What must still be true for an answer to count, up to when it was shown: a gap may grow and be the same. */
const factsOf = ({ parts }: OpenGap, shownAt: number): string =>
  parts.flatMap(({ start, end }) => (start < shownAt ? `${start}-${Math.min(end, shownAt)}` : [])).join();

const isAsShown = (gap: OpenGap, { facts, shownAt }: GapMode) => factsOf(gap, shownAt) === facts;

const promptFor = (gap: OpenGap, now: number, intent: Intent, task = gap.task): GapMode => ({
  kind: 'gap',
  intent,
  id: gap.id,
  task,
  facts: factsOf(gap, now),
  shownAt: now,
  hasChanged: false,
});

export const askAboutGap = (dash: Dash, gap: OpenGap): void =>
  dash.set({ modes: [promptFor(gap, dash.model.now, 'review')] });

/** Returns whether the task has been silent for long enough to ask. */
export function askAboutSilence(dash: Dash, task: Task, intent: Intent): boolean {
  const { state, now } = dash.model;
  const gap = isSilent(task, now) ? ongoingGap(state, now) : undefined;
  if (gap) dash.set({ modes: [promptFor(gap, now, intent, task.id)] });
  return gap !== undefined;
}

/** Newest first: those of the report or invoice on show, or else all. */
export const gapsToSettle = (ui: UiState): readonly OpenGap[] => {
  const shown = ui.view.gaps?.(ui);
  return shown?.length ? shown.toSorted((a, b) => b.start - a.start) : modelOf(ui).gaps;
};

/** Asks about the first gap that has not been shown yet, and after the last one starts again. */
export function nextGap(dash: Dash): void {
  const { ui } = dash;
  const all = gapsToSettle(ui);
  const shownGaps = all.every(({ id }) => ui.shownGaps.includes(id)) ? [] : ui.shownGaps;
  const next = all.find(({ id }) => !shownGaps.includes(id));
  if (!next) return;
  dash.set({ shownGaps: [...shownGaps, next.id] });
  askAboutGap(dash, next);
}

export function discardAllNights(dash: Dash): void {
  const count = dash.write(discardNights);
  dash.say(count > 0 ? `Discarded ${plural(count, 'night')}; u undoes it.` : 'There are no nights.');
}

/** Updates an open gap prompt after the store or the time has changed. */
export function reviewPrompt(dash: Dash): void {
  const [mode, ...above] = dash.ui.modes;
  if (mode?.kind !== 'gap') return;
  const { state, now } = dash.model;
  const gap = openGapWithId(state, mode.id, now);
  if (!gap) {
    dash.set({ modes: [] });
    dash.say('That gap has just been settled elsewhere.');
    return;
  }
  const prompt = promptFor(gap, now, mode.intent, mode.intent === 'review' ? gap.task : mode.task);
  dash.set({
    modes: isAsShown(gap, mode)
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

export interface GapAnswer {
  readonly credit: Credit;
  /** Absent where nothing is credited. */
  readonly to?: number;
}

/** `before` is what the task that is credited had. */
function outcome({ model }: Dash, gap: OpenGap, answer: GapAnswer | undefined, before: number): string {
  const { state, timeline, now } = model;
  const standing = (id: number) => `${quoted(state.task(id))} is at ${timeOn(state, state.task(id), now)}`;
  if (!answer) return 'Kept as a gap.';
  if (answer.to !== undefined)
    return `Counted ${formatDuration(timeline.secondsOn(answer.to) - before)}; ${standing(answer.to)}.`;
  const hasLeft = answer.credit.kind === 'left' && gap.task !== undefined;
  return `${joined('; ', `Discarded ${formatDuration(gap.seconds)}`, hasLeft && standing(gap.task ?? 0))}.`;
}

/** Settles the gap, or with no answer leaves it for later, and then does what the person set out to do. */
export function answerPrompt(dash: Dash, mode: GapMode, answer?: GapAnswer): void {
  if (!answer && mode.intent === 'review') return;
  const { session } = dash.model;
  const answered = dash.write((draft) => {
    const gap = openGapWithId(draft, mode.id, draft.now);
    if (!gap || !isAsShown(gap, mode)) return undefined;
    const before = timelineOf(draft.base, draft.now).secondsOn(answer?.to ?? 0);
    if (answer) answerGap(draft, gap, answer.credit, answer.to);
    if (mode.task !== undefined) finishIntent(draft, mode.intent, mode.task, session.id);
    return { gap, before };
  });
  if (!answered) {
    dash.set({ modes: [mode] });
    reviewPrompt(dash);
    return;
  }
  // If the answer is undone, `g` must offer the gap again.
  dash.set({ shownGaps: dash.ui.shownGaps.filter((id) => id !== mode.id) });
  const rest = answer?.credit.keepsRest ? openGapWithId(dash.model.state, mode.id, dash.model.now) : undefined;
  if (rest) askAboutGap(dash, rest);
  const left = gapsToSettle(dash.ui).length;
  dash.say(
    joined(
      ' ',
      outcome(dash, answered.gap, answer, answered.before),
      DONE[mode.intent],
      answer && !rest && left > 0 && `${left} more: g`,
    ),
  );
}

export function markProject(dash: Dash, project: string): void {
  dash.write((draft) => markNotWork(draft, project));
  dash.say(`Messages in ${project.split('/').at(-1)} are not work from now on; u undoes it.`);
}
