import * as v from 'valibot';
import { isoInstant } from '../../../base/dates/format.ts';
import { Rejected } from '../http/http.ts';
import { ANYTHING, allPages, ID, query } from './api.ts';
import { dateOfInstant, type Entry, type Service } from './service.ts';

const PROPERTY = 'todo-tui';
const KEY = /\b([A-Z][A-Z0-9_]+)-[1-9]\d*\b/g;

/** These look like project keys, as in UTF-8. They count as keys only if --project or the link says so. */
const STANDARDS = /^(UTF|ISO|IEC|IEEE|RFC|CVE|SHA|AES|RSA|GPT|PEP|HTTP|TLS|ECMA|COVID)$/;

const PAGE = v.object({
  total: v.number(),
  worklogs: v.array(
    v.object({
      id: ID,
      started: v.string(),
      timeSpentSeconds: v.number(),
      comment: v.optional(v.unknown()),
      properties: v.optional(v.array(v.object({ key: v.string(), value: v.unknown() })), []),
    }),
  ),
});

/** Without these, a push changes the client's estimate and mails the issue's watchers. */
const QUIETLY = query({ adjustEstimate: 'leave', notifyUsers: 'false' });

const isMissing = (error: unknown) => error instanceof Rejected && error.status === 404;

const paragraphOf = (text: string) => ({
  type: 'doc',
  version: 1,
  content: [{ type: 'paragraph', content: [{ type: 'text', text }] }],
});

/** With --user it is Jira Cloud, and without it a self-hosted server. */
export const jira: Service = {
  name: 'jira',
  options: [{ flags: '--user <name>', help: 'for Jira Cloud, your e-mail address' }],
  examples: ['todo-sync add jira --task 1 --url https://acme.atlassian.net --user me@example.com'],
  label: 'Jira',
  tokenHint: 'For Jira Cloud give --user EMAIL and an API token; for a server, no --user and a personal access token.',
  leastSeconds: 60,
  listsByIssue: true,
  apiUrl: (url, user) => url.replace(/(rest\/api\/\d\/)?$/, `rest/api/${user ? 3 : 2}/`),
  credential: (token, user) => ({
    secret: token,
    ...(user ? { login: { user, password: token } } : { headers: { authorization: `Bearer ${token}` } }),
  }),
  needsIssue: () => true,

  issueIn({ title, link = '' }, _, { project }) {
    const linked = /(?:\/browse\/|\/issues\/|[?&]selectedIssue=)([\w-]+)/.exec(link)?.[1] ?? '';
    return [...`${linked.toUpperCase()} ${title}`.matchAll(KEY)].find(([, key = '']) =>
      project ? key === project : linked.startsWith(key) || !STANDARDS.test(key),
    )?.[0];
  },

  async choose(api, { user, project }) {
    await api.call('GET', 'myself', v.object({}));
    const found =
      project === undefined
        ? undefined
        : await api.call('GET', `project/${encodeURIComponent(project.toUpperCase())}`, v.object({ key: v.string() }));
    return {
      target: { user, project: found?.key },
      summary: `the issue that each task names${found ? ` in ${found.key}` : ''}`,
    };
  },

  open(api, { user }) {
    const pathOf = (issue: string | undefined) => `issue/${issue}/worklog`;
    const bodyOf = ({ start, seconds, text, mark }: Entry) => ({
      started: isoInstant(start).replace('Z', '+0000'),
      timeSpentSeconds: seconds,
      // A self-hosted server may not keep properties, so there the mark is in the comment too.
      comment: user ? paragraphOf(text) : `${text} (${mark})`,
      properties: [{ key: PROPERTY, value: { mark } }],
    });
    /**
     * A hidden issue answers 404 too, so check that the issue can be read before concluding that the worklog is gone.
     */
    async function change(method: string, id: string, issue: string | undefined, body?: object): Promise<void> {
      try {
        await api.call(method, `${pathOf(issue)}/${id}${QUIETLY}`, ANYTHING, body);
      } catch (error) {
        if (isMissing(error)) await listed(issue, 0);
        throw error;
      }
    }
    const listed = (issue: string | undefined, startAt: number) =>
      api.call('GET', pathOf(issue) + query({ expand: 'properties', startAt }), PAGE).catch((error) => {
        throw isMissing(error)
          ? new Rejected('tracker', 'Jira', 403, `${issue} cannot be read with this login`)
          : error;
      });
    return {
      async find({ issue }) {
        const worklogs = await allPages(async (startAt) => {
          const page = await listed(issue, startAt);
          return [page.worklogs, startAt + page.worklogs.length >= page.total];
        });
        return {
          found: worklogs.map(({ id, started, timeSpentSeconds, comment, properties }) => ({
            id,
            issue,
            marked: JSON.stringify([properties.find(({ key }) => key === PROPERTY), comment]),
            date: dateOfInstant(started),
            seconds: timeSpentSeconds,
          })),
        };
      },
      create: async (entry) =>
        (await api.call('POST', pathOf(entry.issue) + QUIETLY, v.object({ id: ID }), bodyOf(entry))).id,
      update: (id, entry) => change('PUT', id, entry.issue, bodyOf(entry)),
      remove: (id, issue) => change('DELETE', id, issue),
    };
  },
};
