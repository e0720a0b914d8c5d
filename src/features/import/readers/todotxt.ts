import { safeText } from '../../../base/text/text.ts';
import { type Entry, listedTasks } from '../lists/entries.ts';
import { splitTrailing, takeMarks } from '../lists/marks.ts';
import type { Reading } from '../reading.ts';
import { linesOf } from '../size.ts';
import { FOLDER_OPTION, folderOf, type Reader } from './reader.ts';

const DATE = /(\d{4}-\d\d-\d\d) +/.source;
const OPENING = new RegExp(`^(?:(x) +(?:\\(([A-Z])\\) +)?(?:${DATE})?)?(?:\\(([A-Z])\\) +)?(?:${DATE})?`);
/** topydo's dependencies: a task waits for those that have its id as `p:`. Others write `dep:` on the one that waits. */
const RELATION = /(?:^|\s)(id|dep|p):(\S+)/g;
const LABEL = /^[+@]\S*\p{L}/u;

/** The first +project is the folder. Other projects and the @contexts are tags. */
function entryOf(reading: Reading, line: number, text: string): Entry | undefined {
  const [opening = '', x, firstPriority, done, priority = firstPriority, created] = OPENING.exec(text) ?? [];
  const marks = Object.entries({ pri: priority, done, created }).map(([key, value]) =>
    value ? ` ${key}:${value}` : '',
  );
  const entry = takeMarks(reading, line, text.slice(opening.length) + marks.join(''), x !== undefined);
  if (!entry) return undefined;
  const related = (key: string) =>
    [...text.matchAll(RELATION)].flatMap(([, name, ids = '']) => (name === key ? ids.split(',') : []));
  const labels = entry.title.split(/\s+/).filter((word) => LABEL.test(word));
  const project = labels.find((label) => label.startsWith('+'));
  const words = splitTrailing(entry.title.replace(RELATION, ''), LABEL)[0].split(' ');
  return {
    ...entry,
    // A label inside the sentence is one of its words.
    title: words
      .slice(
        Math.max(
          0,
          words.findIndex((word) => !LABEL.test(word)),
        ),
      )
      .join(' '),
    aliases: related('id'),
    needs: related('dep'),
    blocks: related('p'),
    folders: project ? [project.slice(1)] : [],
    tags: labels.filter((label) => label !== project).map((label) => label.slice(1)),
  };
}

export const todotxt: Reader = {
  name: 'todotxt',
  fileName: /(todo|\bdone)[^/]*\.txt$/i,
  options: [FOLDER_OPTION],

  read(input) {
    const reading = input.open();
    const entries = linesOf(reading).flatMap((line, index) => {
      reading.step();
      const text = safeText(line).trim().replace(/\s+/g, ' ');
      return (/[\p{L}\p{N}]/u.test(text) && entryOf(reading, index + 1, text)) || [];
    });
    return listedTasks(reading, 'todotxt', entries, folderOf(input));
  },
};
