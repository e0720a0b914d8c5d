import fs from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { saveJson } from '../../src/app/config-directory.ts';
import { Refusal } from '../../src/base/errors/refusal.ts';
import { RunReport } from '../../src/features/trackers/plugins/bundled.ts';
import { choosePush } from '../../src/features/trackers/push/install.ts';
import { pushEntries } from '../../src/features/trackers/push/plugin.ts';
import { hasRedmine, startRedmine } from '../support/redmine.ts';
import { isSampled } from '../support/sampling.ts';
import { Sandbox } from '../support/sandbox.ts';
import { inFrontOf } from '../support/server.ts';
import { FAKE_NAMES, fakeTracker } from '../support/trackers.ts';

// The engine and the adapters, run in this process so that nothing runs in the background.

if (!hasRedmine && process.env.REQUIRE_REDMINE) throw new Error('Redmine is not installed.');
if (!hasRedmine) process.stderr.write('Skipped the tests with Redmine: it is not installed.\n');

let redmine: ReturnType<typeof startRedmine> | undefined;
afterAll(async () => (await redmine)?.stop());

async function trackerNamed(name) {
  if (name !== 'redmine') return fakeTracker(name);
  redmine ??= startRedmine();
  return (await redmine).project();
}

const day = (date, from, to) => `--from "2026-06-0${date} ${from}" --to ${to}`;

/** The folder acme with two tasks, a third task outside it, and the plugin's settings. */
async function pushing(name, choice = {}) {
  const tracker = await trackerNamed(name);
  const front = await inFrontOf(tracker.url);
  const box = new Sandbox();
  const [one, two] = [`${tracker.key(1)} Cart`, `${tracker.key(2)} Pay`];
  await box.ok('task add acme', `task add "${one}" --parent 1`, `task add "${two}" --parent 1`, 'task add Other');
  await box.ok(`time add 2 ${day(8, '9:00', '11:00')}`, `time add 3 ${day(9, '9:00', '10:00')}`);
  const [file, cwd] = [path.join(box.home, 'settings.json'), path.join(box.home, 'state')];
  async function choose(extra) {
    const wanted = { ...tracker.choice, url: front.url, task: '1', from: '2026-06-02', ...extra };
    const { settings } = await choosePush(
      box.context(),
      'tracker',
      name.split(' ')[0],
      wanted,
      async () => tracker.token,
    );
    saveJson(file, settings);
  }
  await choose(choice.call ? choice(tracker) : choice);
  async function push(isAsked = false) {
    const report = new RunReport(isAsked);
    front.log.length = 0;
    const error = await pushEntries({ ...box.context(), cwd }, file, report).catch((reason) =>
      reason instanceof Refusal ? reason : Promise.reject(reason),
    );
    return { ...report, error, methods: front.log.map(({ method }) => method) };
  }
  const forget = (...places) =>
    places.map((place) => fs.rmSync(path.join(box.home, place), { recursive: true, force: true }));
  return { tracker, front, box, choose, push, forget, one, two };
}

