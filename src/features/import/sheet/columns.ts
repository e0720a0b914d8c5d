import { BadInput, listSome } from '../../../base/errors/refusal.ts';
import { grouped } from '../../../base/grouped.ts';
import { HOUR, MINUTE } from '../../../base/range.ts';
import { DATE_ORDERS, type DateOrder } from './date-order.ts';
import { LANGUAGES, type Meaning } from './languages.ts';
import { fold, listed, wordsIn } from './words.ts';

/** A timesheet's headings for each role, likeliest first. They are in lower case, with no punctuation and no unit. */
const NAMES = {
  client: 'client, customer, client name, customer name',
  project: 'project, project name',
  task: 'task, path, task name, activity, title, issue, ticket',
  description:
    'description, notes, note, comment, comments, details, memo, work done, task description, work description, description of work, description of progress, summary, what, what i did, work performed',
  date: 'date, start date, work date, spent date, date worked, spent on, day',
  'end-date': 'end date, stop date',
  duration: 'duration, , time spent, worked, time worked, total, total time, net, length, work, time',
  start:
    'start, start time, from, in, begin, time in, clock in, check in, started, started at, time start, starttime, time',
  end: 'end, end time, stop, stop time, to, out, finish, finish time, until, time out, clock out, check out, ended, ended at, finished, time end, time finish, endtime',
  break: 'break, breaks, pause, lunch, lunch break, break time, break duration, unpaid break, other work',
  'break-start': 'break start, lunch start, meal start, pause start, lunch out, break out, start lunch, start break',
  'break-end': 'break end, lunch end, meal end, pause end, lunch in, break in, end lunch, end break',
  tags: 'tags, tag, tag s, labels',
  due: 'due, due date, deadline',
  priority: 'priority',
  person: 'user, member, employee, person, team member, student, who, last name',
  billable: 'billable, is billable',
  invoiced: 'invoiced, billed, exported',
  id: 'id',
  kind: 'type, entry type',
  week: 'week of, week starting, week start, week beginning, week commencing, week ending, week end, week',
};

/** The same for a list of tasks. */
const LIST_NAMES = {
  task: 'title, summary, task, task name, content, subject, todo, to do, action item, name, item, issue, path, tasks',
  description: 'description, notes, note, details, body, task description, comments, comment',
  client: NAMES.client,
  project: 'project name, project, projects, list, list name, folder',
  section: 'section, section column',
  status: 'status, state',
  category: 'status category',
  done: 'completed, completed at, completed date, completion date, date completed, resolved, closed, closed at, done, complete',
  canceled: 'canceled, cancelled',
  due: 'due, due date, deadline, due on, due by, target date, end date, end',
  planned: 'planned, scheduled, start date, start',
  created: 'created, created at, created date, date created',
  updated: 'updated, updated at, last modified',
  priority: 'priority, prio',
  tags: NAMES.tags.concat(', label'),
  kind: 'issue type, type, work type',
  link: 'url, link',
  estimate: 'original estimate, estimate, estimated, estimated time, time estimate',
  every: 'every, repeat, recurrence',
  person: 'assignee, assigned to, owner, responsible',
  id: 'issue key, key, id, task id',
  number: 'issue id, number, no',
  parent: 'parent key, parent id, parent issue, parent task, parent, custom field epic link, epic link',
  needs: 'blocked by, depends on, dependencies, needs, predecessors, inward issue link blocks, blocked by dependencies',
  blocks: 'blocks, blocking, outward issue link blocks, blocking dependencies',
  indent: 'indent',
};

type NamedRole = keyof typeof NAMES | keyof typeof LIST_NAMES;
type Names = Partial<Record<NamedRole, string>>;
const ROLES = Object.keys({ ...NAMES, ...LIST_NAMES }) as NamedRole[];

/**
 * The last two have no names of their own: they are a column of minutes beside hours, and a second column of breaks.
 */
export type Role = NamedRole | 'minutes' | 'other-break';

const namesOf = (role: NamedRole, names: Names = NAMES) => names[role]?.split(', ') ?? [];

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
  /** The order of its dates, if the heading names one. */
  readonly order?: DateOrder;
  /** In a list, the indexes of all the columns with this heading. Jira has one for each label. */
  readonly repeats?: readonly number[];
}

export type Columns = Partial<Record<Role, Column>>;

/** The headings given with --map, each with its unit if it was given one. */
export type ColumnMap = ReadonlyMap<Role, { readonly heading: string; readonly unit?: number }>;

const roleNamed = (key: string, names: Names) =>
  ROLES.find((role) => role in names && (role === key || namesOf(role, names).includes(key)));

export function parseColumnMap(text: string): ColumnMap {
  return new Map(
    text.split(/,(?=\s*[\w-]+\s*=)/).map((pair) => {
      const [, name = '', heading] = /^\s*([\w-]+)\s*=(.*\S.*)$/s.exec(pair) ?? [];
      const key = name.toLowerCase();
      const role = MAPPED_UNITS.includes(key) ? 'duration' : (roleNamed(key, NAMES) ?? roleNamed(key, LIST_NAMES));
      if (role && heading) return [role, { heading: heading.trim(), unit: UNITS.get(key) }];
      throw new BadInput(
        'usage',
        `"${pair}" in --map does not name a column.`,
        `Write it like start=Od,end=3. Before each = comes one of: ${[...ROLES, ...MAPPED_UNITS].join(', ')}`,
      );
    }),
  );
}

const sameText = (a: string, b: string) => a.normalize().toLowerCase() === b.normalize().toLowerCase();

