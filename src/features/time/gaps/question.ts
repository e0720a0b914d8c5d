import type { Stroke } from '../../../../components/charts/band.ts';
import type { GapPromptProps } from '../../../../components/time/GapPrompt.tsx';
import { formatDuration, readDuration } from '../../../base/dates/duration.ts';
import { formatTime } from '../../../base/dates/format.ts';
import { listSome } from '../../../base/errors/refusal.ts';
import { lengthOf, MINUTE, type Range, subtract, sumOf, widened } from '../../../base/range.ts';
import { ask, pickTask } from '../../../dashboard/dialogs/pick.ts';
import { type Model, quoted } from '../../../dashboard/state/model.ts';
import type { Choice, Dash, GapMode } from '../../../dashboard/state/state.ts';
import { timeStrokes } from '../../../dashboard/state/strokes.ts';
import { parseCredit } from '../../../format/answer.ts';
import { senderName } from '../../../format/session.ts';
import { type Credit, creditedParts } from '../../../model/clock/credit.ts';
import { keyboardTimeIn } from '../../../model/clock/keyboard-time.ts';
import { isOvernight } from '../../../model/clock/night.ts';
import type { OpenGap } from '../../../model/records/sums.ts';
import type { Task } from '../../../model/records/task.ts';
import { agentWorkIn } from '../../../model/sessions/presence.ts';
import { likelyTaskFor } from '../../../model/sessions/project.ts';
import { isFolder } from '../../../model/tasks/tree.ts';
import { mainProjectOf } from '../../../model/time/unassigned.ts';
import { tailBefore } from '../../../model/timeline/answer.ts';
import { messagesOf, openGapWithId } from '../../../model/timeline/gaps.ts';
import { loadKeyboardTime } from '../../../store/keyboard-time.ts';
import type { Store } from '../../../store/store.ts';
import { answerPrompt, gapsToSettle, markProject, nextGap } from './actions.ts';
import { GAP_KEYS } from './keys.ts';

type GapChoice = Choice & GapPromptProps['choices'][number];

const ALL: Credit = { kind: 'all' };
const PART = { label: 'Part', placeholder: '45m, last:45m, until:17:30' };

/** A bare time of day or amount is enough. "1:30" could be either: it is an amount if the gap has room for it. */
function readPart(text: string, gap: OpenGap, now: number): Credit {
  const words = text.trim();
  const isAmount = !isOvernight(gap) && (readDuration(words) ?? Infinity) <= gap.seconds;
  const isTimeOfDay = /^\d{1,2}[:.]\d\d$|[ap]m$/i.test(words) && !isAmount;
  return parseCredit(isTimeOfDay ? `until:${words}` : words, now);
}

