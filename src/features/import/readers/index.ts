import { csv } from './csv.ts';
import { history } from './history.ts';
import type { Reader } from './reader.ts';
import { taskwarrior } from './taskwarrior.ts';
import { timewarrior } from './timewarrior.ts';
import { todo } from './todo.ts';

/** The sources of `todo import`. Its help, options and completion follow from this list. */
export const READERS: readonly Reader[] = [timewarrior, taskwarrior, csv, todo, history];