type NamedColumn = Column & { readonly name?: string };

const FORMATS: Record<DateOrder, RegExp> = {
  dmy: /(dd|tt|jj|gg)\W?mm\W?(y{2,4}|j{2,4}|a{2,4})/,
  mdy: /mm\W?dd\W?y{2,4}/,
  ymd: /y{2,4}\W?mm\W?dd/,
};

const foreignNames = (language: string | undefined, meaning: string) =>
  listed(LANGUAGES[language ?? '']?.[meaning as Meaning]);

/** Splits a heading into a name and a unit. "Hours" has the empty name, and "In 2" has the same name as "In". */
function parseHeading(heading: string, index: number, language?: string): NamedColumn {
  const text = fold(heading.slice(0, 100));
  const order = DATE_ORDERS.find((each) => FORMATS[each].test(text));
  const words = wordsIn(
    (order ? text.replace(FORMATS[order], '') : text).replace(
      /\bh?h:mm(:ss)?\b|(?<=(in|out|start|end|from|to|break)[ _#.]*)[1-9]\W*$/g,
      '',
    ),
  );
  const [hours, minutes] = [foreignNames(language, 'hours'), foreignNames(language, 'minutes')];
  const unitOf = (word = '') =>
    UNITS.get(word) ?? (hours.includes(word) ? HOUR : minutes.includes(word) ? MINUTE : undefined);
  const name = words.filter((word, at) => !unitOf(word) && !(/^(in|en|em|i|w)$/.test(word) && unitOf(words[at + 1])));
  return {
    index,
    heading,
    name: words.length > 0 ? name.join(' ') : undefined,
    unit: words.map(unitOf).find(Boolean),
    order,
  };
}

const VOCABULARIES = Object.entries(LANGUAGES).map(([language, { total, closed, open, high, low, ...headings }]) => ({
  language,
  words: new Set(wordsIn(Object.values(headings).join(' '))),
}));

/** The languages that headings may be in, after undefined for English. English headings count in all of them. */
export function languagesOf(headings: readonly string[]): (string | undefined)[] {
  const own = headings.flatMap((heading) => wordsIn(heading.slice(0, 40)).slice(0, 2));
  return [
    undefined,
    ...VOCABULARIES.flatMap(({ language, words }) => (own.some((word) => words.has(word)) ? language : [])),
  ];
}

/** The index of a column that --map gives by its number. */
export const positionOf = (heading: string): number | undefined =>
  /^[1-9]\d{0,2}$/.test(heading) ? Number(heading) - 1 : undefined;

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

/** Gives each role its column: first those of --map, then the others by their names. */
function assign(headings: readonly string[], map: ColumnMap, names: Names, language?: string) {
  const all = headings.map((heading, index) => parseHeading(heading, index, language));
  const [free, byName] = [new Set(all), grouped(all, ({ name }) => name)];
  const roles = Object.keys(names) as NamedRole[];
  const columns: Columns = {};
  const take = (role: Role, column: NamedColumn | undefined, unit?: number) => {
    if (column && free.delete(column)) columns[role] = { ...column, unit: unit ?? column.unit };
  };
  for (const [role, { heading, unit }] of map)
    if (role in names)
      take(
        role,
        [...free].find((each) =>
          positionOf(heading) === undefined ? sameText(each.heading, heading) : each.index === positionOf(heading),
        ),
        unit,
      );
  // A word has its meaning in the sheet's language: in German, "Tag" is the day.
  const foreign = new Set(roles.flatMap((role) => foreignNames(language, role)));
  for (const role of roles.filter((each) => !map.has(each))) {
    // A heading with a unit, such as "Project hours", is a duration and not a project.
    const fits = (column: NamedColumn) =>
      free.has(column) && (!column.unit || column.name === role || ['duration', 'break', 'estimate'].includes(role));
    const own = foreignNames(language, role);
    const english = namesOf(role, names).filter((name) => !foreign.has(name));
    // "Hours" says more than "Zeit", as it does in English.
    for (const name of role === 'duration' ? [...english.slice(0, 2), ...own, ...english] : [...own, ...english])
      if (!columns[role]) take(role, byName.get(name)?.find(fits));
  }
  const name = [...free].find((each) => [...foreignNames(language, 'name'), 'name'].includes(each.name ?? ''));
  return { columns, free: [...free], name, all };
}

export function columnsIn(headings: readonly string[], map: ColumnMap, language?: string): Columns {
  const { columns, free, name } = assign(headings, map, NAMES, language);
  // "Name" is the task's, unless another column says what was done.
  const role = (columns.task ?? columns.description ?? columns.project) ? 'person' : 'task';
  return { ...(name && { [role]: name }), ...columns, ...extraColumns(columns, free) };
}

export function listColumnsIn(headings: readonly string[], map: ColumnMap, language?: string): Columns {
  const { columns, name, all } = assign(headings, map, LIST_NAMES, language);
  for (const role of ['tags', 'needs', 'blocks'] as const) {
    const column = columns[role];
    const same = all.filter(
      ({ heading, index }) => index === column?.index || (heading && heading === column?.heading),
    );
    if (column) columns[role] = { ...column, repeats: same.map(({ index }) => index) };
  }
  return { ...(name && { task: name }), ...columns };
}

export const unusedIn = (headings: readonly string[], columns: Columns): NamedColumn[] =>
  headings
    .map((heading, index) => parseHeading(heading, index))
    .filter(
      ({ index }) => !Object.values(columns).some((each) => each?.index === index || each?.repeats?.includes(index)),
    );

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
