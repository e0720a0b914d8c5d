import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLIENT_NAMES, Conversation } from '../support/client.ts';
import { Project, shipping } from '../support/project.ts';

const [HUB, LOG] = ['docs/status.md', 'docs/log.md'];
const HEADINGS = '## Phase\n## Next 3 moves\n## Blockers\n## Open PRs\n';
const GERMAN = 'Stand,Nächste 3 Schritte,Hindernisse,Offene PRs';

const visible = (text) => text.split('\n').filter((line) => line && !line.startsWith('<!--'));
const entries = (box) => visible(box.read(LOG).replace(/ <!--.*/g, '')).slice(1);
const verdict = async (text) => JSON.parse((await new Project().write(HUB, text).todo('hub check --json')).out);

function git(box, ...args) {
  const env = { PATH: '/usr/bin:/bin', HOME: box.home };
  const identity = ['-c', 'user.name=Kim', '-c', 'user.email=kim@example.com'];
  return execFileSync('git', [...identity, ...args], { cwd: box.root, env, encoding: 'utf8', stdio: 'pipe' });
}

describe('hub init', () => {
  test('makes both files at the git root with no store, and prints the CI step', async () => {
    const box = new Project().write('src/a.ts', '');
    box.cwd = box.file('src');
    expect((await box.ok('hub init')).split('\n')).toEqual([
      `Made docs/status.md, docs/log.md in ${box.root}.`,
      'Keep the hub small with this CI step, after todo-tui is installed:',
      '  - run: todo hub check',
    ]);
    expect(visible(await box.ok('hub show'))).toEqual(visible(`# Status\n${HEADINGS}`));
    expect(await box.ok('hub check')).toBe('docs/status.md is within its limits.');
    expect(fs.existsSync(box.store)).toBe(false);
  });

  test('without git it uses the working directory', async () => {
    const box = new Project().write('src/a.ts', '');
    fs.rmdirSync(box.file('.git'));
    box.cwd = box.file('src');
    await box.ok('hub init');
    expect(box.read(`src/${LOG}`)).toBe('# Log\n\n');
  });

  test('overwrites nothing', async () => {
    const box = new Project().write(HUB, 'Mine');
    expect((await box.json('hub init')).made).toEqual([LOG]);
    expect((await box.refused(`hub init --headings "${GERMAN}"`))[0]).toBe('docs/status.md is already there.');
    expect(box.read(HUB)).toBe('Mine');
  });

  test('translated headings are the ones written and checked', async () => {
    const box = await shipping(`hub init --headings "${GERMAN}"`, 'handoff', 'hub check');
    expect(box.read(HUB)).toContain('## Nächste 3 Schritte\n\n1. Ship\n');
    expect((await box.write(HUB, HEADINGS).refused('hub check'))[0]).toContain('must be "Stand", "Nächste 3 Schritte"');
  });

  test.each([
    ['{"headings": ["A", "B", "C", "D"],}', 'is not valid JSON.'],
    ['null', 'must give four different, plain headings.'],
    ['{"headings": ["A", "B", "C"]}', 'must give four different, plain headings.'],
    ['{"headings": ["A", "B", "C", "C"]}', 'must give four different, plain headings.'],
  ])('a hub.json of %s is refused for what it is', async (json, cause) => {
    const box = new Project().write(HUB, HEADINGS).write('docs/hub.json', json);
    expect((await box.refused('hub check'))[0]).toBe(`${box.file('docs/hub.json')} ${cause}`);
  });

  test.each(['hub show', 'hub check'])('%s with no hub points to it', async (line) => {
    expect((await (await shipping()).refused(line))[1]).toBe('Make one with: todo hub init');
  });
});

