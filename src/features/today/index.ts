import type { DashboardFeature } from '../../dashboard/state/types.ts';
import { todayView } from './view.tsx';

export const dashboard: DashboardFeature = { views: [todayView] };
