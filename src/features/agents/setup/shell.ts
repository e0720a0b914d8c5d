import fs from 'node:fs';
import path from 'node:path';
import { AGENT_VARIABLES, type Host, xdgDirectory } from '../../../app/context.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { addBlock, type Block, removeBlock } from '../config-files/block.ts';
import type { Plan } from '../config-files/plan.ts';
import { commandFor, type Install } from '../profile/command.ts';
import { bashNotes } from './bash.ts';

const SHELLS = ['bash', 'zsh', 'fish'] as const;
type Shell = (typeof SHELLS)[number];

const startFile = (host: Host, shell: Shell): string =>
  ({
    bash: path.join(host.userHome, '.bashrc'),
    zsh: path.resolve(host.cwd, host.env.ZDOTDIR || host.userHome, '.zshrc'),
    fish: path.join(xdgDirectory(host, 'XDG_CONFIG_HOME', '.config'), 'fish/config.fish'),
  })[shell];

function script(shell: Shell, install: Install): string {
  // An agent's commands say nothing about the person.
  const inAgent = AGENT_VARIABLES.map((name) => `\${${name}-}`).join('');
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

export function planShell(plan: Plan, host: Host, install: Install): void {
  const own = path.basename(host.env.SHELL ?? '');
  const shells = SHELLS.filter((shell) => shell === own || fs.existsSync(startFile(host, shell)));
  if (shells.length === 0)
    throw new Refusal(
      'no-shell',
      'SHELL is not bash, zsh or fish, and none of them has a start-up file.',
      'Name the one to set up, as in: SHELL=bash todo setup shell',
    );
  for (const shell of shells) addBlock(plan, startFile(host, shell), block(script(shell, install)));
  if (own === 'bash') plan.notes.push(...bashNotes(host, host.env.SHELL as string));
}

export function planShellRemoval(plan: Plan, host: Host): void {
  for (const shell of SHELLS) removeBlock(plan, startFile(host, shell), block(''));
}
