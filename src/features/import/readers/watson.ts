import * as v from 'valibot';
import { addTags, findOrAddTask, fitTitle, type IncomingTask, oneLine, pathOrigin } from '../incoming.ts';
import { hasFields, instantSchema, jsonIn } from '../json-records.ts';
import { badFile, badRecord } from '../reading.ts';
import { FOLDER_OPTION, folderOf, type Reader } from './reader.ts';

const REMEDY = "Name Watson's file frames, or make one with: watson log --all --json";

/** The file `frames` has each frame as a list. `watson log --json` prints objects. */
function frameSchema() {
  const [seconds, tags] = [
    v.pipe(v.number(), v.minValue(0), v.transform(Math.floor)),
    v.nullish(v.array(v.string()), []),
  ];
  return v.union([
    v.pipe(
      v.tuple([seconds, seconds, v.string(), v.string(), tags]),
      v.transform(([start, stop, project, id, tags]) => ({ start, stop, project, id, tags })),
    ),
    v.object({ start: instantSchema, stop: instantSchema, project: v.string(), id: v.string(), tags }),
  ]);
}

export const watson: Reader = {
  name: 'watson',
  recognisesJson: (record) => hasFields(record, 'start', 'stop', 'project') || v.is(frameSchema(), record),
  options: [FOLDER_OPTION],

  read(input) {
    const [reading, under, schema] = [input.open(), folderOf(input), frameSchema()];
    const frames = jsonIn(reading, REMEDY);
    if (!Array.isArray(frames)) throw badFile(reading, 'it is not a list of frames.', REMEDY);
    const tasks = new Map<string, IncomingTask>();
    for (const [index, frame] of frames.entries()) {
      reading.step();
      const { success, output } = v.safeParse(schema, frame);
      const { start, stop: end, project, id, tags } = output as v.InferOutput<typeof schema>;
      if (!success) badRecord(reading, `record ${index + 1} is not a frame.`, `${REMEDY}.`);
      else if (end < start)
        badRecord(reading, `record ${index + 1} ends before it starts.`, 'Mend it with watson edit.');
      else if (id === 'current') reading.leftOut.add('the frame that still runs; stop it and import again');
      else if (end > reading.now) reading.leftOut.add('frames that end in the future');
      else if (end === start) reading.leftOut.add('frames of no length');
      else {
        const path = [fitTitle(oneLine(project)) || 'Untitled'];
        // The key is that of Watson's CSV, so that importing both doubles nothing.
        const origin = pathOrigin('csv', under?.uid, path);
        const task = findOrAddTask(tasks, origin, () => ({ path, under: under?.id, joinsByPath: true }));
        addTags(task, tags, reading.leftOut);
        task.records.push({ start, end, id });
      }
    }
    return [...tasks.values()];
  },
};