describe.each([...FAKE_NAMES, ...(hasRedmine ? ['redmine'] : [])])('%s', (name) => {
  test("gets the timesheet's rows for days that are over, follows corrections, and touches nothing else", async () => {
    const { tracker, box, push, forget, one, two } = await pushing(name);
    await tracker.addForeign('2026-06-08', 'Theirs');
    const THEIRS = '2026-06-08 1.00 Theirs';
    await box.ok(
      `time add 4 ${day(8, '10:00', '11:00')}`,
      'time add 2 --from 1:00 --to 2:00',
      `time add 2 ${day(1, '9:00', '10:00')}`,
    );
    expect(await push()).toMatchObject({ error: undefined, isDone: true, refused: [], leftOut: [] });
    expect(await tracker.rows()).toEqual([THEIRS, `2026-06-08 1.50 ${one}`, `2026-06-09 1.00 ${two}`]);
    expect((await push()).methods).toEqual([]);

    await box.ok('time rm p2', 'time rm p3', 'task add Child --parent 2');
    box.at('2026-06-11T09:00:00Z');
    expect((await push()).methods).toEqual(['DELETE', 'PUT', 'POST']);
    const corrected = [THEIRS, `2026-06-08 2.00 ${one}`, `2026-06-10 1.00 ${one}`];
    expect(await tracker.rows()).toEqual(corrected);

    for (const lost of [['state'], ['state', '.config']]) {
      forget(...lost);
      expect(new Set((await push()).methods)).toEqual(new Set(['GET']));
    }
    await box.ok(`task edit 2 --title "${two}"`, `task edit 6 --title "${two}"`);
    await push();
    expect(await tracker.rows()).toEqual(corrected.map((row) => row.replace(one, two)));
  });

  test.each(['before', 'after'])(
    'has each entry exactly once when the connection is cut %s any one request',
    async (when) => {
      for (let [cutAt, isCut] = [1, true]; isCut; cutAt++) {
        if (!isSampled(cutAt, 3)) continue;
        const { tracker, front, box, push, one, two } = await pushing(name);
        let count = 0;
        front.meddle = async (_, pass) => {
          if (++count !== cutAt) return pass();
          if (when === 'after') await pass();
          return 'cut';
        };
        await push();
        await box.ok('time edit p1 --to 10:30', 'time rm p2', `time add 3 ${day(7, '9:00', '9:30')}`);
        await push();
        isCut = count >= cutAt;
        front.meddle = (_, pass) => pass();
        expect((await push()).error).toBeUndefined();
        expect(await tracker.rows(), `request ${cutAt}`).toEqual([`2026-06-07 0.50 ${two}`, `2026-06-08 1.50 ${one}`]);
        expect(isCut || cutAt > 6).toBe(true);
      }
    },
  );

  test('loses the twin of an entry whose first request was carried out late', async () => {
    const { tracker, front, push } = await pushing(name);
    let late: () => Promise<unknown>;
    front.meddle = ({ method }, pass) => {
      if (method !== 'POST' || late) return pass();
      late = pass;
      return [504];
    };
    await push();
    await push();
    await late();
    await push();
    expect(await tracker.rows()).toHaveLength(2);
  });
});

test.each(FAKE_NAMES)(
  "in %s a locked entry is that entry's problem, and is tried again only when asked or changed",
  async (name) => {
    const { tracker, box, push, two } = await pushing(name);
    await push();
    tracker.entries.held[0].isLocked = true;
    await box.ok('time edit p1 --to 10:30', 'time edit p2 --to 9:30');
    const refused = [expect.stringMatching(/^2026-06-08 1.50 h .*locked/)];
    expect(await push()).toMatchObject({ refused, error: undefined });
    expect(await tracker.rows()).toContain(`2026-06-09 0.50 ${two}`);
    expect(await push()).toMatchObject({ refused, methods: [] });
    tracker.entries.held[0].isLocked = false;
    expect(await push(true)).toMatchObject({ refused: [], methods: ['PUT'] });
  },
);

test('time with no issue, an unknown one, or too little time is listed, and a link names an issue', async () => {
  const { tracker, box, push } = await pushing('jira');
  await box.ok(
    'task edit 2 --title Cart',
    'task edit 3 --title "SHOP-9 Pay"',
    'task add "SHOP-1 Blip" --parent 1',
    `time add 5 ${day(7, '9:00:00', '9:00:30')}`,
  );
  expect(await push()).toMatchObject({
    leftOut: [
      expect.stringContaining('too short for Jira'),
      expect.stringContaining('2026-06-08 2.00 h Cart: task 2 names no issue'),
    ],
    refused: [expect.stringContaining('Issue does not exist')],
  });
  await box.ok('task edit 2 --link https://acme.example/browse/SHOP-2?focus=1');
  await push();
  expect(tracker.entries.held).toMatchObject([{ issue: 'SHOP-2' }]);
});

