import { byStart, subtract, union } from '../../base/range.ts';
import { allPeriods } from '../../model/clock/periods.ts';
import type { Task } from '../../model/records/task.ts';
import { isUid, itemUidOf } from '../../model/records/uid.ts';
import { familiesIn, recognise } from './adopting.ts';
import { markApart } from './folders.ts';
import { addItem, itemPrefix, itemRegisters, itemsEverOf } from './items.ts';
import { FIELD, type Registers, readRegisters, writeRegisters } from './registers.ts';
import { sendTime } from './send-time.ts';
import { sendTasks } from './sending.ts';
import type { Sharing } from './sharing.ts';
import { linesAround, nameOf, piecesOf, shownOf, stretchOf, type Version } from './stretches.ts';
import { fieldRegisters } from './task-fields.ts';
import { TimeLog } from './time-log.ts';

// Restoring a backup counts as an edit: each task, item and period in the backup returns to how it was then. Those that
// the backup lacks stay, since they may be another machine's work.

/** Values that a restore keeps: separate records, and the fields that tie a folder to the child that has its work. */
const STAYS = /^(dayNote |scope |keptShare |takenOff |receipt |citation |workId$|tookOver$)/;

function restoreRegisters({ document }: Sharing, map: string, prefix: string, shared: Registers, own: Registers): void {
  const staying = [...shared].filter(([name]) => STAYS.test(name) && !(name.includes(' ') && own.has(name)));
  writeRegisters(document, map, prefix, shared, new Map([...own, ...staying]));
}

function restoreItems(sharing: Sharing, task: Task, family: readonly string[]): void {
  const { document, draft } = sharing;
  const known = family.flatMap((uid) => itemsEverOf(document, uid));
  let last = known.reduce((most, { place }) => Math.max(most, place), 0);
  for (const item of task.items) {
    const [uid, own] = [itemUidOf(task, item), itemRegisters(draft, task, item)];
    const shared = known.find((each) => each.uid === uid);
    if (shared) {
      document.set(shared.home, `${itemPrefix(shared)}removed`, undefined);
      restoreRegisters(sharing, shared.home, itemPrefix(shared), shared.registers, own);
    } else addItem(document, task.uid, uid, ++last, own);
  }
}

/** A period that was corrected or moved since the backup is put back, and not added a second time. */
function restoreTime(sharing: Sharing, tasks: readonly Task[]): void {
  const { document } = sharing;
  const restored = new Set(
    tasks.flatMap((task) => {
      const ends = new Set(
        allPeriods(task).flatMap(({ kind, start, end }) => [`${kind} ${start}-`, `${kind} -${end}`]),
      );
      const wasHere = ({ task: uid, stretch: { kind, start, end } }: Version) =>
        uid === task.uid && (ends.has(`${kind} ${start}-`) || ends.has(`${kind} -${end}`));
      return linesAround(document, task.uid, 'time')
        .filter(({ versions }) => versions.some(wasHere))
        .map(nameOf);
    }),
  );
  const own = new Map(tasks.map((task) => [task.uid, allPeriods(task)]));
  const wanted = document
    .names()
    .filter(isUid)
    .map((uid) => {
      const periods = own.get(uid) ?? [];
      const taken = union(periods);
      const later = shownOf(piecesOf(document, uid, 'time'))
        .filter(({ line }) => !restored.has(nameOf(line)))
        .flatMap((piece) => subtract(piece, taken).map((part) => stretchOf({ ...piece, ...part })));
      return { uid, stretches: [...periods, ...later].sort(byStart) };
    });
  const log = new TimeLog(sharing);
  sendTime(sharing, 'time', wanted, [], log);
  log.finish();
}

/** Returns how many of the backup's tasks have never been shared. */
export function sendRestore(sharing: Sharing): number {
  const { document, draft, ids, touch } = sharing;
  const { known, fresh } = recognise(sharing, true);
  const [familyOf, nextId] = [familiesIn(document), draft.head.next.task];
  for (const task of known) {
    document.set(task.uid, 'removed', undefined);
    restoreRegisters(
      sharing,
      task.uid,
      FIELD,
      readRegisters(document, task.uid, FIELD),
      fieldRegisters(task, ids, nextId),
    );
    restoreItems(sharing, task, familyOf(task.uid));
    touch();
  }
  restoreTime(sharing, known);
  markApart(sharing, fresh);
  sendTasks(sharing, fresh);
  for (const name of document.names()) document.changed.add(name);
  return fresh.length;
}