describe('hub check', () => {
  const ofLines = (count) => HEADINGS + '\n'.repeat(count - 4);
  const ofBytes = (count) => `${HEADINGS}é${'x'.repeat(count - HEADINGS.length - 3)}\n`;

  describe.each([
    ['LF', (text) => text],
    ['CRLF and a BOM', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ])('with %s', (_, saved) => {
    test('40 lines and 3,000 bytes pass, and one more of either does not', async () => {
      const faults = async (text) => (await verdict(saved(text))).faults;
      expect([await faults(ofLines(40)), await faults(ofBytes(3000))]).toEqual([[], []]);
      expect(await faults(ofLines(41))).toEqual(['It has 41 lines; the most is 40.']);
      expect(await faults(ofBytes(3001))).toEqual(['It has 3001 bytes; the most is 3000.']);
    });
  });

  test('lists every fault and exits 1, also for a named file', async () => {
    const box = new Project().write('other.md', `## Phase\n~~old~~\n${'\n'.repeat(40)}${'x'.repeat(3000)}\n`);
    expect(await box.refused('hub check other.md')).toEqual([
      'other.md: It has 43 lines; the most is 40.',
      'other.md: It has 3058 bytes; the most is 3000.',
      'other.md: "~~" on line 2: delete what is done, do not strike it out.',
      'other.md: Its second-level headings must be "Phase", "Next 3 moves", "Blockers", "Open PRs", in that order; they are "Phase".',
    ]);
  });

  test.each([
    ['a fifth heading', `${HEADINGS}## Notes\n`, false],
    ['a fifth that is underlined', `${HEADINGS}\nNotes\n-----\n`, false],
    ['another order', '## Phase\n## Blockers\n## Next 3 moves\n## Open PRs\n', false],
    ['an empty file', '', false],
    ['other levels', `# Status\n${HEADINGS}### Old\n`, true],
    ['a heading in a code fence', `${HEADINGS}\`\`\`\n## Notes\n\`\`\`\n`, true],
  ])('%s', async (_, text, ok) => {
    expect((await verdict(text)).ok).toBe(ok);
  });

  test('a section of over 8 lines is a warning and no fault', async () => {
    expect((await verdict(HEADINGS + '- x\n'.repeat(8))).warnings).toEqual([]);
    expect(await new Project().write(HUB, HEADINGS + '- x\n'.repeat(9)).todo('hub check')).toEqual({
      code: 0,
      out: 'docs/status.md is within its limits.\n',
      err: 'docs/status.md: warning: "Open PRs" has 9 lines; more than 8 belongs in docs/plans/<topic>.md.\n',
    });
  });

  test('a damaged store is nothing to it', async () => {
    const box = await shipping('hub init');
    fs.writeFileSync(box.path('store.json'), '{');
    expect((await box.json('hub check')).ok).toBe(true);
  });
});

describe('handoff', () => {
  async function folder() {
    const box = new Project();
    await box.ok(
      'hub init',
      'task add Shop',
      'task add Login --parent 1',
      'task add Cart --parent 1',
      'task add "Another client"',
      'task add "In another repository" --parent 1',
      'task edit 1 --note "Pays late" --link https://example.com/contract',
      'task bind 3',
      'task bind 2',
      'task edit 2 --note "Tokens expire early" --link https://example.com/pr/7',
      'item add Reproduce Fix Key',
      'item add Deploy --after i3',
      'item done i1',
      'item block i3 --reason "Ops must issue it"',
      'item add Totals Tax Coupons --task 3',
    );
    return box;
  }

  test('writes the hub from the task and its folder, and prints the next move and a commit message', async () => {
    const box = await folder();
    expect(await box.ok('handoff')).toBe('Wrote docs/status.md.\nNext move: Fix\nCommit message: Hand off: Login');
    expect(visible(box.read(HUB))).toEqual([
      '# Status',
      '## Phase',
      '- Shop / Login: 1/4 done',
      '- Tokens expire early',
      '## Next 3 moves',
      '1. Fix',
      '2. Totals (Cart)',
      '3. Tax (Cart)',
      '## Blockers',
      '- Key: Ops must issue it',
      '## Open PRs',
      '- https://example.com/pr/7 (Login)',
    ]);
  });

  test.each(['~~~a~~', '~\x1b[0m~', 'a\n## Evil\n---\n```', '## Evil', '<!-- a', '-', '😀漢'])(
    'the hub passes its check however much of %j there is',
    async (piece) => {
      const text = piece.repeat(Math.floor(450 / piece.length));
      const box = new Project();
      await box.ok('hub init', 'task add Shop');
      for (let id = 2; id <= 9; id++) {
        await box.ok(
          ['task', 'add', '--parent', '1', '--bind', '--', text],
          ['task', 'edit', `--note=${`${text}\n`.repeat(20)}`, `--link=${text}`],
          ['item', 'add', '--', text, text],
          ['item', 'block', `i${id * 2 - 2}`, `--reason=Ask ${text}`],
        );
      }
      await box.ok('handoff', 'handoff');
      expect(await box.json('hub check')).toEqual({ ok: true, faults: [], warnings: [] });
    },
  );

  test('the commit message is one line of whole characters', async () => {
    const box = await shipping('hub init', ['task', 'edit', '--title', `A\nB${'😀'.repeat(70)}`]);
    expect((await box.json('handoff')).commitMessage).toBe(`Hand off: A B${'😀'.repeat(57)}`);
  });

  test('each finished task of the folder is logged once, on top, even if it is renamed or closed again', async () => {
    const box = await folder();
    await box.ok('task close 4', 'task close 2');
    expect(await box.ok('handoff')).toContain('Wrote docs/status.md and 1 line in docs/log.md.');
    await box.at('2026-06-11T09:00:00Z').ok('task reopen 2', 'task edit 2 --title Renamed', 'task close 2');
    await box.ok(
      'task bind 3',
      'item add Check --task 3 --verify evidence',
      'task close 3 --force',
      'handoff',
      'handoff',
    );
    expect(entries(box)).toEqual([
      '- 2026-06-11 Cart (closed unproven)',
      '- 2026-06-10 Login https://example.com/pr/7',
    ]);
  });

  test('old lines, line ends and a BOM stay as they are', async () => {
    const box = await shipping('hub init', 'task close');
    const [top, old] = ['\uFEFF# Log\r\n\r\nNewest first.\r\n\r\n', '* 2020-01-01  ~~odd~~ \r\nno final newline'];
    box.write(LOG, top + old).write(HUB, `\uFEFF${box.read(HUB).replaceAll('\n', '\r\n')}`);
    await box.ok('handoff');
    expect(box.read(LOG).replace(/ <!--.*-->/, '')).toBe(`${top}- 2026-06-10 Ship\r\n${old}`);
    expect(box.read(HUB)).toMatch(/^\uFEFF# Status\r\n\r\n## Phase\r\n\r\n## Next 3 moves\r\n/);
  });

  test('a hub that was edited shows the difference and needs --force', async () => {
    const box = await shipping('hub init', 'handoff', 'task close');
    const edited = box.read(HUB).replace('## Blockers\n', '## Blockers\n- Ask Kim\n');
    const { code, out, err } = await box.write(HUB, edited).todo('handoff');
    expect([code, out]).toEqual([1, '-- Ship\n-1. Ship\n-- Ask Kim\n']);
    expect(err).toContain('todo handoff --force');
    expect([box.read(HUB), entries(box)]).toEqual([edited, []]);
    await box.ok('handoff --force', 'handoff');
    expect(box.read(HUB)).not.toContain('Ask Kim');
  });

  test('it names the plans whose task is closed, and leaves them there', async () => {
    const box = await folder();
    const plans = { 'login.md': '', 'by-id.md': 'Task: 2\n', 'linked.md': '', 'cart.md': '', 'stray.md': '' };
    for (const [name, text] of Object.entries(plans)) box.write(`docs/plans/${name}`, text);
    await box.ok('task edit 2 --note "See docs/plans/linked.md"', 'task close 2');
    expect((await box.json('handoff')).finishedPlans).toEqual([
      'docs/plans/by-id.md',
      'docs/plans/linked.md',
      'docs/plans/login.md',
    ]);
    expect(fs.readdirSync(box.file('docs/plans'))).toHaveLength(5);
  });

  test('a file named docs/plans holds no plans', async () => {
    expect((await (await folder()).write('docs/plans', '').json('handoff')).finishedPlans).toEqual([]);
  });

  test('it writes nothing to git or to the store', async () => {
    const box = await folder();
    git(box, 'init');
    git(box, 'add', '.');
    git(box, 'commit', '-m', 'Start');
    await box.ok('task close 2');
    const state = () => [git(box, 'log', '--all'), fs.readFileSync(box.file('.git/index')), box.files()];
    const before = state();
    await box.ok('handoff');
    expect(state()).toEqual(before);
    expect(git(box, 'status', '--short')).toBe(' M docs/log.md\n M docs/status.md\n');
  });

  test.each(['../secret', '.env', '.git/config'])(
    'a log that links to %s is neither written nor told',
    async (name) => {
      const box = (await shipping('hub init', 'task close')).write(name, 'hunter2');
      fs.rmSync(box.file(LOG));
      fs.symlinkSync(box.file(name), box.file(LOG));
      expect((await box.refused('handoff --force'))[0]).toBe(
        `${box.file(LOG)} leads outside the project, or to a dotfile.`,
      );
      expect(box.read(name)).toBe('hunter2');
      expect(await box.ok('brief')).not.toContain('hunter2');
    },
  );
});

describe('the brief', () => {
  const hubPart = (brief) => brief.split('\n\n')[1]?.split('\n');

  test.each(CLIENT_NAMES)('gives %s the hub, five log lines and five commits once, with no store', async (client) => {
    const numbers = [6, 5, 4, 3, 2, 1];
    const box = new Project()
      .write(HUB, `${HEADINGS}\n- PR 7\n<!-- unseen -->\n`)
      .write(LOG, `# Log\n\n${numbers.map((n) => `- Entry ${n} <!-- task -->\n`).join('')}`);
    git(box, 'init');
    for (const n of numbers.toReversed()) git(box, 'commit', '--allow-empty', '-m', `Commit ${n}`);
    const agent = new Conversation(box, client);
    const brief = await agent.start({ cwd: box.root });
    expect(hubPart(brief.replace(/^[0-9a-f]{7,} /gm, ''))).toEqual([
      'docs/status.md:',
      ...visible(HEADINGS),
      '- PR 7',
      'Latest in docs/log.md:',
      ...['- Entry 6', '- Entry 5', '- Entry 4', '- Entry 3', '- Entry 2'],
      'Last commits:',
      ...['Commit 6', 'Commit 5', 'Commit 4', 'Commit 3', 'Commit 2'],
    ]);
    expect(await agent.prompt({ cwd: box.root })).toBe('');
  });

  test('has the hub even where the store cannot be read', async () => {
    const box = new Project().write(HUB, HEADINGS).write('../store/store.json', '{');
    expect(await new Conversation(box, 'claude').start({ cwd: box.root })).toContain('docs/status.md:\n## Phase');
  });

  test.each([
    ['lines', '- x\n'.repeat(500), 192],
    ['bytes', 'x'.repeat(50_000), 3000],
  ])('cuts a hub of too many %s to the cap, with a warning', async (_, filler, bytes) => {
    const lines = hubPart(await new Project().write(HUB, HEADINGS + filler).ok('brief'));
    expect(lines.at(-1)).toBe(
      'Warning: docs/status.md is over its cap of 40 lines and 3000 bytes, and was cut here. Shorten it: todo hub check',
    );
    expect(Buffer.byteLength(lines.slice(1, -1).join('\n'))).toBe(bytes);
  });

  test('leaves out a docs/status.md that is no hub', async () => {
    expect(hubPart(await new Project().write(HUB, '# Status codes\n## 404\n').ok('brief'))).toBe(undefined);
  });
});
