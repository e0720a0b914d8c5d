import { readFullDate } from '../../../base/dates/calendar-date.ts';
import { readDuration } from '../../../base/dates/duration.ts';
import { parseWhen } from '../../../base/dates/when.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { safeText } from '../../../base/text/text.ts';
import type { IncomingItem, IncomingRecord } from '../incoming.ts';
import { type Entry, listedTasks } from '../lists/entries.ts';
import { linkIn, momentOn, priorityOfLetter, repeatIn, splitTrailing } from '../lists/marks.ts';
import { badFile, type Reading, readLine } from '../reading.ts';
import { linesOf } from '../size.ts';
import { FOLDER_OPTION, folderOf, type Reader } from './reader.ts';

// Read line by line. Of the parsers on npm, uniorg is under the GPL, and orga knows neither clocks nor repeats.

/** Many people set their keywords in Emacs and not in the file, so the usual ones always count. */
const USUAL_KEYWORDS =
  'TODO NEXT STARTED STRT DOING IN-PROGRESS INPROGRESS WAIT WAITING HOLD SOMEDAY | DONE CANCELED CANCELLED KILL';
const HEADING = /^(\*+)[ \t]+(.*)$/;
const STAMP = /^(\d{4}-\d\d-\d\d)(?: [^\s\d]+)?(?: +(\d\d?:\d\d))?/;
const PLANNING = /(SCHEDULED|DEADLINE|CLOSED): *[<[]([^\]>]{0,80})[\]>]/g;
const CLOCK = /^CLOCK: *\[([^\]]*)\](?:-+\[([^\]]*)\])?/;
const BOX = /^(?:[-+*]|\d+[.)]) +\[([ xX-])\] +(.*)$/;

interface Section {
  readonly line: number;
  readonly rank: number;
  readonly heading: string;
  readonly parent?: Section;
  /** Its planning and its properties, by their names in upper case. */
  readonly values: Map<string, string>;
  readonly notes: string[];
  readonly items: IncomingItem[];
  readonly records: IncomingRecord[];
}

