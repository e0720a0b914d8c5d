import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphemes, textWidth, wrap } from '../../components/ui/text-width.ts';
import { parseDuration } from '../../src/base/dates/duration.ts';
import { parseDay, parseWhen } from '../../src/base/dates/when.ts';
import { Refusal } from '../../src/base/errors/refusal.ts';
import { safeText } from '../../src/base/text/text.ts';
import { withSessionFlag } from '../../src/features/agents/clients/gemini/session-flag.ts';
import { withFinished } from '../../src/features/agents/hub/log.ts';
import { checkPage, HEADINGS, isUnedited } from '../../src/features/agents/hub/page.ts';
import { instantOf, momentOf } from '../../src/features/import/sheet/dates.ts';
import { parseCredit } from '../../src/format/answer.ts';
import { parseCommand } from '../../src/format/command.ts';
import { parseId } from '../../src/format/id.ts';
import { creditedParts } from '../../src/model/clock/credit.ts';
import { splitPath } from '../../src/model/tasks/path.ts';
import { PAYLOADS } from '../support/client.ts';
import { FORMAT_1, openFormat1 } from '../support/format-1.ts';
import { sample } from '../support/importing.ts';
import { between, instant, inZone } from '../support/instants.ts';
import { Machine } from '../support/machine.ts';
import { runs } from '../support/sampling.ts';
import { Sandbox } from '../support/sandbox.ts';

// Noise alone is refused at its first character, so most inputs are good ones with a few things done to them.

const AWKWARD = [
  ...' \t\n\r\0"\'\\/:;,.-+#=<>|&$[]{}09\ufeff\u202e\u0301\x1b\x9d\ud83d日',
  ...['', '👩‍💻', '__proto__', 'constructor', 'null', '1e999', '9'.repeat(20), '<!--', '-->', '//', '/*', '```'],
];
const scrap = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary', maxLength: 4 }));
const place = fc.noBias(fc.nat(999_999));

const garbled = (...samples) =>
  fc
    .tuple(fc.constantFrom(...samples), fc.array(fc.tuple(place, fc.nat(4), scrap), { maxLength: 3 }))
    .map(([sample, edits]) =>
      edits.reduce((text, [where, length, insert]) => {
        const at = where % (text.length + 1);
        return text.slice(0, at) + insert + text.slice(at + length);
      }, sample),
    );

const pathsIn = (value) =>
  Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((rest) => [key, ...rest]),
  ]);

/** Sound JSON in which one value is missing or of another shape. */
function misshapen(text) {
  const odd = fc.oneof(scrap, fc.constantFrom(undefined, null, true, 0, -1, 0.5, 1e15, 1e300, [], {}, [null], [[]]));
  const paths = pathsIn(JSON.parse(text));
  return fc.tuple(place, odd).map(([where, value]) => {
    const [json, keys] = [JSON.parse(text), paths[where % paths.length]];
    keys.slice(0, -1).reduce((at, key) => at[key], json)[keys.at(-1)] = value;
    return JSON.stringify(json);
  });
}

const spoiled = (...samples) => fc.oneof(garbled(...samples), ...samples.map(misshapen));

const NOW = instant('15:00');
const isWhole = (number) => Number.isSafeInteger(number) && number >= 0;
const isRange = ({ start, end }) => isWhole(start) && isWhole(end) && start < end;
const TIMES = ['9:30', '2pm', 'mon 9am', '45m ago', '2026-03-29 02:30', '2026-10-25T02:30+02:00', '9999-12-31 24:00'];
const PAGE = '# Status\n## Phase\nOne\n\nNext 3 moves\n---\n```\n## x\n```\n- a <!-- b -->\n<!-- todo handoff 1a -->\n';
const DONE = { id: 1, title: 'One', created: NOW, closedAt: NOW };

