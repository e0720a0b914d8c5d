import type { DashboardFeature } from '../../dashboard/state/types.ts';
import { standupGroup } from './commands/standup.ts';
import { STANDUP_KEY, standupView } from './view/standup.ts';

export const commands = [standupGroup];

export const dashboard: DashboardFeature = { views: [standupView], keys: [STANDUP_KEY] };
