import type { Stroke } from '../../../../components/charts/band.ts';
import { formatDuration, readDuration } from '../../../base/dates/duration.ts';
import { formatTime, formatTimes } from '../../../base/dates/format.ts';
import { listSome } from '../../../base/errors/refusal.ts';
import { lengthOf, MINUTE, type Range, subtract, sumOf, widened } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { form, pickTask } from '../../../dashboard/dialogs/open.ts';
import { type Model, quoted } from '../../../dashboard/state/model.ts';
import { modelOf } from '../../../dashboard/state/selector.ts';
import { timeStrokes } from '../../../dashboard/state/strokes.ts';
import type { Choice, Dash, Question, UiState } from '../../../dashboard/state/types.ts';
import { parseCredit } from '../../../format/answer.ts';
import { senderName } from '../../../format/session.ts';
import { isSilent } from '../../../model/clock/clock.ts';
import { type Credit, creditedParts } from '../../../model/clock/credit.ts';
import { keyboardTimeIn } from '../../../model/clock/keyboard-time.ts';
import { isOvernight } from '../../../model/clock/night.ts';
import type { OpenGap } from '../../../model/records/sums.ts';
import type { Task } from '../../../model/records/task.ts';
import { agentWorkIn } from '../../../model/sessions/presence.ts';
import { likelyTaskFor } from '../../../model/sessions/project.ts';
import { isFolder } from '../../../model/tasks/tree.ts';
import { mainProjectOf, markNotWork } from '../../../model/time/unassigned.ts';
import { tailBefore } from '../../../model/timeline/answer.ts';
import { messagesOf, ongoingGap, openGapWithId } from '../../../model/timeline/gaps.ts';
import { loadKeyboardTime } from '../../../store/keyboard-time.ts';
import type { Store } from '../../../store/store.ts';
import type { GapAnswer, Goal } from './answer.ts';
import { answerWrite, partsUntil } from './answer.ts';

/** The answers to a gap. The help lists all, and a question offers those that apply. `short` is for a tiny pane. */
export const GAP_KEYS = {
  all: { key: 'c', short: 'count', help: 'count all of it; over 12 hours asks again' },
  discard: { key: 'd', short: 'discard', help: 'discard it' },
  left: { key: 'x', short: 'left', help: 'you left at the last message: discard it, and the minutes before it' },
  keyboard: { key: 'k', short: 'typing', help: 'count only the time at the keyboard' },
  part: { key: 't', short: 'part', help: 'count part, and discard the rest: 45m, last:45m or until:17:30' },
  split: { key: 's', short: 'split', help: 'give part to any task, and be asked about the rest' },
  move: { key: 'm', short: 'move', help: 'count it for another task' },
  notWork: { key: 'n', short: 'not work', help: 'its project is not work: never ask about messages there' },
  later: { key: 'l', short: 'later', help: 'decide later, and go on to the next' },
  next: { key: 'g', short: 'next', help: 'skip to the next gap' },
  nights: { key: 'D', short: 'nights', help: 'discard every night' },
} as const;

const ALL: Credit = { kind: 'all' };

const PART = { label: 'Part', placeholder: '45m, last:45m, until:17:30' };

/** A bare time of day or amount is enough. "1:30" could be either: it is an amount if the gap has room for it. */
function readPart(text: string, gap: OpenGap, now: number): Credit {
  const words = text.trim();
  const isAmount = !isOvernight(gap) && (readDuration(words) ?? Infinity) <= gap.seconds;
  const isTimeOfDay = /^\d{1,2}[:.]\d\d$|[ap]m$/i.test(words) && !isAmount;
  return parseCredit(isTimeOfDay ? `until:${words}` : words, now);
}