/** Samples, and what must be true of any value that comes out. */
const PARSERS = {
  durations: [['1h 30m', '1,5h', '1:30:15', '90 MIN'], (text) => isWhole(parseDuration(text))],
  times: [TIMES, (text) => isWhole(parseWhen(text, NOW))],
  days: [['2026-06-10', 'yesterday', '1970/1/2'], (text) => parseDay(text, NOW).end > parseDay(text, NOW).start],
  credits: [
    ['all', '45m', 'last:45m', 'until:12:30'],
    (text) => creditedParts([between('09:00', '13:00')], parseCredit(text, NOW)).every(isRange),
  ],
  ids: [['i12', '#3', '7'], (text) => isWhole(parseId('item', text))],
  paths: [['acme / api › CI/CD'], (text) => splitPath(text).every((title) => title.trim())],
  commands: [[`sh -c 'a && b' "c\\"" $'\\x41\\u{1}'`], (text) => Array.isArray(parseCommand(text))],
  'sheet dates': [
    [...TIMES, '10/06/26 9:30 UTC', '3 June 2026 14:00', 'Jun 3, 2026 2pm', '2026.6.3 9:00'],
    (text) => isWhole(instantOf({ date: '2026-06-10', ...JSON.parse(JSON.stringify(momentOf(text, 'dmy'))) })),
  ],
  'shell lines that get a session flag': [
    [`cd a && todo task add "x; todo beat" | (todo-run --item i1 -- a) # todo b\ncat <<E\ntodo beat\nE`],
    (text) => withSessionFlag(text, 's1').replaceAll(' --session s1', '') === text,
  ],
  'hub pages': [[PAGE], (text) => checkPage(text, HEADINGS).faults.length > 0 && !isUnedited(text)],
  'hub logs': [
    ['# Log\r\n\r\n- 2026-06-09 Old <!-- task 2-a -->\r\n', ''],
    (text) => withFinished(withFinished(text, [DONE]).text, [DONE]).added.length === 0,
  ],
  'escape sequences': [['a\x1b]8;;x\x07b\x1b[31mc\x9b0m\x9dx\x9c'], (text) => !/\p{Cc}/u.test(safeText(text))],
};

test.each(Object.keys(PARSERS))('garbled %s give a sound value or a refusal', (name) => {
  inZone('Europe/Berlin');
  const [samples, isSound] = PARSERS[name];
  const check = (text) => {
    try {
      expect(isSound(text)).toBe(true);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  };
  fc.assert(fc.property(fc.oneof(garbled(...samples), garbled(...samples), fc.string()), check), runs(1000));
});

test('long text is split into the characters that a reader sees, and wraps inside its width', () => {
  const piece = fc.constantFrom('a', ' ', '日', '👩‍💻', '👍🏽', '🇩', '\u0301', '\u200d', `e${'\u0301'.repeat(300)}`);
  const check = (pieces) => {
    const text = pieces.join('');
    expect(graphemes(text)).toEqual(Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment));
    expect(wrap(text, 20).filter((line) => textWidth(line) > 20)).toEqual([]);
  };
  fc.assert(fc.property(fc.array(piece, { minLength: 200, maxLength: 400 }), check), runs(20));
});

/** `todo` reports whatever is no refusal as an unexpected failure. Returns whether it succeeded. */
async function survives(box, line, stdin = '') {
  const { code, err } = await box.todo(line, {}, stdin);
  expect(err, `todo ${line}`).not.toContain('Unexpected failure');
  return code === 0;
}

function forAll(inputs, count, makeBox, check) {
  const inBox = async (input) => {
    const box = makeBox();
    await check(box, input);
    box.remove();
  };
  return fc.assert(fc.asyncProperty(inputs, inBox), runs(count));
}

const fixture = (...names) => fs.readFileSync(path.join(FORMAT_1, ...names), 'utf8');
const shortExport = () => {
  const exported = JSON.parse(fixture('export.json'));
  return JSON.stringify({ ...exported, tasks: exported.tasks.filter(({ items }) => items.length < 10) });
};

