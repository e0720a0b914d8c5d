import type { Stroke } from '../../../components/charts/band.ts';
import type { GapPromptProps } from '../../../components/dialogs/GapPrompt.tsx';
import type { Task } from '../../core/model.ts';
import { listSome } from '../../core/refusal.ts';
import { agentWorkIn } from '../../core/sessions/presence.ts';
import { lastTaskIn } from '../../core/sessions/project.ts';
import { isFolder } from '../../core/tasks/tree.ts';
import { type Question, spentDuring } from '../../core/time/absence.ts';
import { isNight } from '../../core/time/calendar.ts';
import { ownSeconds, periodsAt } from '../../core/time/clock.ts';
import type { Credit } from '../../core/time/credit.ts';
import { isStale } from '../../core/time/gap.ts';
import { keyboardTimeIn } from '../../core/time/keyboard-time.ts';
import type { Range } from '../../core/time/range.ts';
import { lengthOf, MINUTE, subtract, sumOf } from '../../core/time/range.ts';
import type { Amount } from '../../core/time/settle.ts';
import { creditedBy } from '../../core/time/settle.ts';
import { parseCredit } from '../../format/answer.ts';
import { formatTime } from '../../format/date.ts';
import { formatDuration, readDuration } from '../../format/duration.ts';
import { sessionName } from '../../format/session.ts';
import { plural } from '../../format/text.ts';
import { loadKeyboardTime } from '../../storage/keyboard-time.ts';
import type { Store } from '../../storage/store.ts';
import { answerGap, discardShownGaps, nextGap } from '../actions/gaps.ts';
import { ask, byDigit, confirm, pickTask } from '../actions/pick.ts';
import { GAP_KEYS } from '../gap-keys.ts';
import { type Model, oldGapsOf, quoted } from '../model.ts';
import { findQuestion } from '../question.ts';
import type { Choice, Dash, GapMode } from '../state.ts';
import { timeStrokes } from './day.ts';

type GapChoice = Choice & GapPromptProps['choices'][number];

const ALL: Credit = { kind: 'all' };

const tasksOf = ({ spans }: Question): Task[] => [...new Set(spans.flatMap(({ task }) => task ?? []))];

/** The total that the task would have with that much more. */
function totalWith(task: Task, question: Question, credit: Amount, now: number): string {
  const gained = creditedBy(question, { credit }).flatMap((range) => subtract(range, periodsAt(task, now, range)));
  return `→ ${formatDuration(ownSeconds(task, now) + sumOf(gained)).padStart(6)}`;
}

/** A bare time of day or amount is enough. "1:30" could be either: it is an amount if the gap has room for it. */
function readPart(text: string, question: Question, now: number): Credit {
  const words = text.trim();
  const isAmount = !isStale(question, now) && (readDuration(words) ?? Infinity) <= lengthOf(question);
  const isTimeOfDay = /^\d{1,2}[:.]\d\d$|[ap]m$/i.test(words) && !isAmount;
  return parseCredit(isTimeOfDay ? `until:${words}` : words, now);
}

const countedGaps = (count: number) => `${count > 1 ? 'all ' : ''}${plural(count, 'old gap')}`;

function choicesFor(dash: Dash, mode: GapMode, question: Question, atKeyboard: readonly Range[]): GapChoice[] {
  const { now, state } = dash.model;
  const tasks = tasksOf(question);
  const [only] = tasks.length === 1 ? tasks : [];
  const [first] = question.spans;
  // A gap that a report warns of is an ordinary one, whatever its age.
  const isOld = mode.range === undefined && isStale(question, now);
  const length = formatDuration(lengthOf(question));
  const give = (credit: Amount, task: Task) => answerGap(dash, mode, { credit, to: task.id });
  const sender = first.kind === 'unassigned' ? state.session(first.session) : undefined;
  const likeliest = first.task?.id ?? sender?.task ?? lastTaskIn(state, sender?.presence?.directory)?.id;
  const toAnother = (credit: Amount) =>
    pickTask(dash, {
      title: 'Count it for',
      withClosed: true,
      accepts: (node) => !isFolder(node) && node.task.id !== only?.id,
      first: likeliest,
      run: ({ task }) => give(credit, task),
    });
  const credit = (amount: Amount) => {
    if (only) return give(amount, only);
    if (tasks.length === 0) return toAnother(amount);
    const choices = byDigit(tasks, (task) => ({
      label: task.title,
      result: totalWith(task, question, amount, now),
      run: () => give(amount, task),
    }));
    dash.open({ kind: 'menu', title: 'Count it for', choices });
  };
  const guarded = (run: () => void) => () =>
    isOld
      ? confirm(
          dash,
          `Count all ${length}?`,
          [isNight(question) ? 'This gap lasts through a night.' : 'This gap is over a week old.'],
          'count all',
          run,
        )
      : run();
  const askPart = () =>
    ask(
      dash,
      `Count part of ${length}`,
      [
        isOld
          ? { label: 'Until', placeholder: '17:30, or 45m' }
          : { label: 'Part', placeholder: '45m, last:45m, until:17:30' },
      ],
      ([text = '']) => credit(readPart(text, question, now)),
      'The rest is discarded.',
    );
  const givePart = ([text = '']: (string | undefined)[]) => {
    const amount = { ...readPart(text, question, now), keepsRest: true };
    pickTask(dash, {
      title: `Give ${formatDuration(sumOf(creditedBy(question, { credit: amount })))} to`,
      withClosed: true,
      accepts: (node) => !isFolder(node),
      first: likeliest,
      run: ({ task }) => give(amount, task),
    });
  };
  const askSplit = () =>
    ask(
      dash,
      `One part of ${length}`,
      [{ label: 'Part', placeholder: '45m, last:45m, until:17:30' }],
      givePart,
      'The rest stays open, and is asked about next.',
    );
  const just = (name: 'absent' | 'keyboard', label: string, ranges: readonly Range[]) =>
    choice(name, `${label} ${formatDuration(sumOf(ranges))}`, () => credit({ kind: 'ranges', ranges }), {
      kind: 'ranges',
      ranges,
    });
  const choice = (name: keyof typeof GAP_KEYS, label: string, run: () => void, amount?: Amount): GapChoice => ({
    key: GAP_KEYS[name].key,
    short: GAP_KEYS[name].short,
    label,
    run,
    result: only && amount ? totalWith(only, question, amount, now) : undefined,
  });

  const absent = sumOf(question.absent);
  const part = choice('part', isOld ? 'worked until…' : 'count part…', askPart);
  return [
    isOld && part,
    choice(
      'all',
      only ? 'count all' : 'count all for…',
      guarded(() => credit(ALL)),
      ALL,
    ),
    !isOld && absent > 0 && lengthOf(question) - absent >= MINUTE && just('absent', 'only the other', question.absent),
    atKeyboard.length > 0 && just('keyboard', 'only at keyboard', atKeyboard),
    choice('discard', 'discard', () => answerGap(dash, mode, { credit: { kind: 'none' } }), { kind: 'none' }),
    !isOld && part,
    choice('split', 'split into parts…', askSplit),
    tasks.length > 0 &&
      choice(
        'move',
        'move to another task…',
        guarded(() => toAnother(ALL)),
      ),
    isOld &&
      mode.intent === 'review' &&
      choice('old', `discard ${countedGaps(oldGapsOf(dash.ui).length)}`, () =>
        discardShownGaps(dash, mode, oldGapsOf(dash.ui).length),
      ),
    choice('later', 'decide later', () => answerGap(dash, mode)),
  ].filter((each) => each !== false);
}

