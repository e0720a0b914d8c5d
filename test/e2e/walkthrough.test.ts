import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { DIST } from '../support/built.ts';
import { Project } from '../support/project.ts';

test('the commands of docs/reference/proof.md print what the page shows', () => {
  const page = fs.readFileSync(path.join(DIST, '../docs/reference/proof.md'), 'utf8');
  const shown = [...page.matchAll(/^```console\n(.*?)^```/gms)].map(([, block]) => block).join('');
  const box = new Project();
  for (const name of ['todo', 'todo-run']) {
    box.write(`../bin/${name}`, `#!/bin/sh\nexec "${process.execPath}" "${DIST}/${name}.cjs" "$@"\n`);
    fs.chmodSync(box.file(`../bin/${name}`), 0o755);
  }
  const env = { ...box.env, TZ: 'UTC', PATH: `${box.file('../bin')}:${box.env.PATH}` };
  const printed = [...shown.matchAll(/^\$ (.*)/gm)].map(([, line]) => {
    const { stdout } = spawnSync('sh', ['-c', `exec 2>&1; ${line}`], { cwd: box.root, env, encoding: 'utf8' });
    return `$ ${line}\n${stdout.replaceAll(box.root, '/home/kim/shop')}`;
  });
  expect(shown).toContain('$ todo handoff\n');
  expect(printed.join('')).toBe(shown);
});