const list = (name) => fs.readFileSync(sample(`lists/${name}`), 'utf8');
const IMPORTS = {
  csv: garbled(
    ...['jira.csv', 'todoist.csv'].map(list),
    'Week of,Task,Mon,Tue,Wed\n2026-06-01,a,1,,2.5\n',
    'Hours\ntask,start,end,duration\n"a / b",2026-06-01 09:00,10:00,1h\nc,13/05/26 9am,,1:30\n',
  ),
  timewarrior: spoiled('[{"start":"20260601T080000Z","end":"20260601T090000Z","tags":["a","b"],"annotation":"c"}]'),
  taskwarrior: spoiled(
    '[{"uuid":"u","description":"a","status":"completed","entry":"20260601T080000Z","end":"20260602T080000Z","project":"b.c","tags":["bug"],"annotations":[{"description":"d"}]}]',
  ),
  history: spoiled(
    '{"display":"a","timestamp":1780000000000,"project":"/home/ada/shop","sessionId":"s"}',
    '{"session_id":"s","ts":1780000000,"text":"a"}',
    '[{"sessionId":"s","messageId":0,"type":"user","message":"a","timestamp":"2026-06-01T08:00:00Z"}]',
  ),
  todo: spoiled(shortExport()),
  ...Object.fromEntries(
    Object.entries({ markdown: 'TODO.md', todotxt: 'todo.txt', org: 'work.org' }).map(([source, name]) => [
      source,
      garbled(list(name)),
    ]),
  ),
  beads: fc.oneof(garbled(list('issues.jsonl')), misshapen(list('issues.jsonl').split('\n')[1])),
  github: spoiled(list('gh.json')),
  watson: spoiled('[[1780304400,1780308000,"a","0a1b2c3d",["b"],1780308000]]'),
};

test.each(Object.keys(IMPORTS))('a spoiled %s file is imported readably, or refused with nothing written', (source) =>
  forAll(
    IMPORTS[source],
    60,
    () => new Sandbox(),
    async (box, text) => {
      if (await survives(box, `import ${source} -`, text)) await box.ok('export', 'task ls --all --json');
      else expect(box.files()).toEqual({});
    },
  ),
);

test.each(['claude', 'codex', 'gemini'])('a spoiled payload from %s ends in exit 0 and a readable store', (client) => {
  const directory = path.join(PAYLOADS, client);
  const samples = fs.readdirSync(directory).map((name) => fs.readFileSync(path.join(directory, name), 'utf8'));
  return forAll(
    spoiled(...samples),
    60,
    () => new Sandbox(),
    async (box, payload) => {
      expect(await box.todo(`hook ${client}`, {}, payload)).toMatchObject({ code: 0, err: '' });
      expect(box.files()['hook-errors.log'] ?? '').not.toMatch(/"message":"\w*Error/);
      await box.ok('session ls --all');
    },
  );
});

const { archive } = JSON.parse(fixture('store', 'store.json'));

test.each([
  ['head', 'store.json'],
  ['archive', archive.file],
])('a spoiled %s is read or refused', (_, file) =>
  forAll(spoiled(fixture('store', file)), 40, openFormat1, async (box, text) => {
    fs.writeFileSync(box.path(file), text);
    for (const line of ['export', 'task ls --all', 'report week', '--session old task current', 'beat', 'task bind 5'])
      await survives(box, line);
  }),
);

const CLAUDE =
  '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"a"}]}]},"permissions":{"allow":["b"]},"statusLine":{"type":"command","command":"c"},"sandbox":{"enabled":true}}';
const CODEX = [
  'model = "a" # b\n[sandbox_workspace_write]\nwritable_roots = [\n  "/c",\n]\n',
  '[sandbox_workspace_write] # todo-tui\nwritable_roots = ["/a\\\\b"] # todo-tui\n',
  "# writable_roots = [\"\\x\"] # todo-tui\nnote = '''\n\"a\\q\", # todo-tui\n'''\n",
];

test.each([
  ['claude', '.claude/settings.json', fc.oneof(spoiled(CLAUDE), fc.constant(`{"a":${'['.repeat(50_000)}`))],
  ['gemini', '.gemini/settings.json', garbled('{\n  // a\n  "hooks": {"AfterAgent": []}, /* b */ "tools": {}\n}\n')],
  ['codex', '.codex/config.toml', garbled(...CODEX)],
])('setup %s edits a spoiled %s so that it can be set up again, or refuses it untouched', (client, file, texts) =>
  forAll(
    texts,
    50,
    () => new Machine().withTodoOnPath(),
    async (box, text) => {
      const before = box.write({ [file]: text }).tree();
      if (await survives(box, `setup ${client}`)) await box.ok(`setup ${client}`, `setup ${client} --remove`);
      else expect(box.tree()).toEqual(before);
    },
  ),
);
