import * as v from 'valibot';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { isoInstant } from '../../../base/dates/format.ts';
import { listSome, Refusal } from '../../../base/errors/refusal.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { fitText } from '../../../base/text/text.ts';
import type { Credential, Http } from '../http/http.ts';

// The interface between the push engine and a tracker. A tracker only builds requests: it keeps no state and never
// retries.

/** One task's time on one day. */
export interface Entry {
  /** Identifies the entry permanently, and is stored with it on the server. */
  readonly mark: string;
  readonly date: CalendarDate;
  readonly start: number;
  readonly seconds: number;
  readonly text: string;
  readonly issue?: string;
}

/** An entry on the server, which may be anyone's. */
export interface Found {
  readonly id: string;
  /** The text to search for its mark. */
  readonly marked: string;
  readonly date: CalendarDate;
  readonly seconds: number;
  readonly issue?: string;
}

export interface Search {
  readonly from: CalendarDate;
  readonly to: CalendarDate;
  /** The prefix of all our marks. */
  readonly prefix: string;
  /** Set only for a service with `listsByIssue`. */
  readonly issue?: string;
}

export interface Tracker {
  /** `since` is set if the server does not list the days before it. */
  find(search: Search): Promise<{ found: Found[]; since?: CalendarDate }>;
  /** Returns the new entry's id. */
  create(entry: Entry): Promise<string>;
  update(id: string, entry: Entry): Promise<void>;
  remove(id: string, issue: string | undefined): Promise<void>;
}

/** Where entries go, as the server's ids. It is chosen when the plugin is added. */
export const targetSchema = v.object({
  user: v.optional(v.string()),
  workspace: v.optional(v.string()),
  project: v.optional(v.string()),
  activity: v.optional(v.string()),
  isBillable: v.optional(v.boolean()),
});
export type Target = v.InferOutput<typeof targetSchema>;

/** The target as the person typed it, with names or ids. */
export interface Wanted extends Omit<Target, 'isBillable'> {
  /** The folder's title. */
  readonly title: string;
}

export interface Service {
  readonly label: string;
  readonly defaultUrl?: string;
  /** Where to get a token. */
  readonly tokenHint: string;
  /** The shortest entry that the server accepts. */
  readonly leastSeconds: number;
  readonly listsByIssue?: boolean;
  /** The base address of the API, given that of the server. */
  apiUrl(url: string, user: string | undefined): string;
  credential(token: string, user: string | undefined): Credential;
  /** The issue that a task names. Only for trackers that have issues. */
  issueIn?(task: { readonly title: string; readonly link?: string }, url: string, target: Target): string | undefined;
  needsIssue?(target: Target): boolean;
  /** Checks the token, and looks up what the person has named. `summary` tells them where the time will go. */
  choose(api: Api, wanted: Wanted): Promise<{ target: Target; says: string }>;
  open(api: Api, target: Target): Tracker;
}

export const ID = v.pipe(v.union([v.string(), v.number()]), v.transform(String));
export const NAMED = v.object({ id: ID, name: v.string() });
export const ANYTHING = v.unknown();

/** Requests and answers in JSON. */
export class Api {
  constructor(private readonly http: Http) {}

  async withHeaders<S extends v.GenericSchema>(method: string, path: string, schema: S, body?: object) {
    const headers = { accept: 'application/json', ...(body && { 'content-type': 'application/json' }) };
    const response = await this.http.fetch(path, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw this.http.refusalOf(response.status, text);
    const result = v.safeParse(
      schema,
      bestEffort(() => JSON.parse(text)),
    );
    if (!result.success)
      throw this.http.failure(`gave an answer to ${method} ${path.split('?')[0]} that is not what was expected`);
    return { json: result.output, headers: response.headers };
  }

  async call<S extends v.GenericSchema>(
    method: string,
    path: string,
    schema: S,
    body?: object,
  ): Promise<v.InferOutput<S>> {
    return (await this.withHeaders(method, path, schema, body)).json;
  }
}

export const query = (fields: Readonly<Record<string, string | number>>): string =>
  `?${new URLSearchParams(Object.entries(fields).map(([name, value]): [string, string] => [name, String(value)]))}`;

const MOST_PAGES = 1000;

/**
 * `page` is given the number of items so far and the page's index. It returns the page, and whether that is the last.
 */
export async function allPages<T>(
  page: (count: number, index: number) => Promise<[readonly T[], boolean]>,
): Promise<T[]> {
  const all: T[] = [];
  for (let index = 0; index < MOST_PAGES; index++) {
    const [some, isLast] = await page(all.length, index);
    all.push(...some);
    if (isLast || some.length === 0) return all;
  }
  throw new Refusal('tracker', 'The server gives page after page, without end.', 'Check the address.');
}

type Named = v.InferOutput<typeof NAMED> & { readonly identifier?: string };

const isCalled = (text: string) => (each: Named) =>
  [each.id, each.name, each.identifier].some((name) => name?.toLowerCase() === text.trim().toLowerCase());

/** The choice that the person named. If they named none, the only choice, or else the one called `usual`. */
export function pick<T extends Named>(what: string, choices: readonly T[], typed: string | undefined, usual = ''): T {
  const fitting = typed === undefined && choices.length === 1 ? choices : choices.filter(isCalled(typed ?? usual));
  if (fitting[0] && fitting.length === 1) return fitting[0];
  const names = (fitting.length > 1 ? fitting : choices).map(({ id, name }) => `"${name}" (${id})`);
  throw new Refusal(
    'tracker',
    typed === undefined || fitting.length > 1 ? `The ${what} must be chosen.` : `There is no ${what} "${typed}".`,
    names.length > 0 ? `Pick one with --${what}: ${listSome(names, 30)}` : `Make one on the server first.`,
  );
}

/** For a tracker whose entries need no project. Picks none if the server has none and the person named none. */
export function pickProject<T extends Named>(projects: readonly T[], wanted: Wanted): { project?: T; says: string } {
  if (projects.length === 0 && !wanted.project) return { says: 'no project' };
  const project = pick('project', projects, wanted.project, wanted.title);
  return { project, says: `the project "${project.name}"` };
}

/** For a tracker that creates entries at `path`, and keeps each at `path/ID`. */
export const changesAt = (api: Api, path: string, bodyOf: (entry: Entry) => object): Omit<Tracker, 'find'> => ({
  create: async (entry) => (await api.call('POST', path, v.object({ id: ID }), bodyOf(entry))).id,
  update: async (id, entry) => void (await api.call('PUT', `${path}/${id}`, ANYTHING, bodyOf(entry))),
  remove: async (id) => void (await api.call('DELETE', `${path}/${id}`, ANYTHING)),
});

/** The text followed by the mark. The text is shortened to fit both in `most` characters. */
export const withMark = ({ text, mark }: Entry, most: number): string =>
  `${fitText(text, most - mark.length - 3)} [${mark}]`;

/** An ISO instant in UTC, without milliseconds. */
export const isoSeconds = (at: number): string => isoInstant(at).replace('.000', '');

export const dateOfInstant = (iso: string): CalendarDate => dateAt(Date.parse(iso) / 1000);
