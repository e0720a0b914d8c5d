import type { Group } from './command.ts';
import { configGroup } from './config.ts';
import { DAILY_GROUPS } from './daily.ts';
import { gapGroup } from './gap.ts';
import { restoreGroup } from './restore.ts';
import { undoGroup } from './undo.ts';

export const ALL_GROUPS: readonly Group[] = [
  ...Object.values(DAILY_GROUPS),
  gapGroup,
  undoGroup,
  configGroup,
  restoreGroup,
];
