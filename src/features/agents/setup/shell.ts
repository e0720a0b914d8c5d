import fs from 'node:fs';
import path from 'node:path';
import { type Host, xdgDirectory } from '../../../app/context.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { addBlock, type Block, removeBlock } from '../config-files/block.ts';
import type { Plan } from '../config-files/plan.ts';
import { commandFor, type Install } from '../profile/command.ts';

const SHELLS = ['bash', 'zsh', 'fish'] as const;
type Shell = (typeof SHELLS)[number];

const startFile = (host: Host, shell: Shell): string =>
  ({
    bash: path.join(host.userHome, '.bashrc'),
    zsh: path.resolve(host.cwd, host.env.ZDOTDIR || host.userHome, '.zshrc'),
    fish: path.join(xdgDirectory(host, 'XDG_CONFIG_HOME', '.config'), 'fish/config.fish'),
  })[shell];

/** Every agent's shell has at least one of these. */
function agentVariables({ clients }: Host): string[] {
  const all = Object.values(clients);
  return [...new Set([...all.map(({ sessionVar }) => sessionVar), ...all.flatMap(({ markerVar }) => markerVar ?? [])])];
}

function script(host: Host, shell: Shell, install: Install): string {
  // An agent's commands do not show that the person is there.
  const inAgent = agentVariables(host)
    .map((name) => `\${${name}-}`)
    .join('');
  // The subshell keeps the job out of the person's job list and leaves their $! alone.
  const beat = `[ -n "${inAgent}" ] || ( { ${commandFor('beat --shell --session local', install)}; } </dev/null >/dev/null 2>&1 & )`;
  return {
    bash: `__todo_beat() { ${beat}; }\n[[ \${PS0-} == *__todo_beat* ]] || PS0='$(__todo_beat)'\${PS0-}`,
    zsh: `__todo_beat() { ${beat}; }\nautoload -Uz add-zsh-hook && add-zsh-hook preexec __todo_beat`,
    fish: `function __todo_beat --on-event fish_preexec\n    /bin/sh -c '${beat.replace(/['\\]/g, '\\$&')}'\nend`,
  }[shell];
}

const block = (body: string): Block => ({
  name: 'beat',
  version: 2,
  topic: 'a beat for each command',
  comment: 'shell',
  body,
});

// Two things can stop our block in ~/.bashrc from working: an old bash, and a login shell. macOS has both.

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

/**
 * A login shell reads only the first of these files that exists. We give advice, and leave the person's start-up order
 * alone.
 */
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
const bashNotes = (host: Host, bash: string): string[] =>
  [oldVersionNote(host, bash), loginNote(host)].filter((note) => note !== undefined);

export function planShell(plan: Plan, host: Host, install: Install): void {
  const own = path.basename(host.env.SHELL ?? '');
  const shells = SHELLS.filter((shell) => shell === own || fs.existsSync(startFile(host, shell)));
  if (shells.length === 0)
    throw new Refusal(
      'no-shell',
      'SHELL is not bash, zsh or fish, and none of them has a start-up file.',
      'Name the one to set up, as in: SHELL=bash todo setup shell',
    );
  for (const shell of shells) addBlock(plan, startFile(host, shell), block(script(host, shell, install)));
  if (own === 'bash') plan.notes.push(...bashNotes(host, host.env.SHELL as string));
}

export function planShellRemoval(plan: Plan, host: Host): void {
  for (const shell of SHELLS) removeBlock(plan, startFile(host, shell), block(''));
}
