import { BadInput, listSome } from '../../../base/errors/refusal.ts';
import { HOUR, MINUTE } from '../../../base/range.ts';

/** The headings for each role, likeliest first. They are in lower case, with no punctuation and no unit. */
const NAMES = {
  client: 'client, customer, client name, customer name',
  project: 'project, project name',
  task: 'task, path, task name, activity, title, issue, ticket',
  description:
    'description, notes, note, comment, comments, details, memo, work done, task description, work description, summary, what, what i did, work performed',
  date: 'date, start date, work date, spent date, date worked, spent on, day',
  'end-date': 'end date, stop date',
  duration: 'duration, , time spent, worked, time worked, total, total time, net, length, work, time',
  start:
    'start, start time, from, in, begin, time in, clock in, check in, started, started at, time start, starttime, time',
  end: 'end, end time, stop, stop time, to, out, finish, finish time, until, time out, clock out, check out, ended, ended at, finished, time end, endtime',
  break: 'break, breaks, pause, lunch, lunch break, break time, break duration, unpaid break, other work',
  'break-start': 'break start, lunch start, meal start, pause start, lunch out, break out, start lunch, start break',
  'break-end': 'break end, lunch end, meal end, pause end, lunch in, break in, end lunch, end break',
  tags: 'tags, tag, tag s, labels',
  due: 'due, due date, deadline',
  priority: 'priority',
  person: 'user, member, employee, person, last name',
  billable: 'billable, is billable',
  invoiced: 'invoiced, billed, exported',
  id: 'id',
  kind: 'type, entry type',
};

type NamedRole = keyof typeof NAMES;
const ROLES = Object.keys(NAMES) as NamedRole[];

/**
 * The last two have no names of their own: they are a column of minutes beside hours, and a second column of breaks.
 */
export type Role = NamedRole | 'minutes' | 'other-break';

const namesOf = (role: NamedRole) => NAMES[role].split(', ');

/** The seconds in each unit that a heading can name. */
const UNITS = new Map(
  Object.entries({ 3600: 'hours hour hrs hr h decimal', 60: 'minutes mins min', 1: 'seconds secs sec' }).flatMap(
    ([seconds, words]) => words.split(' ').map((word) => [word, Number(seconds)] as const),
  ),
);
const MAPPED_UNITS = ['hours', 'minutes', 'seconds'];

export interface Column {
  readonly index: number;
  readonly heading: string;
  /** The unit of bare numbers in seconds, if the heading names one. */
  readonly unit?: number;
}

export type Columns = Partial<Record<Role, Column>>;

/** The headings given with --map, each with its unit if it was given one. */
export type ColumnMap = ReadonlyMap<Role, { readonly heading: string; readonly unit?: number }>;

export function parseColumnMap(text: string): ColumnMap {
  return new Map(
    text.split(/,(?=\s*[\w-]+\s*=)/).map((pair) => {
      const [, name = '', heading] = /^\s*([\w-]+)\s*=(.*\S.*)$/s.exec(pair) ?? [];
      const key = name.toLowerCase();
      const role = MAPPED_UNITS.includes(key)
        ? 'duration'
        : ROLES.find((each) => each === key || namesOf(each).includes(key));
      if (role && heading) return [role, { heading: heading.trim(), unit: UNITS.get(key) }];
      throw new BadInput(
        'usage',
        `"${pair}" in --map does not name a column.`,
        `Write it like start=Beginn,end=Ende. Before each = comes one of: ${[...ROLES, ...MAPPED_UNITS].join(', ')}`,
      );
    }),
  );
}

const sameText = (a: string, b: string) => a.normalize().toLowerCase() === b.normalize().toLowerCase();

type NamedColumn = Column & { readonly name?: string };

