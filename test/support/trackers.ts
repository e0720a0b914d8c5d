import { type Answer, type Asked, serve } from './server.ts';

// Stand-ins for the hosted trackers. They insist on what the vendors' descriptions require, and make a second entry of a
// repeated request, as the real ones do.

export const TOKEN = 's3cret-t0ken';

export interface Held {
  id: number;
  /** In seconds. */
  start: number;
  seconds: number;
  text: string;
  issue?: string;
  properties?: unknown;
  isLocked?: boolean;
}

/** What a test can do with any tracker. */
export interface TestTracker {
  readonly url: string;
  readonly token: string;
  /** The options of `todo-sync add` that it needs. */
  readonly choice: Record<string, string>;
  /** How a title names its first or second issue. */
  key(issue: 1 | 2): string;
  /** Each entry as "date hours text", without its mark. */
  rows(): Promise<string[]>;
  addForeign(date: string, text: string): Promise<void>;
}

export const rowOf = (date: string, hours: number, text: string): string =>
  `${date} ${hours.toFixed(2)} ${text.replace(/ [[(]todo-.*/, '')}`;

const basic = (login: string) => `Basic ${Buffer.from(login).toString('base64')}`;
const secondsOf = (iso: string) => Date.parse(iso) / 1000;
const isoOf = (at: number) => new Date(at * 1000).toISOString();
const WHOLE_UTC = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/;

class Entries {
  held: Held[] = [];
  private lastId = 100;
  /** Toggl lists nothing before this day. */
  shownFrom = '';
  /** Jira takes the caller for nobody, and says so in a header or not at all. */
  anonymous?: Record<string, string>;

  add(entry: Omit<Held, 'id'>): number {
    this.held.push({ ...entry, id: ++this.lastId });
    return this.lastId;
  }

  between(from: string | null, to: string | null): Held[] {
    return this.held.filter(({ start }) => start >= secondsOf(from ?? '') && start < secondsOf(to ?? ''));
  }

  /** `read` gives the entry in a body, or what is wrong with it. */
  write(
    { method, body }: Asked,
    id: string | undefined,
    read: (json) => Omit<Held, 'id'> | string,
    locked: Answer,
  ): Answer {
    const old = this.held.find((each) => String(each.id) === id);
    if (id && !old) return [404, { message: 'Not found' }];
    if (old?.isLocked) return locked;
    if (method === 'DELETE') {
      this.held = this.held.filter((each) => each !== old);
      return [204];
    }
    const entry = read(JSON.parse(body));
    if (typeof entry === 'string') return [400, { message: entry }];
    return old ? [200, { id: Object.assign(old, entry).id }] : [201, { id: this.add(entry) }];
  }
}

function toggl(entries: Entries, asked: Asked): Answer {
  const { pathname, searchParams } = asked.url;
  if (asked.headers.authorization !== basic(`${TOKEN}:api_token`)) return [403, 'Incorrect username and/or password'];
  if (pathname === '/api/v9/me') return [200, { id: 1, default_workspace_id: 7 }];
  if (pathname === '/api/v9/workspaces/7/projects')
    return [
      200,
      [
        { id: 5, name: 'Shop', billable: true },
        { id: 6, name: 'Other' },
      ],
    ];
  if (pathname === '/api/v9/me/time_entries') {
    if ((searchParams.get('start_date') ?? '') < entries.shownFrom)
      return [400, `"start_date must not be earlier than ${entries.shownFrom}"`];
    const found = entries.between(searchParams.get('start_date'), searchParams.get('end_date'));
    return [
      200,
      found.map(({ id, start, seconds, text }) => ({
        id,
        workspace_id: 7,
        start: isoOf(start),
        duration: seconds,
        description: text,
      })),
    ];
  }
  const [path, id] = /^\/api\/v9\/workspaces\/7\/time_entries(?:\/(\d+))?$/.exec(pathname) ?? [];
  const read = ({ workspace_id, created_with, project_id, start, stop, duration, description, billable }) =>
    workspace_id === 7 &&
    billable &&
    project_id === 5 &&
    created_with &&
    WHOLE_UTC.test(start) &&
    duration > 0 &&
    secondsOf(stop) - secondsOf(start) === duration
      ? { start: secondsOf(start), seconds: duration, text: description }
      : 'Invalid time entry';
  return path ? entries.write(asked, id, read, [400, '"Time entry is locked"']) : [404];
}