test.skipIf(!hasRedmine)(
  'Redmine takes a link of its own site only, then the project, and gives its reason',
  async () => {
    const { tracker, front, box, push } = await pushing('redmine', ({ identifier }) => ({ project: identifier }));
    const issue = tracker.key(1).slice(1);
    await box.ok(
      `task edit 2 --link https://example.com/a/b/issues/${issue}`,
      `task edit 3 --title Pay --link ${front.url}issues/${issue}`,
    );
    await box.ok('task add "#99999 Lost" --parent 1', `time add 5 ${day(7, '9:00', '10:00')}`);
    expect((await push()).refused).toEqual([expect.stringMatching(/Lost: .*422: .*invalid/i)]);
    expect(await tracker.rows()).toEqual([expect.stringContaining('Cart'), '2026-06-09 1.00 Pay']);
    const sent = front.log
      .filter(({ method }) => method === 'POST')
      .map(({ body }) => JSON.parse(body).time_entry.issue_id);
    expect(sent).toEqual([99999, null, Number(issue)]);
  },
);

test.each([
  [{ 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' }, /refused the login/],
  [{}, /cannot be read/],
])('a correction while Jira hides the issue (%j) is made once access is back', async (headers, words) => {
  const { tracker, box, push } = await pushing('jira');
  await push();
  tracker.entries.anonymous = headers;
  await box.ok('time edit p1 --to 10:00', 'time rm p2');
  const { error, refused } = await push();
  expect(error?.message ?? refused[0]).toMatch(words);
  tracker.entries.anonymous = undefined;
  await push(true);
  expect(await tracker.rows()).toEqual(['2026-06-08 1.00 SHOP-1 Cart']);
});

test.each([...FAKE_NAMES, ...(hasRedmine ? ['redmine'] : [])])(
  '%s gets nothing twice when the outer folder is sent',
  async (name) => {
    const { tracker, box, choose, push, forget } = await pushing(name);
    await push();
    await box.ok('task add Outer', 'task mv 1 --parent 5');
    await choose({ task: '5' });
    forget('state');
    expect((await push()).methods).not.toContain('POST');
    expect(await tracker.rows()).toHaveLength(2);
  },
);

test.skipIf(!hasRedmine)('Redmine books on no issue of another project, if one is named', async () => {
  const { identifier, rows } = await trackerNamed('redmine');
  const { tracker, push } = await pushing('redmine', { project: identifier });
  await push();
  expect([(await rows()).length, await tracker.rows()]).toEqual([2, []]);
});

test('a day that Toggl will not show is sent once, and never again on a guess', async () => {
  const { tracker, front, push, forget } = await pushing('toggl');
  tracker.entries.shownFrom = '2026-06-08';
  front.meddle = async ({ method }, pass) => (method === 'POST' ? pass().then(() => 'cut') : pass());
  await push();
  front.meddle = (_, pass) => pass();
  expect((await push()).refused).toEqual([expect.stringMatching(/^2026-06-08 .*reply was lost/)]);
  expect(await tracker.rows()).toHaveLength(2);
  tracker.entries.held.shift();
  for (const _ of [1, 2]) {
    forget('state');
    expect((await push()).refused).toEqual([]);
    expect(await tracker.rows()).toHaveLength(2);
  }
});

test('a copy that the person has made of an entry is theirs, and a folder that is gone deletes nothing', async () => {
  const { tracker, box, push, forget } = await pushing('toggl');
  await push();
  const [first] = tracker.entries.held;
  for (const later of [7200, 86_400]) tracker.entries.add({ ...first, start: first.start + later });
  forget('state');
  await push();
  await box.ok('task rm 2', 'task rm 3', 'task rm 1');
  expect((await push()).error.message).toContain('gone');
  expect(await tracker.rows()).toHaveLength(4);
});
