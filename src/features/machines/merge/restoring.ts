import { byStart, subtract, union } from '../../../base/range.ts';
import { allPeriods } from '../../../model/clock/periods.ts';
import type { Task } from '../../../model/records/task.ts';
import { isUid, itemUidOf } from '../../../model/records/uid.ts';
import type { MergeState } from '../document/merge-state.ts';
import { FIELD, readValues, type Values, writeValues } from '../document/values.ts';
import { addItem, allItemsOf, itemPrefix, itemValues } from '../records/items.ts';
import { taskValues } from '../records/task-fields.ts';
import { sendTime } from '../time/send-time.ts';
import {
  historiesAround,
  historyKey,
  piecesOf,
  type StretchVersion,
  stretchOf,
  visiblePieces,
} from '../time/stretches.ts';
import { TimeLog } from '../time/time-log.ts';
import { familiesIn, matchTasks } from './adopting.ts';
import { markApart } from './folders.ts';
import { sendTasks } from './sending.ts';

// Restoring a backup counts as an edit: each task, item and period in the backup returns to how it was then. Those that
// the backup lacks stay, since they may be another machine's work.

/** Values that a restore keeps: separate records, and the fields that tie a folder to the child that has its work. */
const STAYS = /^(dayNote |scope |keptShare |takenOff |receipt |citation |workId$|tookOver$)/;

function restoreValues({ document }: MergeState, map: string, prefix: string, shared: Values, own: Values): void {
  const staying = [...shared].filter(([name]) => STAYS.test(name) && !(name.includes(' ') && own.has(name)));
  writeValues(document, map, prefix, shared, new Map([...own, ...staying]));
}

function restoreItems(merge: MergeState, task: Task, family: readonly string[]): void {
  const { document, draft } = merge;
  const known = family.flatMap((uid) => allItemsOf(document, uid));
  let last = known.reduce((most, { place }) => Math.max(most, place), 0);
  for (const item of task.items) {
    const [uid, own] = [itemUidOf(task, item), itemValues(draft, task, item)];
    const shared = known.find((each) => each.uid === uid);
    if (shared) {
      document.set(shared.home, `${itemPrefix(shared)}removed`, undefined);
      restoreValues(merge, shared.home, itemPrefix(shared), shared.values, own);
    } else addItem(document, task.uid, uid, ++last, own);
  }
}

/** A period that was corrected or moved since the backup is put back, and not added a second time. */
function restoreTime(merge: MergeState, tasks: readonly Task[]): void {
  const { document } = merge;
  const restored = new Set(
    tasks.flatMap((task) => {
      const ends = new Set(
        allPeriods(task).flatMap(({ kind, start, end }) => [`${kind} ${start}-`, `${kind} -${end}`]),
      );
      const wasHere = ({ task: uid, stretch: { kind, start, end } }: StretchVersion) =>
        uid === task.uid && (ends.has(`${kind} ${start}-`) || ends.has(`${kind} -${end}`));
      return historiesAround(document, task.uid, 'time')
        .filter(({ versions }) => versions.some(wasHere))
        .map(historyKey);
    }),
  );
  const own = new Map(tasks.map((task) => [task.uid, allPeriods(task)]));
  const wanted = document
    .names()
    .filter(isUid)
    .map((uid) => {
      const periods = own.get(uid) ?? [];
      const taken = union(periods);
      const later = visiblePieces(piecesOf(document, uid, 'time'))
        .filter(({ history }) => !restored.has(historyKey(history)))
        .flatMap((piece) => subtract(piece, taken).map((part) => stretchOf({ ...piece, ...part })));
      return { uid, stretches: [...periods, ...later].sort(byStart) };
    });
  const log = new TimeLog(merge);
  sendTime(merge, 'time', wanted, [], log);
  log.finish();
}

/** Returns how many of the backup's tasks have never been shared. */
export function sendRestore(merge: MergeState): number {
  const { document, draft, ids, touch } = merge;
  const { known, fresh } = matchTasks(merge, true);
  const [familyOf, nextId] = [familiesIn(document), draft.head.next.task];
  for (const task of known) {
    document.set(task.uid, 'removed', undefined);
    restoreValues(merge, task.uid, FIELD, readValues(document, task.uid, FIELD), taskValues(task, ids, nextId));
    restoreItems(merge, task, familyOf(task.uid));
    touch();
  }
  restoreTime(merge, known);
  markApart(merge, fresh);
  sendTasks(merge, fresh);
  for (const name of document.names()) document.changed.add(name);
  return fresh.length;
}
