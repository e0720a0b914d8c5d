import { auditGroup } from '../features/agents/commands/audit.ts';
import { hookGroup } from '../features/agents/commands/hook.ts';
import { hubGroup } from '../features/agents/commands/hub.ts';
import { sessionGroup } from '../features/agents/commands/session.ts';
import { setupGroup } from '../features/agents/commands/setup.ts';
import { exportGroup } from '../features/backups/export.ts';
import { restoreGroup } from '../features/backups/restore.ts';
import { invoiceGroup } from '../features/billing/commands/invoice.ts';
import { termsGroup } from '../features/billing/commands/terms.ts';
import { timesheetGroup } from '../features/billing/commands/timesheet.ts';
import { doctorGroup } from '../features/doctor/command.ts';
import { importGroup } from '../features/import/command.ts';
import { standupGroup } from '../features/planning/commands/standup.ts';
import { itemGroup } from '../features/tasks/commands/item.ts';
import { taskGroup } from '../features/tasks/commands/task.ts';
import { beatGroup } from '../features/time/commands/beat.ts';
import { gapGroup } from '../features/time/commands/gap.ts';
import { reportGroup } from '../features/time/commands/report.ts';
import { timeGroup } from '../features/time/commands/time.ts';
import type { Group } from './command.ts';
import { completionGroup } from './completion.ts';
import { configGroup } from './config.ts';
import { PROOF_HEADING } from './program.ts';
import { undoGroup } from './undo.ts';

const SETTINGS_HEADING = 'Data and settings:';

/** Every command of `todo`, under its heading in the help and in docs/reference/commands.md. */
const GROUPS_BY_JOB: Record<string, readonly Group[]> = {
  'Tasks and time:': [taskGroup, itemGroup, beatGroup, gapGroup, timeGroup, reportGroup, standupGroup, undoGroup],
  'Agents:': [setupGroup, doctorGroup, auditGroup, sessionGroup, hookGroup],
  [SETTINGS_HEADING]: [importGroup, exportGroup, restoreGroup, configGroup, completionGroup],
  'Billing (optional):': [termsGroup, timesheetGroup, invoiceGroup],
  [PROOF_HEADING]: [hubGroup],
};

const under =
  (heading: string, group: Group): Group =>
  (program, cli) =>
    group(program.commandsGroup(heading), cli);

/** An agent pays for every line of the help, so it lists names alone: with their arguments, most rows would wrap. */
const shortHelp: Group = (program) =>
  program
    .commandsGroup(SETTINGS_HEADING)
    .helpCommand(true)
    .configureHelp({
      subcommandTerm: (command) => command.name(),
    });

export const ALL_GROUPS: readonly Group[] = [
  ...Object.entries(GROUPS_BY_JOB).flatMap(([heading, groups]) => groups.map((group) => under(heading, group))),
  shortHelp,
];
