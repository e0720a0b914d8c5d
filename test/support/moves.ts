import fc from 'fast-check';
import { Refusal } from '../../src/base/errors/refusal.ts';
import { finishItem } from '../../src/features/proof/model/proof.ts';
import { closeTask, reopenTask } from '../../src/features/tasks/close.ts';
import { bind, unbind } from '../../src/model/binding/bind.ts';
import { pauseTask } from '../../src/model/binding/pause.ts';
import type { Answer, Credit } from '../../src/model/clock/credit.ts';
import { withPeriodsLoaded } from '../../src/model/clock/periods.ts';
import { beat } from '../../src/model/sessions/beat.ts';
import type { Draft } from '../../src/model/state/draft.ts';
import { changeSettings } from '../../src/model/state/settings.ts';
import type { State } from '../../src/model/state/state.ts';
import { editTask } from '../../src/model/tasks/edit.ts';
import { addItems, removeItem } from '../../src/model/tasks/item.ts';
import { addTask, moveTask, removeTask } from '../../src/model/tasks/task.ts';
import { addTime, editPeriod, removePeriod, splitPeriod } from '../../src/model/timeline/edit.ts';
import { creditGap, discardGap } from './world.ts';

// Random sequences of operations for property tests. Windows are a minute or two, so that an oracle
// can afford to count single seconds.

export const SESSIONS = ['local', 'a', 'b'];

const OPERATIONS = {
  beat: (draft, move) => beat(draft, move.session),
  bind: (draft, move) => bind(draft, move.session, move.task),
  unbind: (draft, move) => unbind(draft, move.session),
  pause: (draft, move) => pauseTask(draft, move.task, move.answer),
  close: (draft, move) => closeTask(draft, move.task, { answer: move.answer, force: true }),
  reopen: (draft, move) => reopenTask(draft, move.task),
  add: (draft, move) => addTask(draft, { title: 'New', parent: move.other }),
  rename: (draft, move) => editTask(draft, move.task, { title: `"parent":${move.task},\n{"id":${move.other},` }),
  mv: (draft, move) => moveTask(draft, move.task, move.other ?? null),
  rm: (draft, move) => removeTask(draft, move.task),
  credit: (draft, move) => creditGap(draft, move.gap?.id ?? 0, move.credit, move.other),
  discard: (draft, move) => discardGap(draft, move.gap?.id ?? 0),
  addTime: (draft, move) => addTime(draft, move.task, move.range),
  editTime: (draft, move) => editPeriod(draft, move.period?.id ?? 0, { ...move.range, task: move.other }),
  splitTime: (draft, move) => splitPeriod(draft, move.period?.id ?? 0, (move.period?.start ?? 0) + move.seconds),
  rmTime: (draft, move) => removePeriod(draft, move.period?.id ?? 0),
  addItem: (draft, move) => addItems(draft, move.task, ['Step']),
  tickItem: (draft, move) => finishItem(draft, move.item),
  rmItem: (draft, move) => removeItem(draft, move.item),
  window: (draft, move) => changeSettings(draft, { window: 60 + move.seconds }),
} satisfies Record<string, (draft: Draft, move: Move) => unknown>;

const KINDS = [
  ...Object.keys(OPERATIONS),
  ...['beat', 'beat', 'beat', 'beat', 'beat', 'bind', 'bind', 'bind', 'bind', 'pause', 'add', 'credit'],
];

export const FORWARD = [0, 0, 1, 10, 30, 30, 59, 60, 61, 100, 200];

/** Choices that fit any state; `moveOf` turns them into ids. `wait` is the seconds that pass first. */
export const plans = (waits: readonly number[] = [...FORWARD, ...FORWARD, -20, -150]) =>
  fc.array(
    fc.record({
      kind: fc.constantFrom(...KINDS),
      wait: fc.constantFrom(...waits),
      session: fc.constantFrom(...SESSIONS),
      pick: fc.nat(11),
      other: fc.option(fc.nat(11), { nil: undefined, freq: 2 }),
      answer: fc.constantFrom(undefined, undefined, 'all', 'none', 'later', 'first', 'last', 'until'),
      seconds: fc.integer({ min: 1, max: 90 }),
      ago: fc.nat(400),
    }),
    { maxLength: 50, size: 'max' },
  );

type Plan = ReturnType<typeof plans> extends fc.Arbitrary<(infer T)[]> ? T : never;

function answerOf({ answer: kind, seconds }: Plan): Answer | undefined {
  if (kind === 'first' || kind === 'last') return { kind, seconds };
  if (kind === 'until') return { kind, resolve: (gap) => gap.start + seconds };
  return kind && { kind };
}

export function moveOf(plan: Plan, state: State, now: number) {
  const tasks = state.tasks();
  const pick = <T>(list: readonly T[], index = plan.pick) => list[index % list.length];
  const part = <K extends 'periods' | 'gaps'>(key: K) =>
    pick(tasks.flatMap((task) => task[key].map(({ id, start, end }) => ({ id, start, end, task: task.id }))));
  const answer = answerOf(plan);
  return {
    kind: plan.kind,
    session: plan.session,
    seconds: plan.seconds,
    task: pick(tasks)?.id ?? 0,
    other: plan.other === undefined ? undefined : pick(tasks, plan.other)?.id,
    period: part('periods'),
    gap: part('gaps'),
    item: pick(tasks.flatMap((task) => task.items))?.id ?? 0,
    range: { start: now - plan.ago - plan.seconds, end: now - plan.ago },
    answer,
    credit: (answer && answer.kind !== 'later' ? answer : { kind: 'all' }) as Credit,
  };
}

export type Move = ReturnType<typeof moveOf>;

export const perform = (draft: Draft, move: Move): unknown =>
  OPERATIONS[move.kind as keyof typeof OPERATIONS](draft, move);

/** Three tasks and a one-minute window. */
export function opening(draft: Draft): void {
  for (const title of ['One', 'Two', 'Three']) addTask(draft, { title });
  changeSettings(draft, { window: 60 });
}

/** "done", or the code of the refusal. Any other failure is a bug. */
export function outcomeOf(action: () => unknown): string {
  try {
    action();
    return 'done';
  } catch (error) {
    if (error instanceof Refusal) return error.code;
    throw error;
  }
}

/** All that a person can see of a state, as plain JSON. */
export const visible = (state: State) =>
  JSON.parse(
    JSON.stringify(
      {
        tasks: state.tasks().map((task) => ({ ...withPeriodsLoaded(task), rev: undefined })),
        bindings: SESSIONS.map((id) => state.session(id)?.task ?? null),
        settings: state.settings,
        unassigned: state.unassigned.toSorted((a, b) => a.id - b.id),
      },
      // Which sessions beat within one second is nothing that a person can see.
      (key, value) => (key === 'beats' && value ? [...new Set(value.flatMap(({ at }) => at))].sort() : value),
    ),
  );
