import { beads } from './beads.ts';
import { csv } from './csv.ts';
import { github } from './github.ts';
import { history } from './history.ts';
import { markdown } from './markdown.ts';
import { org } from './org.ts';
import type { Reader } from './reader.ts';
import { taskwarrior } from './taskwarrior.ts';
import { timewarrior } from './timewarrior.ts';
import { todo } from './todo.ts';
import { todotxt } from './todotxt.ts';
import { watson } from './watson.ts';
import { xlsx } from './xlsx.ts';

/** The sources of `todo import`. Its help, options and completion follow from this list. */
export const READERS: readonly Reader[] = [
  todotxt,
  markdown,
  org,
  beads,
  github,
  taskwarrior,
  timewarrior,
  watson,
  csv,
  xlsx,
  todo,
  history,
];