function factsAbout(gap: OpenGap, { now, state }: Model, atKeyboard: readonly Range[]): string[] {
  const messages = messagesOf(state, gap);
  const elsewhere = lengthOf(gap) - gap.seconds;
  const worked = gap.task === undefined ? 0 : agentWorkIn(state, [gap.task], gap);
  const typing = atKeyboard.map(({ start, end }) => `${formatTime(start)}–${formatTime(end)}`);
  return [
    messages !== undefined && `From ${senderName(state, messages, now)}.`,
    elsewhere >= MINUTE && `The other ${formatDuration(elsewhere)} of that time is on other work.`,
    typing.length > 0 && `You were at the keyboard ${listSome(typing, 3)}.`,
    worked >= MINUTE && `The agent worked ${formatDuration(worked)} of it.`,
  ].filter((fact) => fact !== false);
}

const keyboardTimeOf = (store: Store, { state }: Model) =>
  state.settings.presence === false ? [] : loadKeyboardTime(store);

interface Asking {
  readonly goal?: Goal;
  /** The gaps that are being gone through, newest first. After an answer the next one follows. */
  among?(): readonly OpenGap[];
  readonly hasChanged?: boolean;
}

function choicesFor(dash: Dash, gap: OpenGap, asking: Asking, atKeyboard: readonly Range[]): Choice[] {
  const { now, state, timeline } = dash.model;
  const { goal, among } = asking;
  const messages = messagesOf(state, gap);
  const project = messages && mainProjectOf(messages);
  const likely = messages ? likelyTaskFor(state, messages) : state.find(goal?.task ?? gap.task ?? 0);
  const isLong = !messages && (gap.isNight || isOvernight(gap));
  const length = formatDuration(gap.seconds);
  const tail = tailBefore(state, gap, now);

  const askAbout = (other: OpenGap | undefined) => other && gapQuestion(dash, other, { among });
  const older = () => among?.().find(({ id, start }) => start < gap.start && id !== gap.id);
  const settle = (answer?: GapAnswer) =>
    answerWrite(dash, { gap, at: now, goal }, answer, (wasAsShown) => {
      if (!wasAsShown) return gapQuestion(dash, gap, { ...asking, hasChanged: true });
      const rest = answer?.credit.keepsRest ? openGapWithId(dash.model.state, gap.id, dash.model.now) : undefined;
      return askAbout(rest ?? older());
    });
  const giveToAny = (credit: Credit, title = 'Count it for', except?: Task) =>
    pickTask(dash, {
      title,
      withClosed: true,
      accepts: (node) => !isFolder(node) && node.task.id !== except?.id,
      first: likely?.id,
      run: ({ task }) => settle({ credit, to: task.id }),
    });
  const count = (credit: Credit) => (likely ? settle({ credit, to: likely.id }) : giveToAny(credit));
  const partForm = () =>
    form(
      `Count part of ${length}`,
      [isLong ? { label: 'Until', placeholder: '17:30, or 45m' } : PART],
      ([text = '']) => count(readPart(text, gap, now)),
      { note: 'The rest is discarded.' },
    );
  const givePart = ([text = '']: (string | undefined)[]) => {
    const credit = { ...readPart(text, gap, now), keepsRest: true };
    return giveToAny(credit, `Give ${formatDuration(sumOf(creditedParts(gap.parts, credit)))} to`);
  };
  const splitForm = () =>
    form(`One part of ${length}`, [PART], givePart, { note: 'The rest stays open, and is asked about next.' });
  const name = project?.split('/').at(-1);
  const notWork = write(
    (draft) => markNotWork(draft, project ?? ''),
    () => {
      dash.perform(`Messages in ${name} are not work from now on; u undoes it.`);
      return askAbout(older());
    },
  );

  /** `gain` is what the answer adds to the task's time. */
  const choice = (kind: keyof typeof GAP_KEYS, label: string, answer: Choice['answer'], gain?: number): Choice => {
    const total =
      likely && !messages && gain !== undefined ? Math.max(0, timeline.secondsOn(likely.id) + gain) : undefined;
    const { key, short } = GAP_KEYS[kind];
    return {
      key,
      short,
      label,
      answer,
      result: total === undefined ? undefined : `→ ${formatDuration(total).padStart(6)}`,
    };
  };
  const part = choice('part', isLong ? 'worked until…' : 'count part…', partForm);
  const whose = !messages ? 'count all' : likely ? `count for ${quoted(likely)}` : 'count all for…';
  const typed = sumOf(atKeyboard);
  return [
    isLong && part,
    choice('all', whose, () => count(ALL), gap.seconds),
    typed > 0 &&
      choice(
        'keyboard',
        `only at keyboard ${formatDuration(typed)}`,
        () => count({ kind: 'ranges', ranges: atKeyboard }),
        typed,
      ),
    choice('discard', 'discard', settle({ credit: { kind: 'none' } }), 0),
    tail && choice('left', 'left at the last message', settle({ credit: { kind: 'left' } }), -lengthOf(tail)),
    !isLong && part,
    choice('split', 'split into parts…', splitForm),
    likely && choice('move', 'move to another task…', () => giveToAny(ALL, undefined, likely)),
    project !== undefined && choice('notWork', `${name} is not work`, notWork),
    choice('later', 'decide later', goal ? settle() : () => askAbout(older())),
    among && { ...choice('next', 'next', () => askAbout(older() ?? among()[0])), isUnlisted: true },
  ].filter((each): each is Choice => Boolean(each));
}

