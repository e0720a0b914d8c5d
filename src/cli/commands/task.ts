import { editableFields } from '../../core/records.ts';
import { BadInput } from '../../core/refusal.ts';
import { bind } from '../../core/sessions/bind.ts';
import type { Draft } from '../../core/state/draft.ts';
import { reopenTask } from '../../core/tasks/close.ts';
import { nameOf } from '../../core/tasks/folder.ts';
import { addTask, editTask, moveTask, removeTask, type TaskEdit, TYPES, UNTYPED } from '../../core/tasks/task.ts';
import { ownSeconds } from '../../core/time/clock.ts';
import { formatDuration } from '../../format/duration.ts';
import { parseId } from '../../format/id.ts';
import { folderPath, workMovedLine } from '../../format/task.ts';
import { joined } from '../../format/text.ts';
import { examples, type Group, type Reply, taskNamed, type View } from '../command.ts';
import { taskJson } from '../json.ts';
import { addTaskClock, leftLines, newGapLines, waitingLines } from './task-clock.ts';
import { addTaskLedger } from './task-ledger.ts';
import { addTaskReads } from './task-read.ts';

const parseParent = (text: string | undefined) =>
  text === undefined || text === 'none' ? null : parseId('task', text);

interface Adding {
  readonly type?: string;
  readonly parent?: string;
  readonly bind?: true;
}

function add(view: View<Draft>, title: string, options: Adding): Reply {
  const { state, now, session } = view;
  const placed = addTask(state, { title, type: options.type, parent: parseParent(options.parent) });
  const { task } = placed;
  const left = options.bind && bind(state, session, task.id).left;
  const path = folderPath(state, task);
  return {
    json: () => ({ ...taskJson(view, task.id), workMovedTo: placed.workChild?.id }),
    lines: () => [
      `${joined(' ', `Added ${nameOf(task)}`, path && `in ${path}`)}${options.bind ? `; bound${state.task(task.id).clock ? ', clock running' : ''}` : ''}.`,
      ...(options.bind ? waitingLines(state.task(task.id), now) : []),
      ...workMovedLine(placed),
      ...leftLines(left, now),
      ...newGapLines(view),
    ],
  };
}

function edit(view: View<Draft>, id: string | undefined, options: TaskEdit): Reply {
  const fields = Object.keys(options);
  if (fields.length === 0)
    throw new BadInput(
      'usage',
      'There is nothing to change.',
      `Give one of ${editableFields()
        .map(({ name }) => `--${name}`)
        .join(', ')}.`,
    );
  const task = editTask(view.state, taskNamed(view, id).id, options);
  return { json: () => taskJson(view, task.id), lines: () => [`Changed the ${fields.join(', ')} of ${nameOf(task)}.`] };
}

function move(view: View<Draft>, id: string, parent: string): Reply {
  const placed = moveTask(view.state, parseId('task', id), parseParent(parent));
  const { task } = placed;
  return {
    json: () => ({ ...taskJson(view, task.id), workMovedTo: placed.workChild?.id }),
    lines: () => [
      `Moved ${nameOf(task)} to ${folderPath(view.state, task) || 'the top level'}.`,
      ...workMovedLine(placed),
    ],
  };
}

function remove(view: View<Draft>, id: string): Reply {
  const task = removeTask(view.state, parseId('task', id));
  const seconds = ownSeconds(task, view.now);
  return {
    json: () => ({ ...taskJson({ ...view, state: view.state.base }, task.id), deleted: true }),
    lines: () => [
      `Removed ${nameOf(task)}${seconds >= 60 ? ` and its ${formatDuration(seconds)}. To take that back: todo undo` : '.'}`,
    ],
  };
}

export const taskGroup: Group = (program, cli) => {
  const task = program
    .command('task')
    .description('add, find, bind, pause and close tasks')
    .addHelpText(
      'after',
      examples(
        'todo task current',
        'todo task find login',
        'todo task add "Fix login" --type bug --parent 2 --bind',
        'todo task pause --credit 45m',
      ),
    );
  task
    .command('add <title>')
    .description('add a task')
    .option('--type <type>', `${TYPES.join(', ')}, or any word; ${UNTYPED} by default`)
    .option('--parent <id>', 'the folder to put it in')
    .option('--bind', 'work on it now')
    .addHelpText('after', examples('todo task add "Fix login" --type bug --parent 2 --bind'))
    .action((title: string, options: Adding) => cli.write((view) => add(view, title, options)));
  addTaskReads(task, cli);
  addTaskClock(task, cli);
  addTaskLedger(task, cli);
  task
    .command('reopen <id>')
    .description('open a closed task again, and its folders')
    .action((id: string) =>
      cli.write((view) => {
        const reopened = reopenTask(view.state, parseId('task', id));
        return { json: () => taskJson(view, reopened.id), lines: () => [`Reopened ${nameOf(reopened)}.`] };
      }),
    );
  const editing = task.command('edit [id]').description(
    `change the ${editableFields()
      .map(({ name }) => name)
      .join(', ')}`,
  );
  for (const { name, value, help, isOptional } of editableFields())
    editing.option(`--${name} <${value}>`, isOptional ? `${help}; "" removes it` : help);
  editing
    .addHelpText('after', examples('todo task edit 3 --title "Fix OAuth login" --type bug'))
    .action((id: string | undefined, options: TaskEdit) => cli.write((view) => edit(view, id, options)));
  task
    .command('mv <id>')
    .description('move a task to another folder')
    .requiredOption('--parent <id>', 'the folder, or none for the top level')
    .addHelpText('after', examples('todo task mv 7 --parent 2', 'todo task mv 7 --parent none'))
    .action((id: string, options: { parent: string }) => cli.write((view) => move(view, id, options.parent)));
  task
    .command('rm <id>')
    .description('remove a task and its time, or an empty folder')
    .action((id: string) => cli.write((view) => remove(view, id)));
};
