import { agentsView } from '../../features/agents/view/view.tsx';
import { withBudgets } from '../../features/billing/view/budget-facts.tsx';
import { billingView, invoiceView, previewView } from '../../features/billing/view/views.tsx';
import { standupView } from '../../features/planning/view/standup.tsx';
import { detailView } from '../../features/tasks/views/detail.tsx';
import { itemsView } from '../../features/tasks/views/items.tsx';
import { tasksView } from '../../features/tasks/views/tree.tsx';
import { reportView } from '../../features/time/report/view.tsx';
import { timelineView } from '../../features/time/timeline/view.tsx';
import { todayView } from '../../features/today/view.tsx';
import type { View } from '../state/view.ts';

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
