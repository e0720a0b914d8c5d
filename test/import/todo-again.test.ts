import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { contents, forgetRecords, importText } from '../support/importing.ts';
import { instant } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

// What importing a later export of the same store does.

const moved = async (from, to) => importText(to, 'todo', await from.ok('export'));

test.each([[[]], [['task add Own']]])(
  'a clock that was exported running ends where it was paused (%j)',
  async (lines) => {
    const [from, to] = [new Sandbox(), new Sandbox().at('12:00')];
    await to.ok(...lines);
    await from.ok('task add A --bind', '09:05');
    await moved(from, to);
    await from.ok('09:06', 'task pause');
    await moved(from, to);
    expect(await to.minutes()).toEqual({ A: 6 });
  },
);

test.each([[[]], [['task add Own']]])(
  'corrections survive a round trip through another store, and its own arrive (%j)',
  async (lines) => {
    const [a, b] = [new Sandbox(), new Sandbox()];
    await b.ok(...lines);
    await a.ok('task add A', 'time add 1 --from 1:00 --to 2:00', 'time add 1 --from 3:00 --to 4:00', 'task add Gone');
    await moved(a, b);
    await a.ok('09:10', 'task edit 1 --title Renamed', 'time edit p1 --to 1:30', 'time rm p2', 'task rm 2');
    await b.ok(
      '09:10',
      `time add ${lines.length + 1} --from 5:00 --to 6:00`,
      `item add Step --task ${lines.length + 1}`,
    );
    await moved(b, a.at('09:20'));
    const own = async (box) => (await contents(box)).filter((each) => !/Own|Gone/.test(each));
    expect(await contents(a)).not.toContain('Gone');
    expect(await own(a)).toEqual(['Renamed 01:00-01:30 05:00-06:00']);
    await a.ok('item done i1', 'task close 1');
    await moved(a, b.at('09:30'));
    expect(await own(b)).toEqual(await own(a));
    expect(await b.json(`task show ${lines.length + 1}`)).toMatchObject({
      state: 'closed',
      items: [{ status: 'done' }],
    });
  },
);

test.each([false, true])(
  "a message counts once whatever becomes of its directory, and a client's commands never (records lost: %s)",
  async (isOld) => {
    const box = new Sandbox();
    const file = (name, ...rows) => {
      fs.mkdirSync(path.dirname(path.join(box.home, name)), { recursive: true });
      fs.writeFileSync(path.join(box.home, name), rows.map((row) => JSON.stringify(row)).join('\n'));
    };
    const api = path.join(box.home, 'api');
    const typed = (display, time) => ({ display, timestamp: 1000 * instant(time), project: `${api}/src` });
    file('api/.git/HEAD');
    file('api/src/main.ts');
    file('.claude/history.jsonl', typed('/tmp is full', '01:00'), typed('/usage', '02:00'), typed('/exit ', '02:30'));
    file('.codex/history.jsonl', { session_id: 'a', ts: instant('03:00'), text: 'hi' });
    file('.codex/sessions/rollout-2026-06-10T03-00-00-a.jsonl', { cwd: api });
    await box.ok('import history');
    if (isOld) forgetRecords(box);
    for (const change of [
      () => fs.renameSync(path.join(box.home, '.codex/sessions'), path.join(box.home, '.codex/archived_sessions')),
      () => fs.rmSync(`${api}/src`, { recursive: true }),
      () => [api, path.join(box.home, '.codex/archived_sessions')].map((each) => fs.rmSync(each, { recursive: true })),
    ]) {
      change();
      await box.ok('import history');
      expect(await contents(box)).toEqual(['api 01:00-01:20 03:00-03:20']);
    }
  },
);
