import * as v from 'valibot';
import { TYPES } from '../core/tasks/task.ts';
import { fitTitle, type Incoming, type Reading } from './batch.ts';
import { instantSchema, recordsIn } from './records.ts';

const present = v.optional(v.unknown());

const record = v.object({
  uuid: v.string(),
  description: v.string(),
  status: v.string(),
  entry: v.optional(instantSchema),
  end: v.optional(instantSchema),
  project: v.optional(v.string(), ''),
  tags: v.optional(v.array(v.string()), []),
  annotations: v.optional(v.array(v.object({ description: v.string() })), []),
  start: present,
  due: present,
  priority: present,
  depends: present,
});

const NO_TASK: Record<string, string> = {
  deleted: 'deleted tasks',
  recurring: 'templates of recurring tasks; their instances came in',
};

/** Taskwarrior keeps no time, only when a task was last started. */
export function readTaskwarrior(reading: Reading): Incoming[] {
  const { now, leftOut } = reading;
  return recordsIn(reading, record, 'Make the file with: task export').flatMap((task): Incoming[] => {
    const reason = Object.hasOwn(NO_TASK, task.status) ? NO_TASK[task.status] : undefined;
    if (reason) leftOut.add(reason);
    if (reason) return [];
    if (task.start) leftOut.add('running starts, which are not run up to now');
    if (task.due || task.priority || task.depends || task.tags.length > 0)
      leftOut.add("tasks' tags, due dates, priorities and dependencies");
    const folders = task.project.split('.').filter((title) => title.trim());
    return [
      {
        origin: `taskwarrior ${task.uuid}`,
        path: [...folders, task.description.trim() || 'Untitled'].map(fitTitle),
        type: task.tags.find((tag) => TYPES.includes(tag)),
        created: task.entry,
        closedAt: task.status === 'completed' ? (task.end ?? now) : undefined,
        notes: task.annotations.map(({ description }) => description.trim()),
        periods: [],
      },
    ];
  });
}
