import type { Reply } from '../../../cli/command.ts';
import { gapLines } from '../../../cli/gap-lines.ts';
import { taskJson } from '../../../cli/json.ts';
import type { StoreView } from '../../../cli/view.ts';
import { atMost, itemLine, taskLine } from '../../../format/task.ts';
import { openItems } from '../../../model/tasks/item.ts';

const UNBOUND = [
  'No task is bound. Look for a related one: todo task find TEXT',
  'Ask the person before binding; then: todo task bind ID, or todo task add "TITLE" --bind',
];

export function current(view: StoreView): Reply {
  const { state, now, session } = view;
  const task = state.boundTask(session);
  if (!task) return { json: () => null, lines: () => UNBOUND };
  return {
    json: () => taskJson(view, task.id),
    lines: () => [
      taskLine(state, task, now),
      ...(task.pausedAt === undefined
        ? []
        : [view.isAgent ? 'Ask the person before: todo task resume' : 'To go on: todo task resume']),
      ...atMost(openItems(task).map(itemLine), 10, `todo task show ${task.id}`),
      ...gapLines(view, task),
    ],
  };
}
