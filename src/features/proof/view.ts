import { join } from 'shlex';
import { onTask } from '../../dashboard/actions/binding.ts';
import { write } from '../../dashboard/actions/write.ts';
import { form, questionAbout, yes } from '../../dashboard/dialogs/open.ts';
import { quoted } from '../../dashboard/state/model.ts';
import type { Dash, DashboardFeature, Outcome } from '../../dashboard/state/types.ts';
import type { Task } from '../../model/records/task.ts';
import { requireLeaf, requireOpen } from '../../model/tasks/folder.ts';
import type { TreeNode } from '../../model/tasks/tree.ts';
import { allowTask, type Limits, parseLimits } from './model/allocation.ts';
import { actionsOf } from './model/approval.ts';
import { allocationText } from './words.ts';

const grant = (id: number, limits: Limits) =>
  write(
    (draft) => allowTask(draft, id, limits),
    (task) => `Allowed ${quoted(task)}: ${allocationText(task)}.`,
  );

/** A grant also approves the items' commands, so the person must see them first. */
const confirmCommands = (task: Task, limits: Limits) =>
  questionAbout(task, (node) => ({
    title: 'Let the agent run these unasked?',
    notes: actionsOf(node.task).map(({ expect = [] }) => join(expect)),
    choices: yes('allow', grant(task.id, limits)),
  }));

function askAllocation(dash: Dash, { task }: TreeNode): Outcome {
  requireOpen(requireLeaf(dash.model.state, task));
  const fields = [
    { label: 'Turns', placeholder: '5' },
    { label: 'Time', placeholder: '30m' },
    { label: 'Tokens', placeholder: '2M' },
  ];
  const submit = (values: (string | undefined)[]) => {
    const [turns, time, tokens] = values.map((text) => text?.trim() || undefined);
    const limits = parseLimits({ turns, for: time, tokens });
    const now = dash.model.state.task(task.id);
    return actionsOf(now).length > 0 ? confirmCommands(now, limits) : grant(task.id, limits);
  };
  const note = task.allocation ? `Adds to ${allocationText(task)}.` : 'Its agent goes on through the items by itself.';
  return form(`Allow ${quoted(task)}`, fields, submit, { note });
}

export const proofFeature: DashboardFeature = {
  keys: [
    {
      keys: ['L'],
      help: 'let its agent go on by itself; for some turns, time or tokens',
      words: 'allow allocation budget continue limit',
      ...onTask(askAllocation),
    },
  ],
};
