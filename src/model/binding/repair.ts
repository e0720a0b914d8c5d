import { Refusal } from '../../base/errors/refusal.ts';
import type { Range } from '../../base/range.ts';
import { HOUR, intersect, subtract, touching, union } from '../../base/range.ts';
import { beatsSince, byInstant, cutPeriod, listedBeats } from '../clock/beat-list.ts';
import { silenceOf, stopClock } from '../clock/clock.ts';
import type { Answer } from '../clock/credit.ts';
import { withPeriodsLoaded } from '../clock/periods.ts';
import type { Move } from '../records/session.ts';
import { LOCAL } from '../records/session.ts';
import type { Task } from '../records/task.ts';
import { withStableIds } from '../replay/corrections.ts';
import { replay, withoutFixedTasks } from '../replay/replay.ts';
import { BACKDATE_LIMIT, rewindTask } from '../replay/rewind.ts';
import { beat } from '../sessions/beat.ts';
import { movesOf, moveTo, setMoves } from '../sessions/moves.ts';
import type { Draft } from '../state/draft.ts';
import { requirePerson } from '../state/person.ts';
import { nameOf, requireLeaf, requireOpen, workingTask } from '../tasks/folder.ts';
import { addPeriods, authorOf } from '../time/period.ts';
import { recordUnassigned } from '../time/unassigned.ts';
import { correcting } from '../timeline/correcting.ts';
import type { Switch } from './bind.ts';
import { isAttended, liftPause } from './bind.ts';
import { heldTask, returnFromHold } from './hold.ts';
import { pauseTasks } from './pause.ts';

// Backdating: a switch or a pause that the person forgot is applied as if it had happened on time.

const AGENT_BACKDATE_LIMIT = 2 * HOUR;

function requireRecent(draft: Draft, at: number): void {
  const { now } = draft;
  requirePerson(draft, 'backdate a switch or a pause');
  if (at > now) throw new Refusal('future', 'That time is in the future.', 'Name the day, as in "yesterday 14:00".');
  if (draft.author !== LOCAL && now - at > AGENT_BACKDATE_LIMIT)
    throw new Refusal(
      'too-old',
      'An agent can go back 2 hours at most.',
      'The person can go further, in their own terminal or the dashboard.',
    );
  if (now - at > BACKDATE_LIMIT)
    throw new Refusal('too-old', 'That is more than 7 days ago.', 'Correct the periods of that day one by one.');
}

/** The session's bindings from `at` until now, each with the range in which it held. */
function stretchesSince(draft: Draft, session: string, at: number): (Range & { readonly move: Move })[] {
  const moves = movesOf(draft, session);
  return moves
    .map((move, index) => ({
      move,
      start: index === 0 ? at : Math.max(at, move.at),
      end: moves[index + 1]?.at ?? draft.now,
    }))
    .filter(({ start, end }) => start < end);
}

/** Moves credited gaps from the wrong task to the right one, unless another session was on the wrong one too. */
function moveCredits(draft: Draft, session: string, stretch: Range, from: Task, to: number): void {
  const isShared = draft
    .sessions()
    .some(
      ({ id }) =>
        id !== session &&
        stretchesSince(draft, id, stretch.start).some(
          ({ move, start }) => move.task === from.id && start < stretch.end,
        ),
    );
  const credited = touching(from.periods, stretch).filter(({ kind }) => kind === 'credited');
  if (isShared || from.id === to || credited.length === 0) return;
  const periods = from.periods.flatMap((each) =>
    credited.includes(each) ? cutPeriod(each, subtract(each, [stretch])) : each,
  );
  draft.put({ ...from, periods: withStableIds(periods, [], Infinity, () => draft.nextId('period')) });
  addPeriods(
    draft,
    to,
    credited.map((each) => ({ ...each, ...intersect(each, stretch), id: undefined })),
  );
}

/** The time that the session's beats since `from` have earned, on any task or on none. */
function earnedSince(draft: Draft, session: string, from: number): Range[] {
  const all = [...draft.unassigned.flatMap(listedBeats), ...draft.head.tasks.flatMap((task) => beatsSince(task, from))];
  const beats = all.filter((beat) => beat.session === session && beat.at >= from);
  return union(beats.map(({ at, window }) => ({ start: at, end: at + window })));
}

