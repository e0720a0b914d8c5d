import { nameFor } from '../../dashboard/state/model.ts';
import { modelOf } from '../../dashboard/state/selector.ts';
import type { DashboardFeature } from '../../dashboard/state/types.ts';
import { itemGroup } from './commands/item.ts';
import { taskGroup } from './commands/task.ts';
import { detailView } from './views/detail.tsx';
import { WORK_KEYS } from './views/keys.ts';
import { tasksView } from './views/tree.tsx';

export const commands = [taskGroup, itemGroup];

export const dashboard: DashboardFeature = {
  views: [tasksView, detailView],
  keys: WORK_KEYS,
  status: (ui) => (ui.pinned === undefined ? undefined : `for ${nameFor(modelOf(ui), { id: ui.pinned })}`),
};