function clockify(entries: Entries, asked: Asked): Answer {
  const { pathname, searchParams } = asked.url;
  if (asked.headers['x-api-key'] !== TOKEN)
    return [401, { message: `Api key ${asked.headers['x-api-key']} does not exist`, code: 4003 }];
  if (pathname === '/api/v1/user') return [200, { id: 'u1', activeWorkspace: 'w1', defaultWorkspace: 'w1' }];
  if (pathname === '/api/v1/workspaces/w1/projects')
    return [
      200,
      [
        { id: 'p5', name: 'Shop', billable: true },
        { id: 'p6', name: 'Other' },
      ],
    ];
  if (pathname === '/api/v1/workspaces/w1/user/u1/time-entries') {
    const found = entries
      .between(searchParams.get('start'), searchParams.get('end'))
      .filter(({ text }) => text.includes(searchParams.get('description') ?? ''));
    const end = 2 * Number(searchParams.get('page'));
    const page = found.slice(end - 2, end).map(({ id, start, seconds, text }) => ({
      id: String(id),
      description: text,
      timeInterval: { start: isoOf(start), end: isoOf(start + seconds) },
    }));
    return [200, page, { 'last-page': String(end >= found.length) }];
  }
  const [path, id] = /^\/api\/v1\/workspaces\/w1\/time-entries(?:\/(\d+))?$/.exec(pathname) ?? [];
  const read = ({ start, end, description, projectId, billable }) =>
    WHOLE_UTC.test(start) && WHOLE_UTC.test(end) && description.length <= 3000 && projectId === 'p5' && billable
      ? { start: secondsOf(start), seconds: secondsOf(end) - secondsOf(start), text: description }
      : 'Invalid time entry';
  return path ? entries.write(asked, id, read, [403, { message: 'Time entry is locked', code: 501 }]) : [404];
}

function jira(entries: Entries, asked: Asked): Answer {
  const { pathname, searchParams } = asked.url;
  const isCloud = pathname.startsWith('/rest/api/3/');
  if (asked.headers.authorization !== (isCloud ? basic(`me@example.com:${TOKEN}`) : `Bearer ${TOKEN}`)) return [401];
  if (/^\/rest\/api\/[23]\/myself$/.test(pathname)) return [200, { accountId: 'a' }];
  const [, issue, id] = /^\/rest\/api\/[23]\/issue\/(SHOP-[12])\/worklog(?:\/(\d+))?$/.exec(pathname) ?? [];
  if (!issue || entries.anonymous)
    return [
      404,
      { errorMessages: ['Issue does not exist or you do not have permission to see it.'] },
      entries.anonymous,
    ];
  if (asked.method === 'GET') {
    const [found, startAt] = [entries.held.filter((each) => each.issue === issue), Number(searchParams.get('startAt'))];
    const worklogs = found.slice(startAt, startAt + 2).map((each) => ({
      id: String(each.id),
      started: isoOf(each.start).replace('Z', '+0000'),
      timeSpentSeconds: each.seconds,
      comment: each.text,
      properties: isCloud && searchParams.get('expand') === 'properties' ? each.properties : undefined,
    }));
    return [200, { startAt, total: found.length, worklogs }];
  }
  if (searchParams.get('adjustEstimate') !== 'leave' || searchParams.get('notifyUsers') !== 'false')
    return [400, { errorMessages: ['Not quiet'] }];
  const read = ({ started, timeSpentSeconds, comment, properties }) =>
    /\.\d{3}[+-]\d{4}$/.test(started) && timeSpentSeconds >= 60 && (typeof comment === 'string') !== isCloud
      ? {
          issue,
          properties,
          start: secondsOf(started),
          seconds: timeSpentSeconds,
          text: isCloud ? comment.content[0].content[0].text : comment,
        }
      : 'Invalid worklog';
  return entries.write(asked, id, read, [400, { errorMessages: ['The issue is locked'], errors: {} }]);
}

const FAKES = {
  toggl: [toggl, { project: 'shop' }],
  clockify: [clockify, { project: 'Shop' }],
  jira: [jira, { user: 'me@example.com' }],
  'jira server': [jira, {}],
} as const;

export const FAKE_NAMES = Object.keys(FAKES) as (keyof typeof FAKES)[];

export async function fakeTracker(name: keyof typeof FAKES): Promise<TestTracker & { entries: Entries }> {
  const [answer, choice] = FAKES[name];
  const entries = new Entries();
  const { url } = await serve((asked) => answer(entries, asked));
  return {
    url,
    choice,
    entries,
    token: TOKEN,
    key: (issue) => `SHOP-${issue}`,
    rows: async () =>
      entries.held.map(({ start, seconds, text }) => rowOf(isoOf(start).slice(0, 10), seconds / 3600, text)).sort(),
    addForeign: async (date, text) =>
      void entries.add({ start: secondsOf(`${date}T12:00Z`), seconds: 3600, text, issue: 'SHOP-1' }),
  };
}
