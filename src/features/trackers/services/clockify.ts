import { differenceInSeconds } from 'date-fns';
import * as v from 'valibot';
import { dateAfter } from '../../../base/dates/calendar-date.ts';
import { type Api, allPages, ID, NAMED, query } from './api.ts';
import {
  changesAt,
  dateOfInstant,
  type Entry,
  isoSeconds,
  pick,
  pickProject,
  type Service,
  WORKSPACE_OPTION,
  withMark,
} from './service.ts';

const PROJECT = v.object({ ...NAMED.entries, billable: v.optional(v.boolean()) });
const ENTRY = v.object({
  id: ID,
  description: v.nullish(v.string(), ''),
  timeInterval: v.object({ start: v.string(), end: v.nullish(v.string(), '') }),
});

const USUAL_PAGE = 50;

const listed = <S extends v.GenericSchema>(api: Api, path: string, fields: Record<string, string>, schema: S) =>
  allPages<v.InferOutput<S>>(async (_, index) => {
    const { json, headers } = await api.withHeaders(
      'GET',
      path + query({ ...fields, page: index + 1, 'page-size': 500 }),
      v.array(schema),
    );
    return [json, headers.has('last-page') ? headers.get('last-page') === 'true' : json.length < USUAL_PAGE];
  });

export const clockify: Service = {
  name: 'clockify',
  options: [WORKSPACE_OPTION],
  label: 'Clockify',
  defaultUrl: 'https://api.clockify.me/',
  tokenHint: "Use an API key from Clockify's preferences, and for a regional workspace its --url.",
  leastSeconds: 1,
  apiUrl: (url) => url.replace(/(api\/(v1\/)?)?$/, 'api/v1/'),
  credential: (token) => ({ secret: token, headers: { 'x-api-key': token } }),

  async choose(api, wanted) {
    const me = await api.call(
      'GET',
      'user',
      v.object({ id: ID, activeWorkspace: v.nullish(ID), defaultWorkspace: v.nullish(ID) }),
    );
    const workspace =
      (wanted.workspace === undefined && (me.activeWorkspace ?? me.defaultWorkspace)) ||
      pick('workspace', await api.call('GET', 'workspaces', v.array(NAMED)), wanted.workspace).id;
    const projects = await listed(api, `workspaces/${workspace}/projects`, { archived: 'false' }, PROJECT);
    const { project, summary } = pickProject(projects, wanted);
    const target = { user: me.id, workspace, project: project?.id, isBillable: project?.billable };
    return { target, summary };
  },

  open(api, { user, workspace, project, isBillable = false }) {
    const path = `workspaces/${workspace}/time-entries`;
    const bodyOf = (entry: Entry) => ({
      start: isoSeconds(entry.start),
      end: isoSeconds(entry.start + entry.seconds),
      // Clockify refuses angle brackets.
      description: withMark(entry, 3000).replaceAll('<', '‹').replaceAll('>', '›'),
      projectId: project,
      billable: isBillable,
    });
    return {
      async find({ from, to, prefix }) {
        const range = {
          start: `${dateAfter(from, -1)}T00:00:00Z`,
          end: `${dateAfter(to, 2)}T00:00:00Z`,
          description: prefix,
        };
        const entries = await listed(api, `workspaces/${workspace}/user/${user}/time-entries`, range, ENTRY);
        return {
          found: entries.map(({ id, description, timeInterval: { start, end } }) => ({
            id,
            marked: description,
            date: dateOfInstant(start),
            seconds: differenceInSeconds(end, start),
          })),
        };
      },
      ...changesAt(api, path, bodyOf),
    };
  },
};
