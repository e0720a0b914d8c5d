import type { DashboardFeature } from '../../dashboard/state/types.ts';
import { beatGroup } from './commands/beat.ts';
import { gapGroup } from './commands/gap.ts';
import { reportGroup } from './commands/report.ts';
import { timeGroup } from './commands/time.ts';
import { dayView } from './day/view.tsx';
import { hoursView, SET_HOURS_KEY } from './hours/view.tsx';
import { reportView } from './report/view.tsx';

export const commands = [beatGroup, gapGroup, timeGroup, reportGroup];

export { gapsFeature as gaps } from './gaps/feature.ts';

export const dashboard: DashboardFeature = { views: [hoursView, dayView, reportView], keys: [SET_HOURS_KEY] };