function switchAt(draft: Draft, session: string, taskId: number, at: number): Switch {
  const before = draft.session(session)?.task;
  draft.label = `the backdated switch to ${nameOf(requireOpen(requireLeaf(draft, draft.task(taskId))))}`;
  const moves = movesOf(draft, session);
  setMoves(draft, session, moves);
  const stretches = stretchesSince(draft, session, at);
  const isIdle = ({ task, paused, at: since }: Move) => task === null || (paused && since <= at);
  const idle = stretches.filter(({ move }) => isIdle(move));
  const beaten = earnedSince(draft, session, at);
  for (const stretch of stretches) {
    const task = workingTask(draft, stretch.move.task);
    if (task) moveCredits(draft, session, stretch, withPeriodsLoaded(task, at), taskId);
  }
  const manual = idle.flatMap((range) => subtract(range, beaten));
  addPeriods(
    draft,
    taskId,
    manual.map((range) => ({ ...range, kind: 'manual', yields: true, ...authorOf(draft) })),
  );

  const isPerson = isAttended(draft, true);
  replay(draft, { from: at, tasks: [taskId] }, (beats) => {
    // A pause applies to a whole task, and would stop other sessions on the new one. So unbind there instead.
    const since = stretches.map(({ move, start }) =>
      moveTo(draft, { task: move.paused && !isIdle(move) ? null : taskId, hold: move.hold }, start),
    );
    const last = moveTo(draft, { task: taskId }, draft.now);
    setMoves(draft, session, [
      ...moves.filter((move) => move.at < at),
      ...since,
      ...(since.at(-1)?.task === taskId ? [] : [last]),
    ]);
    return [
      ...withoutFixedTasks(beats, [session]),
      ...(isPerson ? [{ at, session, window: draft.settings.window }] : []),
    ];
  });
  liftPause(draft, taskId);
  const previous =
    moves.findLast((move) => move.at < at && move.task !== null && move.task !== taskId)?.task ?? undefined;
  draft.updateSession(session, { task: taskId, previous });
  if (isPerson) beat(draft, session);
  return { task: draft.task(taskId), left: before === taskId ? undefined : draft.find(before ?? 0) };
}

/**
 * Backdates a switch to `at`. The session's later beats and gaps move to the task. Time in which the session had no
 * task, or an already paused one, is added as manual time. A pause made since `at` stays a pause. Only the tasks that
 * the session has left lose time.
 */
export function bindAt(draft: Draft, session: string, taskId: number, at: number): Switch {
  requireRecent(draft, at);
  const range = { start: at, end: draft.now };
  const bound = stretchesSince(draft, session, at).flatMap(({ move }) => workingTask(draft, move.task) ?? []);
  const followed = draft
    .tasksDuring(range)
    .filter((task) => beatsSince(task, at).some((each) => each.session === session));
  const tasks = [taskId, ...[...bound, ...followed].map(({ id }) => id)];
  return correcting(draft, { tasks, range }, () => switchAt(draft, session, taskId, at));
}

/** Rewinds a task to just before `at`. Its later beats become unassigned time. */
function dropSince(draft: Draft, task: Task, at: number): Task {
  const { task: then, beats } = rewindTask(task, at, draft.settings.window);
  const isSilent = then.clock !== null && silenceOf(task, draft.now) !== null && task.clock?.start === then.clock.start;
  for (const each of beats.toSorted(byInstant))
    recordUnassigned(draft, { ...each, session: each.session || LOCAL, followed: undefined });
  for (const { id } of draft.sessions()) {
    const moves = movesOf(draft, id);
    const isOnIt = (move: Move | undefined) => move?.task === task.id;
    const [earlier, later] = [moves.filter((move) => move.at < at), moves.filter((move) => move.at >= at)];
    const paused = (since: number) => moveTo(draft, { task: task.id, paused: true }, since);
    if (isOnIt(earlier.at(-1)) || later.some(isOnIt))
      setMoves(draft, id, [
        ...earlier,
        ...(isOnIt(earlier.at(-1)) ? [paused(at)] : []),
        ...later.map((move) => (isOnIt(move) ? paused(move.at) : move)),
      ]);
  }
  // Only an ongoing silence needs an answer now. A silence that a beat has ended stays a gap.
  return draft.put(isSilent ? then : stopClock(then, at, draft));
}

/** Pauses tasks at an instant in the past. */
export function pauseTasksAt(draft: Draft, tasks: readonly Task[], at: number, answer?: Answer): Task[] {
  requireRecent(draft, at);
  const held = heldTask(draft)?.id;
  const correction = { tasks: tasks.map(({ id }) => id), range: { start: at, end: draft.now } };
  const rewound = correcting(draft, correction, () => tasks.map((task) => dropSince(draft, task, at).id));
  const paused = pauseTasks(
    draft,
    rewound.map((id) => draft.task(id)),
    answer,
    at,
  );
  if (held !== undefined && tasks.some(({ id }) => id === held)) returnFromHold(draft, held);
  return paused;
}
