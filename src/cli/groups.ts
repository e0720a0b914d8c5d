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
import { invoiceGroup } from './commands/invoice.ts';
import { itemGroup } from './commands/item.ts';
import { reportGroup } from './commands/report.ts';
import { restoreGroup } from './commands/restore.ts';
import { sessionGroup } from './commands/session.ts';
import { setupGroup } from './commands/setup.ts';
import { standupGroup } from './commands/standup.ts';
import { taskGroup } from './commands/task.ts';
import { termsGroup } from './commands/terms.ts';
import { timeGroup } from './commands/time.ts';
import { timesheetGroup } from './commands/timesheet.ts';
import { undoGroup } from './commands/undo.ts';
import { PROOF_HEADING } from './program.ts';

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
