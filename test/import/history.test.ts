import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { contents, importText } from '../support/importing.ts';
import { instant } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

const jsonLines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const claude = (project, ...times) =>
  jsonLines(...times.map((time) => ({ display: 'SECRET', timestamp: 1000 * instant(time), project, sessionId: 'a' })));

function write(box, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(box.home, name)), { recursive: true });
    fs.writeFileSync(path.join(box.home, name), `${text}`);
  }
}

test("all three clients' logs are replayed as beats, one task for each project, and no text is kept", async () => {
  const box = new Sandbox();
  const [api, web] = [path.join(box.home, 'api'), path.join(box.home, 'web')];
  write(box, {
    'api/.git/HEAD': '',
    'api/src/main.ts': '',
    '.claude/history.jsonl': `${claude(api, '01:00', '01:20')}${claude(`${api}/src`, '03:00')}{"display":"SECRET`,
    '.codex/history.jsonl': jsonLines({ session_id: '01a-b', ts: instant('03:10'), text: 'SECRET' }),
    '.codex/sessions/2026/06/10/rollout-2026-06-10T03-10-00-01a-b.jsonl': jsonLines({
      type: 'session_meta',
      payload: { id: '01a-b', cwd: api },
    }),
    '.gemini/projects.json': JSON.stringify({ projects: { [web]: 'web-1' } }),
    '.gemini/tmp/web-1/logs.json': JSON.stringify([
      { sessionId: 'g', messageId: 0, type: 'user', message: 'SECRET', timestamp: '2026-06-10T01:10:00.000Z' },
    ]),
    '.gemini/tmp/unused/logs.json': '[]',
  });
  const said = await box.ok('import history');
  expect(await contents(box)).toEqual(['api 01:00-01:40 03:00-03:30', 'web 01:10-01:30']);
  expect(said + JSON.stringify(box.files())).not.toContain('SECRET');
  expect(await box.ok('import history')).toContain('Nothing new');
});

test('among the logs that are found, one that cannot be read is named and the rest come in', async () => {
  const box = new Sandbox();
  write(box, { '.claude/history.jsonl': claude('/no/api', '01:00'), '.gemini/tmp/web/logs.json': '[{"sessionId":' });
  expect(await box.ok('import history')).toMatch(/Left out: .*web\/logs.json/);
  expect(await contents(box)).toEqual(['api 01:00-01:20']);
});

test('time that any task has tracked is not counted again, and makes no empty task', async () => {
  const box = new Sandbox().at('01:10');
  await box.ok('task add Mine --bind');
  const log = claude('/no/api', '01:00', '01:20') + claude('/no/web', '01:10');
  expect(await importText(box.at('09:00'), 'history', log)).toMatchObject({ totalSeconds: 1200, knownSeconds: 2400 });
  expect(await contents(box)).toEqual(['Mine', 'api 01:00-01:10 01:30-01:40']);
});

test('a stretch that has not lapsed ends at its last message, so a repeat adds nothing', async () => {
  const box = new Sandbox();
  const log = claude('/no/api', '08:40', '08:55');
  await importText(box, 'history', log);
  await importText(box.at('09:05'), 'history', log);
  expect(await contents(box)).toEqual(['api 08:40-08:55']);
});

test('a stamp in the wrong unit is refused, not put in 1970', async () => {
  const log = jsonLines({ timestamp: instant('01:00'), project: '/no/api' });
  expect((await importText(new Sandbox(), 'history', log)).error.code).toBe('bad-import');
});

test('with no log to be found, the error says how to name one', async () => {
  expect(await new Sandbox().todo('import history')).toMatchObject({ code: 1, err: expect.stringContaining('FILE') });
});
