import { expect, test } from 'vitest';
import { abbreviateHome, expandHome } from '../../src/base/system/paths.ts';
import { Machine } from '../support/machine.ts';

test.each([
  ['~', '/home/$&'],
  ['~/notes', '/home/$&/notes'],
  ['/home/$&x/notes', '/home/$&x/notes'],
  ['~ann/notes', '~ann/notes'],
  ['a/~/b', 'a/~/b'],
])('"%s" stands for "%s"', (short, long) => {
  expect([expandHome(short, '/home/$&'), abbreviateHome(long, '/home/$&')]).toEqual([long, short]);
});

test("hooks name Homebrew's lasting link to Node, if it leads to the same one", async () => {
  const box = new Machine().write({
    'brew/Cellar/node@22/22.9.0/bin/node': '',
    'brew/Cellar/node@22/22.10.0/bin/node': '',
  });
  box.link('brew/opt/node@22', 'brew/Cellar/node@22/22.10.0');
  async function hookFrom(version) {
    Object.assign(box.installed, { node: box.file(`brew/Cellar/node@22/${version}/bin/node`) });
    await box.ok('setup claude');
    return box.settings('.claude/settings.json').hooks.Stop[0].hooks[0].command;
  }
  expect(await hookFrom('22.10.0')).toContain(`'${box.home}/brew/opt/node@22/bin/node' `);
  expect(await hookFrom('22.9.0')).toContain('/22.9.0/bin/node');
});
