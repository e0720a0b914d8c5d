import * as v from 'valibot';
import { formatTime, isoDate } from '../format/date.ts';
import { badFile, fitTitle, type Incoming, type Reading, taskIn } from './batch.ts';
import { instantSchema, recordsIn } from './records.ts';

const REMEDY = 'Make the file with: timew export';

const interval = v.object({
  start: instantSchema,
  end: v.optional(instantSchema),
  tags: v.optional(v.array(v.string()), []),
  annotation: v.optional(v.string()),
});

/** Each distinct set of tags is one task. Timewarrior sorts them, so none can be taken for a title. */
export function readTimewarrior(reading: Reading): Incoming[] {
  const { now, leftOut } = reading;
  const tasks = new Map<string, Incoming>();
  recordsIn(reading, interval, REMEDY).forEach(({ start, end, tags: given, annotation }, index) => {
    const tags = [...new Set(given.map((tag) => tag.normalize().trim()))].filter(Boolean).sort();
    const title = fitTitle(tags.join(', ') || 'Untagged');
    if (end !== undefined && end < start)
      throw badFile(
        reading,
        `record ${index + 1} ends before it starts.`,
        'Mend it with timew modify, and export again.',
      );
    if (end === undefined)
      leftOut.add(`"${title}" is still open, since ${isoDate(start)} ${formatTime(start)}; stop it and import again`);
    else if (end > now) leftOut.add('intervals that end in the future');
    else if (end === start) leftOut.add('intervals of no length');
    else {
      const task = taskIn(tasks, `timewarrior ${JSON.stringify(tags)}`, () => ({ path: [title] }));
      task.periods.push({ start, end });
      if (annotation?.trim()) task.notes.push(annotation.trim());
    }
  });
  return [...tasks.values()];
}