function titleOf({ state }: Model, gap: OpenGap, all: readonly OpenGap[] = []): string {
  const task = state.find(gap.task ?? 0);
  const index = all.findIndex(({ id }) => id === gap.id);
  return joined(
    ' ',
    index >= 0 && all.length > 1 && `${index + 1}/${all.length}`,
    task ? `Gap in ${quoted(task)}` : 'Time with no task',
  );
}

const gapQuestion = (dash: Dash, { id }: Pick<OpenGap, 'id'>, asking: Asking = {}): Question => ({
  kind: 'question',
  standsAlone: true,
  ask(model) {
    const { state, now } = model;
    const gap = openGapWithId(state, id, now);
    if (!gap) return undefined;
    const task = state.find(gap.task ?? 0);
    const atKeyboard = task ? keyboardTimeIn(keyboardTimeOf(dash.context.store, model), gap.parts) : [];
    const strokes: Stroke[] = [
      ...gap.parts.map((part) => ({ ...part, texture: 'gap' as const })),
      ...(task ? timeStrokes(task, widened(gap, lengthOf(gap)), now) : []),
      ...subtract(gap, gap.parts).map((range) => ({ ...range, texture: 'imported' as const })),
    ];
    const around = widened(gap, Math.ceil(lengthOf(gap) / 8));
    return {
      title: asking.goal?.title ?? titleOf(model, gap, asking.among?.()),
      headline: `${task ? 'No messages' : 'Messages'} ${formatTimes(gap, now, ' → ')}, ${formatDuration(gap.seconds)}`,
      length: formatDuration(gap.seconds),
      chart: { strokes, window: { ...around, end: Math.min(now, around.end) } },
      notes: factsAbout(gap, model, atKeyboard),
      choices: choicesFor(dash, gap, asking, atKeyboard),
      hasChanged: asking.hasChanged,
      factsUntil: (at) => partsUntil(gap, at),
    };
  },
});

/** Undefined unless the task has been silent for long enough to ask. */
export function silenceQuestion(dash: Dash, goal: Goal): Question | undefined {
  const { state, now } = dash.model;
  const gap = isSilent(state.task(goal.task), now) ? ongoingGap(state, now) : undefined;
  return gap && gapQuestion(dash, gap, { goal });
}

export const settleGap = (dash: Dash, { gap }: { gap: OpenGap }): Question => gapQuestion(dash, gap);

/** Goes through some gaps, from the newest back. */
export function goThrough(dash: Dash, gaps: (ui: UiState) => readonly OpenGap[]): Question | undefined {
  const among = () => gaps(dash.ui).toSorted((a, b) => b.start - a.start);
  const [first] = among();
  return first && gapQuestion(dash, first, { among });
}

/** Goes through the gaps of the week, report or invoice on show. If that has none, it goes through all. */
export function nextGap(dash: Dash): Question | undefined {
  const { gaps } = dash.ui.view;
  return goThrough(dash, gaps?.(dash.ui).length ? gaps : (ui) => modelOf(ui).gaps);
}