function factsAbout(question: Question, { now, state }: Model, atKeyboard: readonly Range[]): string[] {
  const [first] = question.spans;
  const silent = tasksOf(question);
  const others = spentDuring(question, state.tasksDuring(question), now).map(({ task }) => quoted(task));
  const covered = lengthOf(question) - sumOf(question.absent);
  const worked = agentWorkIn(
    state,
    silent.map(({ id }) => id),
    question,
  );
  return [
    first.kind === 'unassigned' && `From ${sessionName(state, first.session, now)}, while no clock ran for it.`,
    silent.length > 1 && `On ${listSome(silent.map(quoted), 3)}.`,
    covered >= MINUTE &&
      `For ${covered === lengthOf(question) ? 'all' : formatDuration(covered)} of it you were on ${listSome(others, 2)}.`,
    atKeyboard.length > 0 &&
      `You were at the keyboard ${listSome(
        atKeyboard.map(({ start, end }) => `${formatTime(start)}–${formatTime(end)}`),
        3,
      )}.`,
    worked >= MINUTE && `The agent worked ${formatDuration(worked)} of it.`,
  ].filter((fact) => fact !== false);
}

function titleOf({ intent }: GapMode, question: Question, { inbox }: Model): string {
  const tasks = tasksOf(question);
  const [task] = tasks;
  if (task && intent !== 'review')
    return `${{ pause: 'Pause', close: 'Close', here: 'Back on' }[intent]} ${quoted(task)}?`;
  const index = inbox.questions.findIndex(({ start, end }) => start === question.start && end === question.end);
  const place = index >= 0 && inbox.questions.length > 1 ? `${index + 1}/${inbox.questions.length} ` : '';
  return (
    place +
    (!task ? 'Time with no task' : tasks.length > 1 ? `Away from ${tasks.length} tasks` : `Gap in ${quoted(task)}`)
  );
}

const keyboardTimeOf = (store: Store, { state }: Model) =>
  state.settings.presence === false ? [] : loadKeyboardTime(store);

export interface GapPrompt extends GapPromptProps {
  readonly choices: readonly GapChoice[];
  /** Keys that work without taking a row. */
  readonly unlisted: readonly Choice[];
}

export function gapPrompt(dash: Dash, model: Model, mode: GapMode): GapPrompt | undefined {
  const { state, now } = model;
  const question = findQuestion(mode, state, now);
  if (!question) return undefined;
  const atKeyboard = keyboardTimeIn(dash.ui.cache.get(keyboardTimeOf, dash.context.store, model), question);
  const around = { start: question.start - lengthOf(question), end: question.end + lengthOf(question) };
  const strokes: Stroke[] = [
    { start: question.start, end: question.end, texture: 'gap' },
    ...tasksOf(question).flatMap((task) => timeStrokes(task, around, now)),
    ...subtract(question, question.absent).map((range) => ({ ...range, texture: 'imported' as const })),
  ];
  return {
    title: titleOf(mode, question, model),
    word: question.spans[0].kind === 'unassigned' ? 'Messages' : 'No messages',
    range: question,
    now,
    strokes,
    facts: factsAbout(question, model, atKeyboard),
    hasChanged: mode.hasChanged,
    choices: choicesFor(dash, mode, question, atKeyboard),
    unlisted: mode.intent === 'review' ? [{ key: GAP_KEYS.next.key, label: 'next', run: () => nextGap(dash) }] : [],
  };
}
