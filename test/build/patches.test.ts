import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { patchDependencies } from '../../build/patches.mjs';
import { Machine } from '../support/machine.ts';

async function bundleWith(...patches) {
  const { home } = new Machine().write({ 'node_modules/colours/index.js': 'console.log("red", "green", "green");' });
  const { outputFiles } = await build({
    stdin: { contents: "import 'colours';", resolveDir: home },
    absWorkingDir: home,
    bundle: true,
    write: false,
    logLevel: 'silent',
    plugins: [patchDependencies(patches)],
  });
  return outputFiles[0].text;
}

const file = 'colours/index.js';

test('every patch of a file is applied, and its replacement is taken as it is', async () => {
  const patches = [
    { file, find: 'red', replace: '$&' },
    { file, find: 'log', replace: 'warn' },
  ];
  expect(await bundleWith(...patches)).toContain('console.warn("$&", "green", "green")');
});

test.each([
  [{ file, find: 'blue' }, 'its text occurs 0 times'],
  [{ file, find: 'green' }, 'its text occurs 2 times'],
  [{ file: 'colours/moved.js', find: 'red' }, 'that file is not in the bundle'],
])('a patch that no longer matches fails the build: %j', async (patch, reason) => {
  await expect(bundleWith({ ...patch, replace: '' })).rejects.toThrow(`${patch.file} no longer applies: ${reason}`);
});
