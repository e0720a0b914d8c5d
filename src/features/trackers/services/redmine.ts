import * as v from 'valibot';
import { HOUR } from '../../../base/range.ts';
import { hoursOf } from '../../billing/model/money.ts';
import { Rejected } from '../http/http.ts';
import { ANYTHING, allPages, ID, NAMED, query } from './api.ts';
import { type Entry, pick, type Service, withMark } from './service.ts';

const PROJECTS = v.object({
  total_count: v.number(),
  projects: v.array(v.object({ ...NAMED.entries, identifier: v.string() })),
});
const ACTIVITIES = v.object({
  time_entry_activities: v.array(
    v.object({ ...NAMED.entries, is_default: v.optional(v.boolean()), active: v.optional(v.boolean(), true) }),
  ),
});
const ENTRIES = v.object({
  total_count: v.number(),
  time_entries: v.array(
    v.object({
      id: ID,
      comments: v.nullish(v.string(), ''),
      spent_on: v.string(),
      hours: v.number(),
      issue: v.optional(v.object({ id: ID })),
    }),
  ),
});

const ISSUE = v.object({ issue: v.object({ project: v.object({ id: ID }) }) });

const limit = 100;

/** An issue's number, such as #12, but not a pull request's. */
const NUMBER = /(?<!\b(?:PR|MR|request))(?:^|[\s[(])#([1-9]\d*)\b/i;

export const redmine: Service = {
  name: 'redmine',
  options: [{ flags: '--activity <name>', help: "if it is not the server's default" }],
  label: 'Redmine',
  tokenHint: 'Use the API access key under "My account". An administrator must have enabled the REST service.',
  // Redmine stores hundredths of an hour.
  leastSeconds: 18,
  apiUrl: (url) => url,
  credential: (token) => ({ secret: token, headers: { 'x-redmine-api-key': token } }),
  needsIssue: ({ project }) => project === undefined,

  issueIn({ title, link = '' }, url) {
    // Other sites have /issues/12 too. If the title repeats the number of such a link, it is not a Redmine issue.
    const [, site, linked] = /^https?:\/\/(.*\/)(?:issues|pull|merge_requests)\/(\d+)/.exec(link) ?? [];
    if (site && url.endsWith(`//${site}`)) return linked;
    return [NUMBER.exec(title)?.[1]].find((named) => named !== linked);
  },

  async choose(api, wanted) {
    await api.call('GET', 'users/current.json', v.object({ user: v.object({ id: ID }) }));
    const projects = () =>
      allPages(async (offset) => {
        const page = await api.call('GET', `projects.json${query({ offset, limit })}`, PROJECTS);
        return [page.projects, offset + page.projects.length >= page.total_count];
      });
    const project = wanted.project === undefined ? undefined : pick('project', await projects(), wanted.project);
    const all = await api.call('GET', 'enumerations/time_entry_activities.json', ACTIVITIES);
    const activities = all.time_entry_activities.filter(({ active }) => active);
    const usual = activities.find((each) => each.is_default) ?? activities.find(({ name }) => name === 'Development');
    const activity = pick('activity', activities, wanted.activity, usual?.id);
    return {
      target: { project: project?.id, activity: activity.id },
      summary: `the issue that each task names${project ? ` in "${project.name}", or else to that project` : ''}, as ${activity.name}`,
    };
  },

  open(api, { project, activity }) {
    /** Issue numbers are server-wide, so "#12" in a title can be another client's issue. Check its project. */
    async function placeOf({ issue }: Entry) {
      if (project === undefined) return { issue_id: Number(issue) };
      // If the issue cannot be read, send the entry anyway, so that the server says what is wrong.
      const isOwn = (id: string) =>
        api.call('GET', `issues/${id}.json`, ISSUE).then(
          (found) => found.issue.project.id === project,
          (error) => error instanceof Rejected || Promise.reject(error),
        );
      return { project_id: Number(project), issue_id: issue && (await isOwn(issue)) ? Number(issue) : null };
    }
    const bodyOf = async (entry: Entry) => ({
      time_entry: {
        ...(await placeOf(entry)),
        spent_on: entry.date,
        hours: Number(hoursOf(entry.seconds)),
        activity_id: Number(activity),
        comments: withMark(entry, 1024),
      },
    });
    return {
      async find({ from, to, prefix }) {
        const entries = await allPages(async (offset) => {
          const page = await api.call(
            'GET',
            `time_entries.json${query({ user_id: 'me', from, to, comments: `~${prefix}`, offset, limit })}`,
            ENTRIES,
          );
          return [page.time_entries, offset + page.time_entries.length >= page.total_count];
        });
        return {
          found: entries.map((each) => ({
            id: each.id,
            marked: each.comments,
            date: each.spent_on,
            seconds: each.hours * HOUR,
            issue: each.issue?.id,
          })),
        };
      },
      create: async (entry) =>
        (
          await api.call(
            'POST',
            'time_entries.json',
            v.object({ time_entry: v.object({ id: ID }) }),
            await bodyOf(entry),
          )
        ).time_entry.id,
      update: async (id, entry) =>
        void (await api.call('PUT', `time_entries/${id}.json`, ANYTHING, await bodyOf(entry))),
      remove: async (id) => void (await api.call('DELETE', `time_entries/${id}.json`, ANYTHING)),
    };
  },
};