/** Splits a heading into a name and a unit. "Hours" has the empty name, and "In 2" has the same name as "In". */
function parseHeading(heading: string, index: number): NamedColumn {
  const words =
    heading
      .toLowerCase()
      .replace(/\bh?h:mm(:ss)?\b|\bin (?=h|min|sec)|(?<=(in|out|start|end|from|to|break)[ _#.]*)[1-9]\W*$/g, '')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const name = words.filter((word) => !UNITS.has(word)).join(' ');
  return {
    index,
    heading,
    name: words.length > 0 ? name : undefined,
    unit: words.map((word) => UNITS.get(word)).find(Boolean),
  };
}

const isNamedAs = (role: NamedRole) => (column: NamedColumn) => namesOf(role).includes(column.name ?? '?');

/** Finds a second start and end, minutes beside hours, and a second break. */
function extraColumns({ start, end, duration, ...columns }: Columns, free: readonly NamedColumn[]): Columns {
  const again = (first: NamedColumn | undefined) =>
    free.find(({ name, index }) => first && name === first.name && index > first.index);
  const [back, last] = [again(start), again(end)];
  const isHours = duration?.unit === HOUR && (duration as NamedColumn).name === '';
  const found = {
    // Two shifts are read as one, with the time between them as its break.
    ...(back && last && !columns['break-start'] ? { 'break-start': end, 'break-end': back, end: last } : {}),
    minutes: free.find(({ name, unit }) => isHours && name === '' && unit === MINUTE),
    'other-break': columns.break && free.find(isNamedAs('break')),
  };
  return Object.fromEntries(Object.entries(found).filter(([, column]) => column));
}

export function columnsIn(headings: readonly string[], map: ColumnMap): Columns {
  const free = new Set(headings.map(parseHeading));
  const columns: Columns = {};
  const take = (role: Role, column: NamedColumn | undefined, unit?: number) => {
    if (column && free.delete(column)) columns[role] = { ...column, unit: unit ?? column.unit };
  };
  for (const [role, { heading, unit }] of map)
    take(
      role,
      [...free].find((each) => sameText(each.heading, heading)),
      unit,
    );
  for (const role of ROLES.filter((each) => !map.has(each))) {
    // A heading with a unit, such as "Project hours", is a duration and not a project.
    const fits = ({ unit, name }: NamedColumn) => !unit || name === role || ['duration', 'break'].includes(role);
    for (const name of namesOf(role))
      if (!columns[role])
        take(
          role,
          [...free].find((each) => each.name === name && fits(each)),
        );
  }
  return { ...columns, ...extraColumns(columns, [...free]) };
}

export const unusedIn = (headings: readonly string[], columns: Columns): NamedColumn[] =>
  headings.map(parseHeading).filter(({ index }) => !Object.values(columns).some((each) => each.index === index));

/** The columns that are still needed to work out a row's time, and the flag that would name them. */
export function missingColumns(columns: Columns, map: ColumnMap): { what: string; flag: string } | undefined {
  const unfound = [...map].filter(([role]) => !columns[role]);
  if (unfound.length > 0)
    return { what: listSome(unfound.map(([, { heading }]) => `"${heading}"`)), flag: `--map ${unfound[0]?.[0]}=NAME` };
  const hasEnd = columns.end ?? columns['end-date'];
  if (!columns.start && !columns.date && !hasEnd && !columns.duration)
    return {
      what: 'a start and an end, or a date and hours',
      flag: '--map date=NAME,start=NAME,end=NAME or --map date=NAME,hours=NAME; add client=, project=, task=, description= or break= if it has them',
    };
  if (!columns.start && (!columns.date || columns.end))
    return { what: 'a start or a date', flag: '--map start=NAME or --map date=NAME' };
  return hasEnd || columns.duration
    ? undefined
    : { what: 'an end or a duration', flag: '--map start=NAME,end=NAME or --map hours=NAME' };
}

/** The heading of an unused column that repeats one that the time depends on. Ignoring it could lose time. */
export function duplicateHeading(headings: readonly string[], columns: Columns): string | undefined {
  const { task, start, end, duration, date } = columns;
  const isAgain = (unused: NamedColumn) =>
    [task, duration, date].some((column) => column && sameText(column.heading, unused.heading)) ||
    [start, end, columns.break].some((column?: NamedColumn) => column?.name && column.name === unused.name) ||
    (columns.break && isNamedAs('break')(unused));
  return unusedIn(headings, columns).find(isAgain)?.heading;
}
