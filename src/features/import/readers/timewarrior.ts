import * as v from 'valibot';
import { formatTime, isoDate } from '../../../base/dates/format.ts';
import { fitText } from '../../../base/text/text.ts';
import { LIMITS } from '../../../model/records/limits.ts';
import { addTags, findOrAddTask, fitTitle, type IncomingTask } from '../incoming.ts';
import { hasFields, instantSchema, recordsIn } from '../json-records.ts';
import { badRecord, type Reading } from '../reading.ts';
import type { Reader } from './reader.ts';

const REMEDY = 'Make the file with: timew export';

const intervalSchema = () =>
  v.object({
    start: instantSchema,
    end: v.optional(instantSchema),
    tags: v.optional(v.array(v.string()), []),
    annotation: v.optional(v.string()),
  });

function namesOf(given: readonly string[]) {
  const tags = [...new Set(given.map((tag) => tag.normalize().trim()))].filter(Boolean).sort();
  return { tags, title: fitTitle(tags.join(', ') || 'Untagged'), origin: `timewarrior ${JSON.stringify(tags)}` };
}

/** Each distinct set of tags is one task. Timewarrior sorts the tags, so we cannot tell which would be the title. */
function readIntervals(reading: Reading): IncomingTask[] {
  const { now, leftOut } = reading;
  const tasks = new Map<string, IncomingTask>();
  const names = new Map<string, ReturnType<typeof namesOf>>();
  for (const { value, where } of recordsIn(reading, intervalSchema(), REMEDY)) {
    const { start, end } = value;
    const key = value.tags.join('\0');
    const { tags, title, origin } = names.get(key) ?? namesOf(value.tags);
    if (!names.has(key)) names.set(key, { tags, title, origin });
    if (end === undefined)
      leftOut.add(`"${title}" is still open, since ${isoDate(start)} ${formatTime(start)}; stop it and import again`);
    else if (end < start)
      badRecord(reading, `${where()} ends before it starts.`, 'Mend it with timew modify, and export again.');
    else if (end > now) leftOut.add('intervals that end in the future');
    else if (end === start) leftOut.add('intervals of no length');
    else {
      const task = findOrAddTask(tasks, origin, () => ({ path: [title] }));
      const text = value.annotation?.trim();
      if (task.records.length === 0) addTags(task, tags, leftOut);
      task.records.push({ start, end, text: text ? fitText(text, LIMITS.description) : undefined });
      if (text) task.notes.add(text);
    }
  }
  return [...tasks.values()];
}

export const timewarrior: Reader = {
  name: 'timewarrior',
  hasRecordPerLine: true,
  recognisesJson: (record) =>
    hasFields(record, 'start') && !['stop', 'uuid', 'title'].some((name) => hasFields(record, name)),
  examples: ['timew export | todo import -'],
  read: ({ open }) => readIntervals(open()),
};
