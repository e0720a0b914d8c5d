import { beatGroup } from './beat.ts';
import type { Group } from './command.ts';
import { configGroup } from './config.ts';
import { gapGroup } from './gap.ts';
import { itemGroup } from './item.ts';
import { restoreGroup } from './restore.ts';
import { taskGroup } from './task.ts';
import { undoGroup } from './undo.ts';

export const ALL_GROUPS: readonly Group[] = [
  taskGroup,
  itemGroup,
  beatGroup,
  gapGroup,
  undoGroup,
  configGroup,
  restoreGroup,
];
