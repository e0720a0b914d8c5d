import * as v from 'valibot';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAfter, dateAt, daysBetween } from '../../../base/dates/calendar-date.ts';
import { Rejected } from '../http/http.ts';
import { type Api, allPages, ID, NAMED, query } from './api.ts';
import {
  changesAt,
  dateOfInstant,
  type Entry,
  isoSeconds,
  pick,
  pickProject,
  type RemoteEntry,
  type Service,
  WORKSPACE_OPTION,
  withMark,
} from './service.ts';

const ENTRIES = v.nullable(
  v.array(
    v.object({
      id: ID,
      description: v.nullish(v.string(), ''),
      start: v.string(),
      duration: v.number(),
      workspace_id: v.optional(ID),
    }),
  ),
  [],
);

const PROJECT = v.object({ ...NAMED.entries, billable: v.nullish(v.boolean()) });

/** Toggl's list of entries has no pages, and stops at this many. */
const MOST_ENTRIES = 1000;
const DAYS_SHOWN = 88;
const PROJECTS_A_PAGE = 200;

/** The server's time zone may differ from ours, so ask for one more day at each end. */
async function entriesIn(api: Api, from: CalendarDate, to: CalendarDate): Promise<v.InferOutput<typeof ENTRIES>> {
  const entries = await api.call(
    'GET',
    `me/time_entries${query({ start_date: dateAfter(from, -1), end_date: dateAfter(to, 2) })}`,
    ENTRIES,
  );
  if (entries.length < MOST_ENTRIES || from >= to) return entries;
  const middle = dateAfter(from, Math.floor(daysBetween(from, to) / 2));
  return [...(await entriesIn(api, from, middle)), ...(await entriesIn(api, dateAfter(middle, 1), to))];
}

export const toggl: Service = {
  name: 'toggl',
  options: [WORKSPACE_OPTION],
  examples: ['todo-sync add toggl --task 1 --project "Web shop" --from 2026-06-01'],
  label: 'Toggl',
  defaultUrl: 'https://api.track.toggl.com/',
  tokenHint: 'Use the API token at the foot of your Toggl profile.',
  leastSeconds: 1,
  apiUrl: (url) => url.replace(/(api\/v9\/)?$/, 'api/v9/'),
  credential: (token) => ({ secret: token, login: { user: token, password: 'api_token' } }),

  async choose(api, wanted) {
    const me = await api.call('GET', 'me', v.object({ default_workspace_id: v.nullish(ID) }));
    const workspace =
      (wanted.workspace === undefined && me.default_workspace_id) ||
      pick('workspace', await api.call('GET', 'me/workspaces', v.array(NAMED)), wanted.workspace).id;
    const projects = await allPages(async (_, index) => {
      const path = `workspaces/${workspace}/projects${query({ active: 'true', page: index + 1, per_page: PROJECTS_A_PAGE })}`;
      const page = await api.call('GET', path, v.nullable(v.array(PROJECT), []));
      return [page, page.length !== PROJECTS_A_PAGE];
    });
    const { project, summary } = pickProject(projects, wanted);
    return { target: { workspace, project: project?.id, isBillable: project?.billable || undefined }, summary };
  },

  open(api, { workspace, project, isBillable }) {
    const path = `workspaces/${workspace}/time_entries`;
    const bodyOf = (entry: Entry) => ({
      created_with: 'todo-tui',
      workspace_id: Number(workspace),
      project_id: project && Number(project),
      billable: isBillable,
      description: withMark(entry, 3000),
      start: isoSeconds(entry.start),
      stop: isoSeconds(entry.start + entry.seconds),
      duration: entry.seconds,
    });
    const between = async (from: CalendarDate, to: CalendarDate): Promise<RemoteEntry[]> =>
      (await entriesIn(api, from, to))
        .filter((each) => (each.workspace_id ?? workspace) === workspace)
        .map(({ id, description, start, duration }) => ({
          id,
          marked: description,
          date: dateOfInstant(start),
          seconds: duration,
        }));
    return {
      async find({ from, to }) {
        try {
          return { found: await between(from, to) };
        } catch (error) {
          // Toggl lists only about three months. Its error names the first day that it allows.
          if (!(error instanceof Rejected && error.status === 400)) throw error;
          const first = /earlier than (\d{4}-\d\d-\d\d)/.exec(error.reason)?.[1];
          const since = first ? dateAfter(first, 1) : dateAfter(dateAt(Date.now() / 1000), -DAYS_SHOWN);
          return { found: since <= to ? await between(since, to) : [], since };
        }
      },
      ...changesAt(api, path, bodyOf),
    };
  },
};
