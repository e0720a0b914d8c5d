import { endClocks } from '../../../model/binding/pause.ts';
import { expiryOf, stoppedAtOf } from '../../../model/clock/clock.ts';
import { periodsIn } from '../../../model/clock/periods.ts';
import type { Task } from '../../../model/records/task.ts';
import type { RemoteClock } from '../../../model/records/time.ts';
import { isUid } from '../../../model/records/uid.ts';
import { workingTask } from '../../../model/tasks/folder.ts';
import { withoutPeriods } from '../../../model/time/period.ts';
import type { MergeState } from '../document/merge-state.ts';
import { entriesUnder } from '../document/values.ts';

// A pause stops another machine's clock at that instant, even if that machine learns of it late or the task has been
// resumed. The instant is stored under `stop MACHINE START` until that machine has applied it.

const prefixOf = (machine: string) => `stop ${encodeURIComponent(machine)} `;

export function sendStops({ document }: MergeState, tasks: readonly Task[]): void {
  for (const task of tasks)
    for (const clock of task.elsewhere ?? []) {
      const at = stoppedAtOf(task, clock) ?? Infinity;
      if (at < expiryOf(clock)) document.set(task.uid, prefixOf(clock.machine) + clock.start, at);
    }
}

/** Shortens a clock to end at its stop. A beat after the stop shows that the work went on, and cancels the stop. */
export function untilStop({ document }: MergeState, task: Task, clock: RemoteClock): RemoteClock {
  const at = Number(document.entries(task.uid).get(prefixOf(clock.machine) + clock.start) ?? Infinity);
  return at < clock.lastBeat || at >= expiryOf(clock) ? clock : { ...clock, window: Math.max(1, at - clock.lastBeat) };
}

/** Applies a stop. The clock may have become a period by now, with a gap after it. */
function applyStop({ draft }: MergeState, task: Task, start: number, at: number): void {
  if (task.clock?.start === start && task.clock.lastBeat <= at)
    endClocks(draft, [task], { kind: 'later' }, Math.min(at, draft.now));
  const period = periodsIn(task, { start: at, end: at + 1 }).find(
    (each) => each.start === start && ['tracked', 'held'].includes(each.kind) && (each.lastBeat ?? start) <= at,
  );
  if (!period) return;
  const shortened = withoutPeriods(draft.task(task.id), [{ start: at, end: period.end }], draft);
  draft.put({ ...shortened, gaps: shortened.gaps.filter((gap) => gap.start !== period.end) });
}

/** Applies the stops of this machine's clocks. `maps` names the maps that have changed. */
export function followStops(merge: MergeState, maps: readonly string[]): void {
  const { document, draft, ids, machine } = merge;
  for (const uid of maps.filter(isUid))
    for (const [start, at] of entriesUnder(document, uid, prefixOf(machine))) {
      const own = ids.find(uid)?.id;
      for (const id of new Set([own, workingTask(draft, own)?.id]))
        if (id !== undefined) applyStop(merge, draft.task(id), Number(start), at as number);
      document.set(uid, prefixOf(machine) + start, undefined);
    }
}
