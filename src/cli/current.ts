import { freshGaps } from '../core/gap.ts';
import { openItems } from '../core/item.ts';
import type { Task } from '../core/model.ts';
import { atMost, gapLine, itemLine, taskLine } from '../format/task.ts';
import type { Reply, View } from './command.ts';
import { taskJson } from './json.ts';

export const openGapLines = (task: Task, now: number): string[] =>
  atMost(
    freshGaps(task, now).map((gap) => `Gap ${gapLine(gap, now)} is uncounted; ask the person if it was work.`),
    2,
    'todo gap ls',
  );

const UNBOUND = [
  'No task is bound. Look for a related one: todo task find TEXT',
  'Ask the person before binding; then: todo task bind ID, or todo task add "TITLE" --bind',
];

export function current(view: View): Reply {
  const { state, now, session } = view;
  const task = state.boundTask(session);
  if (!task) return { json: () => null, lines: () => UNBOUND };
  return {
    json: () => taskJson(view, task.id),
    lines: () => [
      taskLine(state, task, now),
      ...(task.pausedAt === undefined ? [] : ['Ask the person before: todo task resume']),
      ...atMost(openItems(task).map(itemLine), 10, `todo task show ${task.id}`),
      ...openGapLines(task, now),
    ],
  };
}
