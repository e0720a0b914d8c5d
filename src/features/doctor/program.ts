import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../app/context.ts';
import { type Finding, fault, note, ok } from '../../app/finding.ts';
import { resolveLinks } from '../../base/system/paths.ts';
import { programOf } from '../agents/profile/program.ts';

export interface Program {
  readonly kind: 'ours' | 'other-copy' | 'shim' | 'foreign' | 'missing';
  readonly file?: string;
}

const MAX_WRAPPER_BYTES = 8192;

/** Identifies the `todo` on PATH without running it: another program of that name may add our arguments as a to-do. */
export function todoOnPath(host: Host): Program {
  const { programs } = host;
  const file = programOf(host, 'todo', fs.constants.R_OK | fs.constants.X_OK);
  if (!file) return { kind: 'missing' };
  const real = resolveLinks(file);
  if (path.basename(real) === 'todo.cjs' && fs.existsSync(path.join(path.dirname(real), 'todo-full.cjs')))
    return { kind: path.dirname(real) === resolveLinks(programs) ? 'ours' : 'other-copy', file };
  // pnpm and Yarn install a small script in place of a link.
  if (fs.statSync(real).size <= MAX_WRAPPER_BYTES && fs.readFileSync(real, 'utf8').includes('/todo.cjs'))
    return { kind: 'ours', file };
  return { kind: /\/(shims|\.volta\/bin)\/todo$/.test(file) ? 'shim' : 'foreign', file };
}

/** Agents call `todo` by name, so once a client is set up it has to be ours. */
export function checkProgram({ programs }: Host, { kind, file }: Program, isNeeded: boolean): Finding {
  const remedy = `Link ${path.join(programs, 'todo.cjs')} as todo in a directory that comes first on PATH.`;
  const trouble = isNeeded ? fault : note;
  return {
    ours: ok('PATH', `todo is ${file}.`),
    'other-copy': note('PATH', `todo is ${file}, another installation of todo-tui.`, remedy),
    shim: note('PATH', `todo is ${file}, a version manager's shim.`, 'See that it is ours with: todo --help'),
    foreign: trouble('PATH', `todo is ${file}, which is another program.`, remedy),
    missing: trouble('PATH', 'There is no todo on PATH, so an agent cannot run it.', remedy),
  }[kind];
}
