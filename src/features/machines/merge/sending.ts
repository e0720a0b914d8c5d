import { subtract, union } from '../../../base/range.ts';
import { spanOf } from '../../../model/clock/clock.ts';
import { allPeriods } from '../../../model/clock/periods.ts';
import type { Tombstone } from '../../../model/records/head.ts';
import type { Task } from '../../../model/records/task.ts';
import { randomUid } from '../../../model/records/uid.ts';
import type { MergeState, Removal, SharedClock } from '../document/merge-state.ts';
import { FIELD, readValues, writeValues } from '../document/values.ts';
import { itemsOf, sendItems } from '../records/items.ts';
import { sendOrder } from '../records/order.ts';
import { taskValues } from '../records/task-fields.ts';
import { sendTime } from '../time/send-time.ts';
import { piecesOf, type Stretch } from '../time/stretches.ts';
import { TimeLog } from '../time/time-log.ts';

// Writes the store's changes to the document. The two are equal after an exchange, so any difference was made here.

function sendFields({ document, ids, touch }: MergeState, task: Task, nextId: number): void {
  const { uid } = task;
  const [before, wanted] = [readValues(document, uid, FIELD), taskValues(task, ids, nextId)];
  // Note the old folder. The task goes back there if this move and a concurrent one form a loop.
  if (before.size > 0 && before.get('parent') !== wanted.get('parent'))
    document.set(uid, 'left', before.get('parent') ?? null);
  // The task's id on its first machine sorts new tasks, and lets a copy of a store without uids match its tasks.
  if (before.size === 0) document.set(uid, 'born', task.id);
  document.set(uid, 'removed', undefined);
  writeValues(document, uid, FIELD, before, wanted);
  touch();
}

/** `clocks` are the other machines' clocks, as last known. */
export function sendTasks(
  merge: MergeState,
  changed: readonly Task[],
  deleted: readonly Tombstone[] = [],
  clocks: readonly SharedClock[] = [],
): TimeLog {
  const log = new TimeLog(merge);
  const { document, ids, draft, machine } = merge;
  const tasks = changed.map((each) => {
    // A child's uid is derived from its folder's, so after concurrent splits a uid can come up twice. Draw a new one.
    const task = (ids.find(each.uid)?.id ?? each.id) === each.id ? each : draft.put({ ...each, uid: randomUid() });
    ids.note(task);
    document.changed.add(task.uid);
    return task;
  });
  const isShared = (uid: string) => document.entries(uid).has('born') && !document.entries(uid).has('removed');
  const removed = deleted.flatMap(({ id }) => ids.uidOfRemoved(id) ?? []).filter(isShared);
  const nextId = draft.head.next.task;
  for (const task of tasks) sendFields(merge, task, nextId);
  sendOrder(merge, tasks);
  sendItems(document, draft, tasks, removed);
  const having = (of: (task: Task) => readonly Stretch[]) =>
    tasks.map((task) => ({ uid: task.uid, stretches: of(task) }));
  sendTime(merge, 'time', having(allPeriods), removed, log);
  sendTime(
    merge,
    'gap',
    having(({ gaps }) => gaps),
    removed,
    log,
  );
  log.finish();
  for (const { name, at, was } of merge.edits.values()) {
    const task = was && name.startsWith('gap ') ? ids.find(was.task) : undefined;
    if (was && task && !draft.hasChildren(task.id)) log.answered(task.uid, at, subtract(was, task.gaps));
  }
  for (const uid of removed) {
    const time = union([...piecesOf(document, uid, 'time'), ...clocks.filter(({ task }) => task === uid).map(spanOf)]);
    document.set(uid, 'removed', {
      machine,
      time,
      items: itemsOf(document, uid).map((item) => item.uid),
    } satisfies Removal);
  }
  return log;
}
