import { withBudgets } from '../billing/budget-facts.tsx';
import type { View } from '../view.ts';
import { agentsView } from './agents.tsx';
import { billingView, invoiceView, previewView } from './billing.tsx';
import { detailView } from './detail.tsx';
import { itemsView } from './items.tsx';
import { reportView } from './report.tsx';
import { standupView } from './standup.tsx';
import { tasksView } from './tasks.tsx';
import { timelineView } from './timeline.tsx';
import { todayView } from './today.tsx';

/** In the order of the tabs. The dashboard opens on the first, and Esc returns to it. */
export const VIEWS: readonly [View, ...View[]] = [
  withBudgets(tasksView),
  timelineView,
  itemsView,
  detailView,
  reportView,
  agentsView,
  todayView,
  standupView,
  billingView,
  previewView,
  invoiceView,
];
