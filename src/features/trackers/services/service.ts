import { getUnixTime } from 'date-fns';
import * as v from 'valibot';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { isoInstant } from '../../../base/dates/format.ts';
import { listSome, Refusal } from '../../../base/errors/refusal.ts';
import { fitText } from '../../../base/text/text.ts';
import type { Variant, VariantOption } from '../../../cli/variants.ts';
import type { Credential } from '../http/http.ts';
import { ANYTHING, type Api, ID, type NAMED } from './api.ts';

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
export interface RemoteEntry {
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

export interface TrackerClient {
  /** `since` is set if the server does not list the days before it. */
  find(search: Search): Promise<{ found: RemoteEntry[]; since?: CalendarDate }>;
  /** Returns the new entry's id. */
  create(entry: Entry): Promise<string>;
  update(id: string, entry: Entry): Promise<void>;
  remove(id: string, issue: string | undefined): Promise<void>;
}

/** Where entries go, as the server's ids. It is chosen when the plugin is added. A tracker may add its own keys. */
export const targetSchema = v.looseObject({
  user: v.optional(v.string()),
  workspace: v.optional(v.string()),
  project: v.optional(v.string()),
  activity: v.optional(v.string()),
  isBillable: v.optional(v.boolean()),
});
export type Target = v.InferOutput<typeof targetSchema>;

/** The target as the person typed it, with names or ids. */
export interface TypedTarget extends Pick<Target, 'user' | 'workspace' | 'project' | 'activity'> {
  /** The folder's title. */
  readonly title: string;
}

/** One tracker. Its `name` is stored in the plugin's settings. Its `options` are those beyond what all trackers take. */
export interface Service extends Variant {
  /** Its name in messages. */
  readonly label: string;
  readonly defaultUrl?: string;
  /** Where to get a token. */
  readonly tokenHint: string;
  /** The shortest entry that the server accepts. */
  readonly leastSeconds: number;
  /** It can list entries only one issue at a time. */
  readonly listsByIssue?: boolean;
  /** The base address of the API, given that of the server. */
  apiUrl(url: string, user: string | undefined): string;
  credential(token: string, user: string | undefined): Credential;
  /** The issue that a task names. Only for trackers that have issues. */
  issueIn?(task: { readonly title: string; readonly link?: string }, url: string, target: Target): string | undefined;
  needsIssue?(target: Target): boolean;
  /** Checks the token, and looks up what the person has named. `summary` tells them where the time will go. */
  choose(api: Api, wanted: TypedTarget): Promise<{ target: Target; summary: string }>;
  open(api: Api, target: Target): TrackerClient;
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
export function pickProject<T extends Named>(
  projects: readonly T[],
  wanted: TypedTarget,
): { project?: T; summary: string } {
  if (projects.length === 0 && !wanted.project) return { summary: 'no project' };
  const project = pick('project', projects, wanted.project, wanted.title);
  return { project, summary: `the project "${project.name}"` };
}

/** For a tracker that creates entries at `path`, and keeps each at `path/ID`. */
export const changesAt = (api: Api, path: string, bodyOf: (entry: Entry) => object): Omit<TrackerClient, 'find'> => ({
  create: async (entry) => (await api.call('POST', path, v.object({ id: ID }), bodyOf(entry))).id,
  update: async (id, entry) => void (await api.call('PUT', `${path}/${id}`, ANYTHING, bodyOf(entry))),
  remove: async (id) => void (await api.call('DELETE', `${path}/${id}`, ANYTHING)),
});

/** The text followed by the mark. The text is shortened to fit both in `most` characters. */
export const withMark = ({ text, mark }: Entry, most: number): string =>
  `${fitText(text, most - mark.length - 3)} [${mark}]`;

/** An ISO instant in UTC, without milliseconds. */
export const isoSeconds = (at: number): string => isoInstant(at).replace('.000', '');

export const dateOfInstant = (iso: string): CalendarDate => dateAt(getUnixTime(iso));

export const WORKSPACE_OPTION: VariantOption = { flags: '--workspace <name>', help: 'if it is not your usual one' };
