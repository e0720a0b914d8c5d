import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Machine } from '../../support/machine.ts';

test('the shell in SHELL and each one with a start-up file get the block, and lose it again', async () => {
  const box = new Machine().write({ 'z/.zshrc': 'alias a=b' });
  Object.assign(box.env, { SHELL: '/bin/fish', ZDOTDIR: `${box.home}/z`, XDG_CONFIG_HOME: `${box.home}/x` });
  const before = box.tree();
  await box.ok('setup shell');
  expect(Object.keys(box.tree())).toEqual(['x/fish/config.fish', 'z/.zshrc']);
  expect(await box.ok('setup shell')).toContain('Already set up');
  await box.ok('setup shell --remove');
  expect(box.tree()).toEqual(before);
});

test('with no shell to set up, it says how to name one', async () => {
  expect(await new Machine().todo('setup shell')).toMatchObject({
    code: 1,
    err: expect.stringContaining('SHELL=bash'),
  });
});

/** How each shell is made to see a typed command. Fish raises the event only at a terminal. */
const TYPING = {
  bash: { args: ['-i'], input: 'false\necho "status $?"\n' },
  zsh: { args: ['-d', '-i'], input: 'false\necho "status $?"\n' },
  fish: { args: ['-c', 'emit fish_preexec; false; echo "status $status"'], input: '' },
};

for (const [shell, { args, input }] of Object.entries(TYPING)) {
  const program = process.env.PATH.split(':')
    .map((directory) => path.join(directory, shell))
    .find(fs.existsSync);

  test.skipIf(!program)(`a command typed in ${shell} is a silent beat, unless it is an agent's`, async () => {
    const box = new Machine().link("it's here/node", process.execPath);
    Object.assign(box.installed, { node: `${box.home}/it's here/node` });
    Object.assign(box.env, { SHELL: program, PATH: '/usr/bin:/bin', TODO_SESSION: 'other' });
    await box.ok('setup shell', '--session local task add One --bind');
    // The beat inherits a fourth pipe, so the run ends only when the beat has.
    const type = (env = {}) =>
      spawnSync(program, args, {
        env: { ...box.env, ...env },
        input,
        encoding: 'utf8',
        detached: true,
        stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
      }).stdout;
    const lastBeat = async () => (await box.json('task show 1')).clock.lastBeat.slice(11, 16);
    box.at('09:05');
    expect([type(), await lastBeat()]).toEqual(['status 1\n', '09:05']);
    box.at('09:10');
    expect([type({ CODEX_THREAD_ID: 'a' }), await lastBeat()]).toEqual(['status 1\n', '09:05']);
  });
}

async function notesForBash(version, files = {}) {
  const box = new Machine().write({
    ...files,
    'bin/bash': `#!/bin/sh\necho "GNU bash, version ${version}(1)-release"`,
  });
  fs.chmodSync(box.file('bin/bash'), 0o755);
  box.env.SHELL = box.file('bin/bash');
  return (await box.json('setup shell')).notes.join('\n');
}

test.each([
  ['3.2.57', true],
  ['4.3.48', true],
  ['4.4.0', false],
  ['5.2.15', false],
])('bash %s is said to be too old for beats: %s', async (version, isOld) => {
  expect((await notesForBash(version)).includes('will send no beats')).toBe(isOld);
});

test.each([
  [{}, '.bash_profile'],
  [{ '.profile': '# . ~/.bashrc' }, '.profile'],
  [{ '.bash_profile': 'export A=1', '.profile': '. ~/.bashrc' }, '.bash_profile'],
  [{ '.bash_profile': '. ~/.profile', '.profile': '. ~/.bashrc' }, undefined],
  [{ '.bash_login': 'source "$HOME/.bashrc"' }, undefined],
])('with %j, the login file that must read ~/.bashrc is %s', async (files, name) => {
  expect(/Add this line to ~\/(\S+):/.exec(await notesForBash('5.2.15', files))?.[1]).toBe(name);
});