/** For each keyword, whether it means done. */
function keywordsIn(lines: readonly string[]): Map<string, boolean> {
  const sequences = lines.flatMap((line) => /^#\+(?:SEQ_|TYP_)?TODO:(.*)/i.exec(line)?.[1] ?? []);
  return new Map(
    [USUAL_KEYWORDS, ...sequences].flatMap((sequence) => {
      const words = sequence.split(/\s+/).flatMap((word) => word.replace(/\(.*/, '') || []);
      const firstDone = words.includes('|') ? words.indexOf('|') : words.length - 1;
      return words.flatMap((word, index) => (word === '|' ? [] : [[word, index >= firstDone] as const]));
    }),
  );
}

const plain = (text: string) =>
  text.replace(/\[\[([^[\]]*)\](?:\[([^[\]]*)\])?\]|\[\d*(?:%|\/\d*)\]/g, (_, target = '', label = target) => label);

const badStamp = (stamp: string) => new BadInput('bad-time', `"${stamp}" is not a date.`, 'Mend it in Org.');

function dateOf(stamp: string): string {
  const date = readFullDate(STAMP.exec(stamp)?.[1] ?? '');
  if (!date) throw badStamp(stamp);
  return date;
}

const instantOf = (stamp: string) => parseWhen(`${dateOf(stamp)} ${STAMP.exec(stamp)?.[2] ?? '0:00'}`, 0);

const pastMoment = (stamp: string, now: number) =>
  STAMP.exec(stamp)?.[2] ? Math.min(instantOf(stamp), now) : momentOn(dateOf(stamp), now);

function addClock({ leftOut, now }: Reading, section: Section, line: number, text: string): void {
  const [, from, to] = CLOCK.exec(text) ?? [];
  if (from === undefined) throw badStamp(text);
  const [start, end] = [instantOf(from), to === undefined ? undefined : instantOf(to)];
  if (end === undefined) leftOut.add(`the clock on line ${line}, which still runs; stop it and import again`);
  else if (end < start) throw new BadInput('bad-row', 'it ends before it starts.', 'Mend it in Org.');
  else if (end > now) leftOut.add('clocks that end in the future');
  else if (end > start) section.records.push({ start, end, line });
}

function sectionsIn(reading: Reading, lines: readonly string[]): Section[] {
  const sections: Section[] = [];
  let inside: 'block' | 'drawer' | undefined;
  for (const [index, raw] of lines.entries()) {
    const [section, line, text] = [sections.at(-1), index + 1, raw.trim()];
    const [, stars, heading = ''] = HEADING.exec(raw) ?? [];
    const [, name, value = ''] = /^:([\w-]+):(.*)$/.exec(text) ?? [];
    const [, mark, item = ''] = BOX.exec(text) ?? [];
    if (stars) {
      reading.step();
      let parent = section;
      while (parent && parent.rank >= stars.length) parent = parent.parent;
      sections.push({
        line,
        rank: stars.length,
        heading,
        parent,
        values: new Map(),
        notes: [],
        items: [],
        records: [],
      });
      inside = undefined;
    } else if (!section) continue;
    else if (/^#\+(begin|end)[_:]/i.test(text)) inside = /^#\+b/i.test(text) ? 'block' : undefined;
    else if (inside === 'block') section.notes.push(text);
    else if (text.startsWith('CLOCK:')) readLine(reading, line, () => addClock(reading, section, line, text));
    else if (name && !value && (!inside || /^end$/i.test(name))) inside = /^end$/i.test(name) ? undefined : 'drawer';
    else if (inside) section.values.set(name?.toUpperCase() ?? '', value.trim());
    else if (/^(SCHEDULED|DEADLINE|CLOSED):/.test(text))
      for (const [, key = '', stamp = ''] of text.matchAll(PLANNING)) section.values.set(key, stamp);
    else if (mark) section.items.push({ text: plain(item), isDone: /x/i.test(mark) });
    else if (!text.startsWith('- State "')) section.notes.push(text);
  }
  return sections;
}

class Outline {
  readonly entries = new Map<Section, Entry>();
  private readonly lastTaskIn = new Map<Section, Entry>();

  constructor(
    private readonly reading: Reading,
    private readonly keywords: ReadonlyMap<string, boolean>,
  ) {}

  private keywordOf = ({ heading }: Section) => heading.split(/\s/, 1).find((word) => this.keywords.has(word));

  private entryOf(section: Section): Entry {
    const { reading } = this;
    const { heading, values, notes, items, records, parent: above } = section;
    const known = this.entries.get(section);
    if (known) return known;
    const parent = above && this.entryOf(above);
    const keyword = this.keywordOf(section);
    const [, letter, rest = ''] = /^\s*(?:\[#(\w)\])?(.*)$/.exec(heading.slice(keyword?.length)) ?? [];
    const [title, tags] = splitTrailing(rest, /^:[\p{L}\p{N}_@#%:-]+:$/u);
    const [due, planned, closed, created] = ['DEADLINE', 'SCHEDULED', 'CLOSED', 'CREATED'].map((key) =>
      values.get(key),
    );
    const isDone = this.keywords.get(keyword ?? '');
    const doneAt = closed ? pastMoment(closed, reading.now) : undefined;
    const lastWorked = records.reduce((last, { end }) => Math.max(last, end), 0);
    const earlier = keyword && above?.values.get('ORDERED') === 't' ? this.lastTaskIn.get(above) : undefined;
    const entry: Entry = {
      title: plain(title),
      id: values.get('ID') || undefined,
      parent,
      needs: [
        ...(earlier ? [earlier] : []),
        ...(values
          .get('BLOCKER')
          ?.replace(/\bids?[(:]/g, ' ')
          .match(/[\w-]+/g) ?? []),
      ],
      tags: tags.flatMap((each) => each.split(':')).map((tag) => tag.replace(/^@/, '')),
      created: bestEffort(() => pastMoment(created?.slice(1) ?? '', reading.now)),
      // A heading with no keyword is finished when the task above it is.
      omits: keyword || parent?.fields?.closedAt ? [] : ['closedAt'],
      fields: {
        closedAt: keyword ? (isDone ? (doneAt ?? (lastWorked || reading.now)) : undefined) : parent?.fields?.closedAt,
        due: due && dateOf(due),
        planned: planned && dateOf(planned),
        every: isDone ? undefined : repeatIn(reading, /[.+]?\+\d+[a-z]/.exec(`${due} ${planned}`)?.[0]),
        priority: priorityOfLetter(letter),
        estimateSeconds: readDuration(values.get('EFFORT') ?? '') || undefined,
        link: linkIn(`${title} ${values.get('URL') ?? ''}`),
      },
      ...{ notes, items, records },
    };
    this.entries.set(section, entry);
    if (keyword && above) this.lastTaskIn.set(above, entry);
    return entry;
  }

  /** A heading comes in if it has a keyword, time or boxes, or holds one that does. Others are their task's note. */
  read(sections: readonly Section[]): Entry[] {
    for (const section of sections)
      if (this.keywordOf(section) || section.records.length + section.items.length > 0)
        readLine(this.reading, section.line, () => this.entryOf(section));
    for (const section of sections.filter((each) => !this.entries.has(each) && !this.keywordOf(each))) {
      let task = section.parent;
      while (task && !this.keywordOf(task)) task = task.parent;
      if (task) task.notes.push([plain(section.heading), ...section.notes].join('\n'));
      else this.reading.leftOut.add('headings with no keyword, time or boxes');
    }
    const entries = [...this.entries.values()];
    const folders = new Set(entries.map(({ parent }) => parent));
    // A folder has no time of its own, so its clocks go to a child of the same title.
    const workChildren = entries.flatMap((parent): Entry[] => {
      const { title, records = [], omits, fields } = parent;
      if (!folders.has(parent) || records.length === 0) return [];
      return [{ title, parent, records: records.splice(0), omits, fields: { closedAt: fields?.closedAt } }];
    });
    return [...entries, ...workChildren];
  }
}

export const org: Reader = {
  name: 'org',
  fileName: /\.org(_archive)?$/i,
  recognises: ({ text }) => /^\*+ (TODO|DONE) |^[ \t]*CLOCK: \[/m.test(text),
  options: [FOLDER_OPTION],

  read(input) {
    const reading = input.open();
    const lines = linesOf(reading).map(safeText);
    const entries = new Outline(reading, keywordsIn(lines)).read(sectionsIn(reading, lines));
    if (entries.length === 0)
      throw badFile(reading, 'no heading has a keyword, a clock or a checkbox.', 'Write each task like: * TODO Call');
    return listedTasks(reading, 'org', entries, folderOf(input));
  },
};
