import { isOpen } from '../../core/tasks/tree.ts';
import { dayOf } from '../../core/time/calendar.ts';
import type { Dash } from '../state.ts';
import { targetOf } from '../views/cursor.ts';
import type { Target } from '../views/target.ts';
import { selectedNode } from '../views/tasks.ts';
import { askAboutSpan } from './gaps.ts';
import { askItemText, askNewItem, deleteItem, toggleBlocked, toggleItem } from './items.ts';
import { askNewPeriod, askPeriodEnds, askSplit, deletePeriod, givePeriod } from './periods.ts';
import { pickTask } from './pick.ts';
import { startSelected } from './switching.ts';
import { addBeside, editSelected, moveSelected, removeSelected } from './tasks.ts';

// One key does the same kind of thing to whatever the cursor is on: a task, an item, a period or a gap.

type Handlers = { [K in Target['kind']]?: (dash: Dash, target: Target & { kind: K }) => void } & {
  task?: (dash: Dash) => void;
};

const onTarget = (handlers: Handlers) => (dash: Dash) => {
  const target = targetOf(dash.ui, dash.model);
  if (target?.kind === 'item') handlers.item?.(dash, target);
  else if (target?.kind === 'period') handlers.period?.(dash, target);
  else if (target?.kind === 'gap') handlers.gap?.(dash, target);
  else if (dash.ui.view === 'tasks' || dash.ui.view === 'detail') handlers.task?.(dash);
};

const gap: Handlers['gap'] = (dash, { uncounted }) => askAboutSpan(dash, uncounted);

export const enter = onTarget({ task: startSelected, item: toggleItem, period: askPeriodEnds, gap });
export const edit = onTarget({ task: editSelected, item: askItemText, period: askPeriodEnds, gap });
export const moveElsewhere = onTarget({ task: moveSelected, period: givePeriod, gap });
export const remove = onTarget({ task: removeSelected, item: deleteItem, period: deletePeriod, gap });
export const split = onTarget({ period: askSplit });
export const block = onTarget({ item: toggleBlocked });

export function add(dash: Dash): void {
  const { ui, model } = dash;
  const near = targetOf(ui, model)?.task;
  const selected = selectedNode(ui)?.task;
  if (ui.view === 'tasks') addBeside(dash);
  else if (ui.view === 'timeline') askNewPeriod(dash, dayOf(model.now, ui.dayOffset), near?.id ?? selected?.id);
  else if (ui.view === 'detail' && selected) askNewItem(dash, selected);
  else
    pickTask(dash, {
      title: 'New item in',
      accepts: isOpen,
      first: near?.id ?? model.current?.task.id,
      run: ({ task }) => askNewItem(dash, task),
    });
}
