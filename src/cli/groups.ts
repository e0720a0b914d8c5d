import type { Group } from './command.ts';
import { auditGroup } from './commands/audit.ts';
import { beatGroup } from './commands/beat.ts';
import { completionGroup } from './commands/completion.ts';
import { configGroup } from './commands/config.ts';
import { doctorGroup } from './commands/doctor.ts';
import { exportGroup } from './commands/export.ts';
import { gapGroup } from './commands/gap.ts';
import { hookGroup } from './commands/hook.ts';
import { hubGroup } from './commands/hub.ts';
import { importGroup } from './commands/import.ts';
import { itemGroup } from './commands/item.ts';
import { reportGroup } from './commands/report.ts';
import { restoreGroup } from './commands/restore.ts';
import { sessionGroup } from './commands/session.ts';
import { setupGroup } from './commands/setup.ts';
import { taskGroup } from './commands/task.ts';
import { timeGroup } from './commands/time.ts';
import { undoGroup } from './commands/undo.ts';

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
