import fc from 'fast-check';
import { findNodeAtLocation, parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { parseJson, withEntry, withoutEntry } from '../../../src/features/agents/config-files/json-text.ts';
import { Machine } from '../../support/machine.ts';

test.each([
  '',
  '\n',
  '// only a comment\n',
  '{}',
  '{ }\n',
  '{\n}\n',
  '{"a":1}',
  '{"hooks":{},"permissions":{"allow":[]},"sandbox":{ }}',
  '{\n  "hooks": {\n    "Stop": [\n    ]\n  }\n}\n',
  '{\n  "permissions": { "allow": ["Bash(todo report *)", "Read"] }\n}\n',
  '\uFEFF{\r\n\t"a": 1, // one\r\n\t"hooks": { /* none */ } // two\r\n\t// three\r\n}\r\n',
  '{ "a": 1 // why\n}',
])('the settings %j come back byte for byte', async (text) => {
  const box = new Machine().write({ '.claude/settings.json': text });
  const before = box.tree();
  await box.ok('setup claude', 'setup claude');
  const edited = box.read('.claude/settings.json');
  const { hooks, permissions } = parseJsonc(edited.replace('\uFEFF', ''));
  expect([hooks.Stop.length, permissions.allow.filter((rule) => rule.includes('report')).length]).toEqual([1, 1]);
  expect(/(^|[^\r])\n/.test(edited) && /\r\n/.test(edited)).toBe(false);
  await box.ok('setup claude --remove');
  expect(box.tree()).toEqual(before);
});

test('an entry follows the indent, and a comment stays beside its line', () => {
  const text = '{\n\t"a": 1 // one\n}\n';
  expect(withEntry(text, parseJson('', text), [2], 'b')).toBe('{\n\t"a": 1, // one\n\t"b": [\n\t\t2\n\t]\n}\n');
});

const filler = fc.constantFrom('', ' ', '\n', '\n  ', '\r\n\t', ' // c, ]\n', '/* , */', '/* http://x */ ');
const lists = fc
  .tuple(fc.array(fc.tuple(filler, filler), { maxLength: 3 }), filler)
  .map(([slots, end]) => `{"list": [${slots.map(([lead, tail], index) => lead + index + tail).join()}${end}]}`);
const nodeAt = (text: string, ...at: number[]) => findNodeAtLocation(parseJson('', text), ['list', ...at]);

test('whatever the layout, taking an added entry out gives the same text', () => {
  fc.assert(
    fc.property(lists, (text) => {
      const { list } = parseJsonc(text);
      const added = withEntry(text, nodeAt(text), { ours: true });
      expect(parseJsonc(added).list).toEqual([...list, { ours: true }]);
      expect(withoutEntry(added, nodeAt(added, list.length))).toBe(text);
    }),
    { numRuns: 1000 },
  );
});

test('whatever the layout, any entry can be taken out, and no comment goes with it', () => {
  const comments = (text: string) => text.match(/\/\/ c|\/\*/g);
  fc.assert(
    fc.property(lists, (text) => {
      const { list } = parseJsonc(text);
      for (const index of list) {
        const rest = withoutEntry(text, nodeAt(text, index));
        expect(nodeAt(rest).children.map(({ value }) => value)).toEqual(list.toSpliced(index, 1));
        expect(comments(rest)).toEqual(comments(text));
      }
    }),
    { numRuns: 1000 },
  );
});

const CONFIG = '.codex/config.toml';
const rootsIn = (box: Machine) =>
  parseToml(box.read(CONFIG).replace('\uFEFF', '')).sandbox_workspace_write.writable_roots;

test.each([
  '',
  'model = "m"',
  '\uFEFFmodel = "m"\r\n[other]\r\nwritable_roots = []\r\n',
  '[sandbox_workspace_write] # mine\nexclude_slash_tmp = true\n[next]\n',
  '[sandbox_workspace_write]',
  '[sandbox_workspace_write]\nwritable_roots = []\n',
  '[sandbox_workspace_write]\n# writable_roots = ["/no"]\nwritable_roots = ["/a"] # mine\n',
  '[sandbox_workspace_write]\r\nwritable_roots = [\r\n    "/a",\r\n]\r\n',
  'sandbox_workspace_write.network_access = true\n',
  'sandbox_workspace_write = { writable_roots = ["/a"] }\n',
  'text = """\n[sandbox_workspace_write]\n"""\n',
])('config.toml %j gains the store and comes back byte for byte', async (text) => {
  const box = new Machine().write({ [CONFIG]: text });
  await box.ok('setup codex', 'setup codex');
  expect(rootsIn(box)).toEqual(text.includes('"/a"') ? [box.store, '/a'] : [box.store]);
  await box.ok('setup codex --remove');
  expect(box.read(CONFIG)).toBe(text);
});

test('what was added to our table and our list since is kept', async () => {
  const box = new Machine();
  await box.ok('setup codex');
  box.write({ [CONFIG]: `${box.read(CONFIG).replace('"]', '", "/mine"]')}network_access = true\n` });
  await box.ok('setup codex --remove');
  expect(parseToml(box.read(CONFIG))).toEqual({
    sandbox_workspace_write: { writable_roots: ['/mine'], network_access: true },
  });
});

test('a table that cannot be edited safely is left alone, with what to add', async () => {
  const text = 'sandbox_workspace_write = { network_access = true }\n';
  const box = new Machine().write({ [CONFIG]: text });
  expect(await box.ok('setup codex')).toContain(`Add "${box.store}" to sandbox_workspace_write.writable_roots`);
  expect(box.read(CONFIG)).toBe(text);
});
