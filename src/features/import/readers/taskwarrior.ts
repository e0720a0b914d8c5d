import * as v from 'valibot';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import type { Priority } from '../../../model/records/task.ts';
import { TYPES } from '../../../model/tasks/task.ts';
import { addTags, findOrAddTask, fitTitle, type IncomingTask } from '../incoming.ts';
import { hasFields, instantSchema, recordsIn } from '../json-records.ts';
import type { Reading } from '../reading.ts';
import type { Reader } from './reader.ts';

const taskSchema = () =>
  v.object({
    uuid: v.string(),
    description: v.string(),
    status: v.string(),
    entry: v.optional(instantSchema),
    modified: v.optional(instantSchema),
    end: v.optional(instantSchema),
    due: v.optional(instantSchema),
    wait: v.optional(instantSchema),
    scheduled: v.optional(instantSchema),
    project: v.optional(v.string(), ''),
    tags: v.optional(v.array(v.string()), []),
    annotations: v.optional(v.array(v.object({ description: v.string() })), []),
    start: v.optional(v.unknown()),
    priority: v.optional(v.unknown()),
    // Before version 2.6 it is one string with commas.
    depends: v.optional(v.union([v.string(), v.array(v.string())]), []),
  });

const PRIORITIES = new Map<unknown, Priority>([
  ['H', 'high'],
  ['L', 'low'],
]);

const originOf = (uuid: string) => `taskwarrior ${uuid}`;

/** Taskwarrior keeps no time, only when a task was last started. */
function readTasks(reading: Reading): IncomingTask[] {
  const { now, leftOut } = reading;
  // Concatenated exports can have a task twice. The latest version wins.
  const latest = new Map<string, v.InferOutput<ReturnType<typeof taskSchema>>>();
  for (const { value } of recordsIn(reading, taskSchema(), 'Make the file with: task export'))
    if ((value.modified ?? Infinity) >= (latest.get(value.uuid)?.modified ?? 0)) latest.set(value.uuid, value);

  const tasks = new Map<string, IncomingTask>();
  for (const each of latest.values()) {
    if (each.status === 'recurring') {
      leftOut.add('templates of recurring tasks; their instances came in');
      continue;
    }
    if (each.start) leftOut.add('running starts, which are not run up to now');
    const folders = each.project
      .split('.')
      .map((title) => title.trim())
      .filter(Boolean);
    const isDeleted = each.status === 'deleted';
    const path = [...folders, each.description.trim() || 'Untitled'].map(fitTitle);
    const needs = new Set(
      String(each.depends)
        .match(/[^,\s]+/g)
        ?.map(originOf),
    );
    const task = findOrAddTask(tasks, originOf(each.uuid), () => ({
      path,
      created: each.entry,
      isDeleted,
      isListed: true,
      needs,
    }));
    const notBefore = Math.max(each.wait ?? 0, each.scheduled ?? 0);
    task.fields = {
      type: each.tags.find((tag) => TYPES.includes(tag)),
      closedAt: isDeleted || each.status === 'completed' ? (each.end ?? each.modified ?? each.entry ?? now) : undefined,
      due: each.due === undefined ? undefined : dateAt(each.due),
      planned: notBefore > 0 ? dateAt(notBefore) : undefined,
      priority: PRIORITIES.get(each.priority),
    };
    addTags(task, each.tags, leftOut);
    for (const { description } of each.annotations) if (description.trim()) task.notes.add(description.trim());
  }
  return [...tasks.values()];
}

export const taskwarrior: Reader = {
  name: 'taskwarrior',
  hasRecordPerLine: true,
  recognisesJson: (record) => hasFields(record, 'uuid', 'description', 'status'),
  read: ({ open }) => readTasks(open()),
};