function choicesFor(dash: Dash, mode: GapMode, gap: OpenGap, atKeyboard: readonly Range[]): GapChoice[] {
  const { now, state, timeline } = dash.model;
  const messages = messagesOf(state, gap);
  const project = messages && mainProjectOf(messages);
  const likely = messages ? likelyTaskFor(state, messages) : state.find(mode.task ?? 0);
  const isLong = !messages && (gap.isNight || isOvernight(gap));
  const length = formatDuration(gap.seconds);
  const tail = tailBefore(state, gap, now);
  const give = (credit: Credit, task: Task) => answerPrompt(dash, mode, { credit, to: task.id });
  const giveToAny = (credit: Credit, title = 'Count it for', except?: Task) =>
    pickTask(dash, {
      title,
      withClosed: true,
      accepts: (node) => !isFolder(node) && node.task.id !== except?.id,
      first: likely?.id,
      run: ({ task }) => give(credit, task),
    });
  const count = (credit: Credit) => (likely ? give(credit, likely) : giveToAny(credit));
  const askPart = () =>
    ask(
      dash,
      `Count part of ${length}`,
      [isLong ? { label: 'Until', placeholder: '17:30, or 45m' } : PART],
      ([text = '']) => count(readPart(text, gap, now)),
      'The rest is discarded.',
    );
  const givePart = ([text = '']: (string | undefined)[]) => {
    const credit = { ...readPart(text, gap, now), keepsRest: true };
    giveToAny(credit, `Give ${formatDuration(sumOf(creditedParts(gap.parts, credit)))} to`);
  };
  const askSplit = () =>
    ask(dash, `One part of ${length}`, [PART], givePart, 'The rest stays open, and is asked about next.');
  /** `gain` is what the answer adds to the task's time. */
  const choice = (name: keyof typeof GAP_KEYS, label: string, run: () => void, gain?: number): GapChoice => ({
    key: GAP_KEYS[name].key,
    short: GAP_KEYS[name].short,
    label,
    run,
    result:
      likely && !messages && gain !== undefined
        ? `→ ${formatDuration(Math.max(0, timeline.secondsOn(likely.id) + gain)).padStart(6)}`
        : undefined,
  });

  const part = choice('part', isLong ? 'worked until…' : 'count part…', askPart);
  const whose = !messages ? 'count all' : likely ? `count for ${quoted(likely)}` : 'count all for…';
  const typing: Credit = { kind: 'ranges', ranges: atKeyboard };
  return [
    isLong && part,
    choice('all', whose, () => count(ALL), gap.seconds),
    atKeyboard.length > 0 &&
      choice(
        'keyboard',
        `only at keyboard ${formatDuration(sumOf(atKeyboard))}`,
        () => count(typing),
        sumOf(atKeyboard),
      ),
    choice('discard', 'discard', () => answerPrompt(dash, mode, { credit: { kind: 'none' } }), 0),
    tail &&
      choice(
        'left',
        'left at the last message',
        () => answerPrompt(dash, mode, { credit: { kind: 'left' } }),
        -lengthOf(tail),
      ),
    !isLong && part,
    choice('split', 'split into parts…', askSplit),
    likely && choice('move', 'move to another task…', () => giveToAny(ALL, undefined, likely)),
    project !== undefined &&
      choice('notWork', `${project.split('/').at(-1)} is not work`, () => markProject(dash, project)),
    choice('later', 'decide later', () => answerPrompt(dash, mode)),
  ].filter((each): each is GapChoice => Boolean(each));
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

function titleOf({ ui, model }: Dash, { intent, id, task: own }: GapMode): string {
  const task = model.state.find(own ?? 0);
  if (task && intent !== 'review')
    return `${{ pause: 'Pause', close: 'Close', here: 'Back on' }[intent]} ${quoted(task)}?`;
  const all = gapsToSettle(ui);
  const index = all.findIndex((gap) => gap.id === id);
  const place = index >= 0 && all.length > 1 ? `${index + 1}/${all.length} ` : '';
  return place + (task ? `Gap in ${quoted(task)}` : 'Time with no task');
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
  const gap = openGapWithId(state, mode.id, now);
  if (!gap) return undefined;
  const task = state.find(gap.task ?? 0);
  const atKeyboard = task
    ? keyboardTimeIn(dash.ui.cache.get(keyboardTimeOf, dash.context.store, model), gap.parts)
    : [];
  const strokes: Stroke[] = [
    ...gap.parts.map((part) => ({ ...part, texture: 'gap' as const })),
    ...(task ? timeStrokes(task, widened(gap, lengthOf(gap)), now) : []),
    ...subtract(gap, gap.parts).map((range) => ({ ...range, texture: 'imported' as const })),
  ];
  return {
    title: titleOf(dash, mode),
    word: task ? 'No messages' : 'Messages',
    range: gap,
    seconds: gap.seconds,
    now,
    strokes,
    facts: factsAbout(gap, model, atKeyboard),
    hasChanged: mode.hasChanged,
    choices: choicesFor(dash, mode, gap, atKeyboard),
    unlisted: mode.intent === 'review' ? [{ key: GAP_KEYS.next.key, label: 'next', run: () => nextGap(dash) }] : [],
  };
}
