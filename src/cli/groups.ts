import { auditGroup } from './audit.ts';
import { beatGroup } from './beat.ts';
import type { Group } from './command.ts';
import { completionGroup } from './completion.ts';
import { configGroup } from './config.ts';
import { doctorGroup } from './doctor.ts';
import { exportGroup } from './export.ts';
import { gapGroup } from './gap.ts';
import { hookGroup } from './hook.ts';
import { hubGroup } from './hub.ts';
import { importGroup } from './import.ts';
import { itemGroup } from './item.ts';
import { reportGroup } from './report.ts';
import { restoreGroup } from './restore.ts';
import { sessionGroup } from './session.ts';
import { setupGroup } from './setup.ts';
import { taskGroup } from './task.ts';
import { timeGroup } from './time.ts';
import { undoGroup } from './undo.ts';

export const ALL_GROUPS: readonly Group[] = [
  taskGroup,
  itemGroup,
  beatGroup,
  gapGroup,
  timeGroup,
  reportGroup,
  undoGroup,
  hookGroup,
  sessionGroup,
  hubGroup,
  exportGroup,
  importGroup,
  setupGroup,
  doctorGroup,
  auditGroup,
  configGroup,
  restoreGroup,
  completionGroup,
];
