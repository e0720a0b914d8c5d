import { dateAt, noonOf } from '../../../base/dates/calendar-date.ts';
import { readComingDate } from '../../../base/dates/coming-date.ts';
import { formatAmount } from '../../../base/dates/duration.ts';
import { formatDay } from '../../../base/dates/format.ts';
import { joined, plural } from '../../../base/text/text.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { completeTags, knownTags } from '../../../dashboard/dialogs/completion.ts';
import { form } from '../../../dashboard/dialogs/open.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Outcome, Write } from '../../../dashboard/state/types.ts';
import type { Priority, Task } from '../../../model/records/task.ts';
import { editTask, parseEdit, type TaskEdit } from '../../../model/tasks/edit.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { urgencyOf } from '../model/next.ts';
import { priorityOf } from '../model/plan.ts';
import { formatTags, planWords } from '../words.ts';

// Each of these changes one task or all the marked ones, in one step.

type Nodes = readonly TreeNode[];

/** A title, or how many there are. */
export const named = (nodes: Nodes): string =>
  nodes.length === 1 && nodes[0] ? quoted(nodes[0].task) : plural(nodes.length, 'task');

/** The value that all these tasks have, if they agree. */
function shared<T>(nodes: Nodes, valueIn: (task: Task) => T): T | undefined {
  const [first, ...others] = new Set(nodes.map(({ task }) => valueIn(task)));
  return others.length === 0 ? first : undefined;
}

const plan = (nodes: Nodes, edit: TaskEdit, words: (tasks: Task[]) => string): Write =>
  write((draft) => {
    draft.label = `planning ${nodes.length === 1 && nodes[0] ? nameOf(nodes[0].task) : named(nodes)}`;
    return nodes.map(({ task }) => editTask(draft, task.id, edit));
  }, words);

export function toggleToday(dash: Dash, nodes: Nodes): Outcome {
  const { now } = dash.ui;
  const today = dateAt(now);
  const isPlanned = nodes.every(({ task }) => task.planned !== undefined && task.planned <= today);
  return plan(nodes, { planned: isPlanned ? null : today }, (tasks) => {
    const stays = tasks.some((task) => urgencyOf(task, now) !== 'later') && 'What is due stays in Today.';
    return isPlanned ? joined(' ', `Took ${named(nodes)} off the plan.`, stays) : `Planned ${named(nodes)} for today.`;
  });
}

const NEXT_PRIORITY: Record<Priority, Priority> = { normal: 'high', high: 'low', low: 'normal' };

export function cyclePriority(_: Dash, nodes: Nodes): Outcome {
  const priority = NEXT_PRIORITY[shared(nodes, priorityOf) ?? 'normal'];
  return plan(nodes, { priority }, () => `Gave ${named(nodes)} ${priority} priority.`);
}

/** The field holds the tags that all the tasks have. Those that only some have stay as they are. */
export function askTags(dash: Dash, nodes: Nodes): Outcome {
  const common = (nodes[0]?.task.tags ?? []).filter((tag) => nodes.every(({ task }) => task.tags?.includes(tag)));
  const known = knownTags(dash);
  const field = {
    label: 'Tags',
    value: common.map((tag) => `${tag} `).join(''),
    placeholder: 'one word each',
    complete: completeTags(dash),
  };
  const submit = ([text]: (string | undefined)[]) => {
    if (text === undefined) return;
    const tags = text.split(/[\s,]+/).filter(Boolean);
    const shown = ([first]: Task[]) => (nodes.length === 1 && first && formatTags(first)) || tags.join(' ') || 'none';
    return plan(nodes, { untag: common, tag: tags }, (tasks) => `Tags of ${named(nodes)}: ${shown(tasks)}.`);
  };
  return form(`Tag ${named(nodes)}`, [field], submit, {
    note: known.length > 0 ? `In use: ${known.join(' ')}` : undefined,
  });
}

export function askPlan(dash: Dash, nodes: Nodes): Outcome {
  const { weekStart } = dash.model.state.settings;
  const estimate = shared(nodes, (task) => task.estimateSeconds);
  const fields = [
    { label: 'Due', value: shared(nodes, (task) => task.due), placeholder: 'fri, in 3 days, jun 12' },
    { label: 'Plan', value: shared(nodes, (task) => task.planned), placeholder: 'today, tomorrow, mon' },
    { label: 'Estimate', value: estimate ? formatAmount(estimate) : '', placeholder: '45m, 2h' },
  ];
  const submit = (changed: (string | undefined)[]) => {
    if (changed.every((text) => text === undefined)) return;
    const { now } = dash.ui;
    return plan(
      nodes,
      parseEdit({ due: changed[0], plan: changed[1], estimate: changed[2] }, now, weekStart),
      ([first]) => {
        const words = nodes.length === 1 && first && planWords(first, now).join(', ');
        return `${joined(': ', `Changed the plan of ${named(nodes)}`, words)}.`;
      },
    );
  };
  const understand = ([due = '', planned = '']: string[]) =>
    Object.entries({ due, 'planned for': planned }).flatMap(([words, text]) => {
      const date = readComingDate(text, dash.ui.now, weekStart);
      return date ? `${words} ${formatDay(noonOf(date), dash.ui.now)}` : [];
    });
  return form(`Plan ${named(nodes)}`, fields, submit, { note: '"none" clears a field.', understand });
}
