import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { bestEffort } from '../../../base/system/errors.ts';

// Two things keep a block in ~/.bashrc from working, and a Mac has both.

const LOGIN_FILES = ['.bash_profile', '.bash_login', '.profile'];

function oldVersionNote(host: Host, bash: string): string | undefined {
  const { stdout } = host.childProcess().spawnSync(bash, ['--version'], {
    env: { PATH: host.env.PATH },
    encoding: 'utf8',
    timeout: 5000,
  });
  const [version, major, minor] = /(\d+)\.(\d+)/.exec(stdout ?? '') ?? [];
  if (!version || Number(major) * 100 + Number(minor) >= 404) return undefined;
  return `${bash} is version ${version} and will send no beats: only from 4.4 on can bash tell when a command begins. Use zsh, or a newer bash (brew install bash).`;
}

/** A login shell reads the first of its files that exists. Its owner's start-up order is not ours to change. */
function loginNote({ userHome }: Host): string | undefined {
  const mentions = (name: string, other: string) =>
    bestEffort(() => fs.readFileSync(path.join(userHome, name), 'utf8'))
      ?.split('\n')
      .some((line) => !/^\s*#/.test(line) && line.includes(other));
  const first = LOGIN_FILES.find((name) => fs.existsSync(path.join(userHome, name))) ?? '.bash_profile';
  if (mentions(first, '.bashrc') || (mentions(first, '.profile') && mentions('.profile', '.bashrc'))) return undefined;
  return `A login shell, as macOS terminals and tmux start, skips ~/.bashrc. Add this line to ~/${first}: [ -n "$BASH" ] && . ~/.bashrc`;
}

/** Why this bash would send no beats, and what to do about it. */
export const bashNotes = (host: Host, bash: string): string[] =>
  [oldVersionNote(host, bash), loginNote(host)].filter((note) => note !== undefined);
