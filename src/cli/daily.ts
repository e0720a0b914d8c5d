import { beatGroup } from './beat.ts';
import type { Group } from './command.ts';
import { itemGroup } from './item.ts';
import { taskGroup } from './task.ts';

/** The commands that agents and hooks run all day. They ship in a small bundle of their own. */
export const DAILY_GROUPS: Record<string, Group> = { task: taskGroup, item: itemGroup, beat: beatGroup };

/** The command that a line names, past the options that may come before it. */
export function commandIn(args: readonly string[]): string | undefined {
  return args.find((arg, index) => !arg.startsWith('-') && args[index - 1] !== '--session');
}
