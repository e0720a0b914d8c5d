import { formatTime } from '../../../base/dates/format.ts';
import { parseHoldEnd } from '../../../base/dates/when.ts';
import { reveal } from '../../../dashboard/actions/navigate.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { byDigit, form, isWorkable, pickTask, question, yes } from '../../../dashboard/dialogs/open.ts';
import { focusedNode } from '../../../dashboard/state/cursor.ts';
import type { Model } from '../../../dashboard/state/model.ts';
import { nameFor, quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Form, Outcome, Question } from '../../../dashboard/state/types.ts';
import { endHoldAt, firstBeatElsewhere, heldTask, holdTask, taskAfterHold } from '../../../model/binding/hold.ts';
import type { Task } from '../../../model/records/task.ts';
import { liveAgents, switchCandidates } from '../../../model/sessions/acting.ts';

function meetingForm(dash: Dash, task: Task): Form {
  const submit = ([text = '1h']: (string | undefined)[]) =>
    write(
      (draft) => holdTask(draft, task.id, parseHoldEnd(text, draft.now)),
      () => {
        reveal(dash, task.id);
        const next = taskAfterHold(dash.model.state);
        return `In a meeting on ${quoted(task)}; then ${next ? `back on ${quoted(next)}` : 'no task'}.`;
      },
    );
  const field = { label: 'For', placeholder: '1h, or until 15:00' };
  return form(`Meeting on ${quoted(task)}`, [field], submit, {
    note: 'Your clock runs until then, even with no messages.',
  });
}

export const endMeetingQuestion = (dash: Dash): Question =>
  question(({ state, recent, now }) => {
    const held = heldTask(state);
    if (!held) return undefined;
    const elsewhere = firstBeatElsewhere(state, recent, now);
    const endAt = (at?: number) =>
      write(
        (draft) => endHoldAt(draft, at ?? draft.now),
        () => `The meeting on ${quoted(held)} ended at ${formatTime(at ?? dash.model.now)}.`,
      );
    return {
      title: `Meeting on ${quoted(held)}`,
      notes: elsewhere ? [`You were on ${quoted(elsewhere.task)} at ${formatTime(elsewhere.at)}.`] : [],
      choices: [
        ...(elsewhere ? yes(`end it at ${formatTime(elsewhere.at)}`, endAt(elsewhere.at)) : []),
        { key: 'e', label: 'end it now', answer: endAt() },
        { key: 'c', label: 'change when it ends…', answer: () => meetingForm(dash, held) },
      ],
    };
  });

/** Starts or ends a meeting. It always runs the person's clock, but with agents at work it asks on whose task. */
export function toggleMeeting(dash: Dash): Outcome {
  const { model, ui } = dash;
  if (heldTask(model.state)) return endMeetingQuestion(dash);
  const pickAny = () =>
    pickTask(dash, { title: 'Meeting on', accepts: isWorkable, run: ({ task }) => meetingForm(dash, task) });
  const focused = [focusedNode(ui)].find((node) => node && isWorkable(node))?.task;
  const choicesIn = (fresh: Model) => {
    const theirs = switchCandidates(fresh.state, fresh.now).flatMap((session) => {
      const task = fresh.state.boundTask(session.id);
      return task ? { task, label: `${nameFor(fresh, session)} · ${task.title}` } : [];
    });
    const isListed = theirs.some(({ task }) => task.id === focused?.id);
    return [...theirs, ...(focused && !isListed ? [{ task: focused, label: focused.title }] : [])];
  };
  const isClear =
    ui.pinned !== undefined || liveAgents(model.state, model.now).every(({ task }) => !task || task === focused?.id);
  if (isClear) return focused ? meetingForm(dash, focused) : pickAny();
  return question((fresh) => ({
    title: 'Meeting on whose task?',
    choices: [
      ...byDigit(choicesIn(fresh), ({ task, label }) => ({ label, answer: () => meetingForm(dash, task) })),
      { key: '/', label: 'another task…', answer: pickAny },
    ],
  }));
}
