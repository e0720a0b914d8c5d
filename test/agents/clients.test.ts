import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CLIENTS, PROFILES } from '../../src/features/agents/clients/index.ts';
import { DIST } from '../support/built.ts';

const SOURCE = path.resolve(import.meta.dirname, '../../src');

test("no code outside a client's folder has its name as a value", () => {
  const naming = new RegExp(`'(${CLIENTS.join('|')})'`);
  const shared = fs
    .readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name) && !/^features\/agents\/clients\/|demo/.test(name));
  expect(shared).toContain('app/context.ts');
  expect(shared.filter((name) => naming.test(fs.readFileSync(path.join(SOURCE, name), 'utf8')))).toEqual([]);
});

test.each(CLIENTS)("the hook's bundle leaves out the profile of %s", (client) => {
  const holdsProfile = (bundle: string) =>
    fs.readFileSync(path.join(DIST, bundle), 'utf8').includes(`"${PROFILES[client].hooks.file}"`);
  expect([holdsProfile('todo-quick.cjs'), holdsProfile('todo-full.cjs')]).toEqual([false, true]);
});
