import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { DIST } from '../support/built.ts';
import { Project } from '../support/project.ts';

test.each([
  ['docs/guide.md', '$ todo report last-month'],
  ['docs/reference/proof.md', '$ todo handoff\n'],
])('the commands of %s print what the page shows', (file, lateCommand) => {
  const page = fs.readFileSync(path.join(DIST, '..', file), 'utf8');
  const shown = [...page.matchAll(/^```console\n(.*?)^```/gms)].map(([, block]) => block).join('');
  const box = new Project();
  for (const name of ['todo', 'todo-run']) {
    box.write(`../bin/${name}`, `#!/bin/sh\nexec "${process.execPath}" "${DIST}/${name}.cjs" "$@"\n`);
    fs.chmodSync(box.file(`../bin/${name}`), 0o755);
  }
  const printed = [...shown.matchAll(/^\$ (.*)/gm)].map(([, line]) => {
    // A comment such as "# at 09:20" or "# on 2026-07-01" moves the clock.
    const [, time, day] = /# (?:at (\S+)|on (\S+))$/.exec(line) ?? [];
    if (time || day) box.at(time ?? Date.parse(day) / 1000);
    const env = { ...box.env, TZ: 'UTC', PATH: `${box.file('../bin')}:${box.env.PATH}` };
    const { stdout } = spawnSync('sh', ['-c', `exec 2>&1; ${line}`], { cwd: box.root, env, encoding: 'utf8' });
    return `$ ${line}\n${stdout.replaceAll(box.root, '/home/kim/shop')}`;
  });
  expect(shown).toContain(lateCommand);
  expect(printed.join('')).toBe(shown);
});
