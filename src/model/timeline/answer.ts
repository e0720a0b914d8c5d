import { Refusal } from '../../base/errors/refusal.ts';
import { byStart, clip, HOUR, hull, type Range, sumOf, union } from '../../base/range.ts';
import { closeClock, expiryOf, periodsAt, SHORTEST_GAP, spanOfUnassigned, stopClock } from '../clock/clock.ts';
import { type Credit, creditedParts } from '../clock/credit.ts';
import { tailStartOf } from '../clock/source.ts';
import type { OpenGap } from '../records/sums.ts';
import type { Task } from '../records/task.ts';
import type { Unassigned } from '../records/time.ts';
import { claimProject } from '../sessions/project.ts';
import type { Draft } from '../state/draft.ts';
import { requirePerson } from '../state/person.ts';
import type { State } from '../state/state.ts';
import { nameOf } from '../tasks/folder.ts';
import { lapsedTasks, presenceIn } from '../time/lapse.ts';
import { addPeriods, authorOf, cutGaps, requirePlausibleAmount, withoutPeriods } from '../time/period.ts';
import { mainProjectOf } from '../time/unassigned.ts';
import { correcting } from './correcting.ts';
import { messagesOf, nightsIn } from './gaps.ts';

// Applies the person's answer about a gap.

/** Crediting more than this at once is probably a mistake. */
export const MAX_CREDITED = 12 * HOUR;

/** The time between the last message and an absence. It counts, although no work was observed in it. */
export function tailBefore(state: State, gap: OpenGap, now: number): Range | undefined {
  const instant = { start: gap.start - 1, end: gap.start };
  const [period] = gap.task === undefined ? [] : periodsAt(state.task(gap.task), now, instant);
  const messages = period?.kind === 'credited' ? state.unassignedDuring(instant) : [];
  const start = messages.find((each) => expiryOf(each) === gap.start)?.lastBeat ?? (period && tailStartOf(period));
  return start !== undefined && start < gap.start ? { start, end: gap.start } : undefined;
}

/** Ends a task's silence, and keeps it as a gap if `isKept`. Other clocks that ran out in the same second stop too. */
export function endSilence(draft: Draft, task: Task, at: number, isKept: boolean): void {
  const cap = task.clock && expiryOf(task.clock);
  const tied = lapsedTasks(draft, at).filter(({ id, clock }) => id !== task.id && expiryOf(clock) === cap);
  draft.put((isKept ? stopClock : closeClock)(task, at, draft));
  for (const other of tied) draft.put(closeClock(other, at, draft));
}

/** Removes the sorted, disjoint `answered` parts from a gap, or without them, closes the whole gap. */
function closeGap(draft: Draft, gap: OpenGap, answered?: readonly Range[]): void {
  const stretch = messagesOf(draft, gap);
  if (stretch) {
    const span = spanOfUnassigned(stretch);
    const end = Math.max(stretch.lastBeat, Math.min(span.end, draft.now));
    const all = union([...(stretch.answered ?? []), ...(answered ?? [{ ...span, end }])]);
    draft.putUnassigned({ ...stretch, end, answered: all });
    return;
  }
  const id = gap.task as number;
  if (gap.isOngoing) endSilence(draft, draft.task(id), gap.end, answered !== undefined);
  const task = draft.task(id);
  draft.put({ ...task, gaps: cutGaps(task.gaps, answered ?? [gap], draft) });
}

function takeOffTail(draft: Draft, gap: OpenGap): void {
  const tail = tailBefore(draft, gap, draft.now);
  if (!tail) return;
  // One message can be the last on several tasks, as when all are resumed at once.
  const tasks = draft
    .tasksDuring(tail)
    .filter(
      (task) =>
        task.id === gap.task ||
        periodsAt(task, draft.now, tail).some(
          (period) => tailStartOf(period) === tail.start && period.end === tail.end,
        ),
    );
  correcting(draft, { tasks: tasks.map(({ id }) => id), range: tail }, () => {
    for (const task of tasks) draft.put(withoutPeriods(task, [tail], draft));
  });
}

function creditParts(draft: Draft, id: number, parts: readonly Range[]): void {
  requirePlausibleAmount(draft, sumOf(parts), MAX_CREDITED, 'credit');
  // A gap reaches into the future only if a beat came while the system's clock was set ahead.
  if (parts.some(({ end }) => end > draft.now)) {
    throw new Refusal(
      'future',
      'That would credit time that has not passed yet.',
      "Check the system's clock, then credit the part that has, or discard the gap.",
    );
  }
  const periods = parts.map((part) => ({ ...part, kind: 'credited' as const, yields: true, ...authorOf(draft) }));
  correcting(draft, { tasks: [id], range: hull(parts) as Range, fills: parts }, () => addPeriods(draft, id, periods));
}

/** When messages are credited to a task, the absence after them becomes its gap, as if its own clock had run. */
function keepAbsenceAfter(draft: Draft, messages: Unassigned, id: number): void {
  const start = expiryOf(messages);
  const since = { start, end: draft.now + 1 };
  const [back] = start < draft.now ? clip(presenceIn(draft, since), since) : [];
  if (!back || back.start - start < SHORTEST_GAP) return;
  const task = draft.task(id);
  draft.put({ ...task, gaps: [...task.gaps, { id: draft.nextId('gap'), start, end: back.start }].sort(byStart) });
}

/** Credits a gap, or a part of it, to its own task or to another. Returns the parts that were credited. */
export function answerGap(draft: Draft, gap: OpenGap, credit: Credit, to = gap.task): Range[] {
  requirePerson(draft, 'answer for a gap');
  const credited = creditedParts(gap.parts, credit);
  if (to === undefined && credited.length > 0)
    throw new Refusal('no-task', `g${gap.id} has no task of its own.`, { step: 'name-receiver' });
  const stretch = messagesOf(draft, gap);
  const project = stretch && !stretch.machine ? mainProjectOf(stretch) : undefined;
  closeGap(draft, gap, credit.keepsRest && sumOf(credited) < sumOf(gap.parts) ? credited : undefined);
  if (credit.kind === 'left') takeOffTail(draft, gap);
  if (to !== undefined && credited.length > 0) {
    creditParts(draft, to, credited);
    if (stretch && credited.at(-1)?.end === expiryOf(stretch)) keepAbsenceAfter(draft, stretch, to);
    if (project !== undefined) claimProject(draft, project, draft.task(to));
  }
  draft.label = `settling a gap ${gap.task === undefined ? 'with no task' : `of ${nameOf(draft.task(gap.task))}`}`;
  return credited;
}

/** Discards every night, and returns how many there were. */
export function discardNights(draft: Draft): number {
  const nights = nightsIn(draft, draft.now);
  for (const night of nights) closeGap(draft, night);
  draft.label = 'discarding the nights';
  return nights.length;
}
