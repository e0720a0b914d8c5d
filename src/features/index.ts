import type { Guard } from '../app/context.ts';
import type { Group } from '../cli/command.ts';
import { completionGroup } from '../cli/completion.ts';
import { configGroup } from '../cli/config.ts';
import { undoGroup } from '../cli/undo.ts';
import type { DashboardFeature } from '../dashboard/state/types.ts';
import * as agents from './agents/index.ts';
import * as backups from './backups/index.ts';
import * as billing from './billing/index.ts';
import * as cost from './cost/index.ts';
import * as doctor from './doctor/index.ts';
import * as imports from './import/index.ts';
import * as machines from './machines/index.ts';
import * as planning from './planning/index.ts';
import * as proof from './proof/index.ts';
import * as tasks from './tasks/index.ts';
import * as time from './time/index.ts';
import * as today from './today/index.ts';
import * as trackers from './trackers/index.ts';

// The one place where features plug in. Each program bundles only the lists that it uses, so a hook loads no parser and
// `todo` no React.

/** They run in this order. */
export const GUARDS: readonly Guard[] = [proof.guard, billing.guard, machines.guard, agents.guard, trackers.guard];

/** Those that have a part in a beat, which is the only write that a hook makes. */
export const BEAT_GUARDS: readonly Guard[] = [proof.guard, agents.guard, trackers.guard];

/** The commands of `todo`. Under each heading, the help lists them in this order. */
export const allCommands = (): Group[] => [
  ...tasks.commands,
  ...time.commands,
  ...planning.commands,
  undoGroup,
  ...agents.commands,
  ...cost.commands,
  ...doctor.commands,
  ...imports.commands,
  ...backups.commands,
  ...billing.commands,
  configGroup({ ...billing.settings, ...cost.settings }),
  completionGroup,
];

/** Tabs, hints and rows of equal urgency come in this order. */
export const DASHBOARD: readonly DashboardFeature[] = [
  time.gaps,
  tasks.dashboard,
  today.dashboard,
  time.dashboard,
  planning.dashboard,
  agents.dashboard,
  cost.dashboard,
  proof.dashboard,
  billing.dashboard,
  machines.dashboard,
  trackers.dashboard,
  doctor.dashboard,
  doctor.connect,
];

export { fillDemo } from './demo/demo.ts';
