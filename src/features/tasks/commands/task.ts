import { formatDuration } from '../../../base/dates/duration.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { joined } from '../../../base/text/text.ts';
import type { Cli, Group, Reply } from '../../../cli/command.ts';
import { newGapLines } from '../../../cli/gap-lines.ts';
import { taskJson } from '../../../cli/json.ts';
import { closedTaskIds, openTaskIds, type StoreView, taskNamed } from '../../../cli/view.ts';
import { parseTaskId } from '../../../format/id.ts';
import { folderPath, workMovedLine } from '../../../format/task.ts';
import { bind } from '../../../model/binding/bind.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { editableFields } from '../../../model/tasks/edit.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { addTask, moveTask, removeTask, TYPES, UNTYPED } from '../../../model/tasks/task.ts';
import { timelineOf } from '../../../model/timeline/timeline.ts';
import { placeBeside } from '../../planning/model/plan.ts';
import { planWords } from '../../planning/words.ts';
import { addTaskLedger } from '../../proof/commands/ledger.ts';
import { reopenTask } from '../close.ts';
import { addTaskClock, claimRepository, leftLines, waitingLines } from './clock.ts';
import type { FieldOptions } from './field-options.ts';
import { applyOptions, withFieldOptions } from './field-options.ts';
import { addTaskReads } from './read.ts';

const parseParent = (view: StoreView, text: string | undefined) =>
  text === undefined || text === 'none' ? null : parseTaskId(view.state, text);

interface Adding extends FieldOptions {
  readonly type?: string;
  readonly parent?: string;
  readonly bind?: true;
}

/** How its dates were understood. */
const planNote = (task: Task, now: number) => (task.due ?? task.planned) && `(${planWords(task, now).join(', ')})`;

function add(view: StoreView<Draft>, cli: Cli, title: string, options: Adding): Reply {
  const { state, now, session } = view;
  const placed = addTask(state, { title, type: options.type, parent: parseParent(view, options.parent) });
  const task = applyOptions(state, placed.task.id, options);
  const left = options.bind && bind(state, session, task.id).left;
  if (options.bind) claimRepository(view, cli, task);
  const path = folderPath(state, task);
  return {
    json: () => ({ ...taskJson(view, task.id), workMovedTo: placed.workChild?.id }),
    lines: () => [
      `${joined(' ', `Added ${nameOf(task)}`, path && `in ${path}`, planNote(task, now))}${options.bind ? `; bound${state.task(task.id).clock ? ', clock running' : ''}` : ''}.`,
      ...(options.bind ? waitingLines(state.task(task.id), now) : []),
      ...workMovedLine(placed),
      ...leftLines(view, left),
      ...newGapLines(view),
    ],
  };
}

const FIELD_NAMES: Record<string, string> = { due: 'due date', tag: 'tags', untag: 'tags', every: 'repeat' };

function edit(view: StoreView<Draft>, id: string | undefined, options: FieldOptions): Reply {
  const fields = Object.keys(options);
  if (fields.length === 0)
    throw new BadInput(
      'usage',
      'There is nothing to change.',
      `Give one of --${[...editableFields().map(({ option }) => option), 'tag', 'untag', 'needs'].join(', --')}.`,
    );
  const task = applyOptions(view.state, taskNamed(view, id).id, options);
  const names = new Set(fields.map((name) => FIELD_NAMES[name] ?? name));
  const note = ('due' in options || 'plan' in options || 'every' in options) && planNote(task, view.now);
  return {
    json: () => taskJson(view, task.id),
    lines: () => [`${joined(' ', `Changed the ${[...names].join(', ')} of ${nameOf(task)}`, note)}.`],
  };
}

interface Moving {
  readonly parent?: string;
  readonly before?: string;
  readonly after?: string;
}

function move(view: StoreView<Draft>, id: string, { parent, before, after }: Moving): Reply {
  const { state } = view;
  if ((parent ?? before ?? after) === undefined || (before !== undefined && after !== undefined))
    throw new BadInput(
      'usage',
      'It needs --parent, or one of --before and --after.',
      'For example: todo task mv 7 --parent 2',
    );
  const task = taskNamed(view, id);
  const placed = parent === undefined ? { task } : moveTask(state, task.id, parseParent(view, parent));
  const side = before === undefined ? 'after' : 'before';
  const other = (before ?? after) === undefined ? undefined : taskNamed(view, before ?? after);
  if (other) placeBeside(state, task.id, side, other.id);
  const folder = parent !== undefined && `to ${folderPath(state, placed.task) || 'the top level'}`;
  return {
    json: () => ({ ...taskJson(view, task.id), workMovedTo: placed.workChild?.id }),
    lines: () => [
      `Moved ${nameOf(task)} ${joined(', ', folder, other && `${side} ${nameOf(other)}`)}.`,
      ...workMovedLine(placed),
    ],
  };
}

function remove(view: StoreView<Draft>, id: string): Reply {
  const task = removeTask(view.state, parseTaskId(view.state, id));
  const seconds = timelineOf(view.state.base, view.now).secondsOn(task.id);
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
    .completes({ type: () => TYPES })
    .description('add, find, bind, pause and close tasks')
    .examples(
      'todo task current',
      'todo task find login',
      'todo task add "Fix login" --type bug --parent 2 --bind',
      'todo task pause --credit 45m',
    );
  const adding = task
    .command('add <title>')
    .forAgents('allow')
    .description('add a task')
    .option('--type <type>', `${TYPES.join(', ')}, or any word; ${UNTYPED} by default`)
    .option('--parent <id>', 'the folder to put it in')
    .option('--bind', 'work on it now');
  withFieldOptions(
    adding,
    editableFields().filter(({ isText }) => !isText),
  )
    .examples('todo task add "Fix login" --type bug --parent 2 --bind')
    .action((title: string, options: Adding) => cli.write((view) => add(view, cli, title, options)));
  addTaskReads(task, cli);
  addTaskClock(task, cli);
  addTaskLedger(task, cli);
  task
    .command('reopen <id>')
    .completes({ id: closedTaskIds })
    .description('open a closed task again, and its folders')
    .action((id: string) =>
      cli.write((view) => {
        const reopened = reopenTask(view.state, parseTaskId(view.state, id));
        return { json: () => taskJson(view, reopened.id), lines: () => [`Reopened ${nameOf(reopened)}.`] };
      }),
    );
  withFieldOptions(task.command('edit [id]'), editableFields())
    .forAgents('allow')
    .description("change a task's texts, dates, priority, estimate, tags or needs")
    .examples(
      'todo task edit 3 --title "Fix OAuth login" --type bug',
      'todo task edit 3 --due fri --estimate 2h --tag auth',
    )
    .action((id: string | undefined, options: FieldOptions) => cli.write((view) => edit(view, id, options)));
  task
    .command('mv <id>')
    .canBeForced()
    .completes({ before: openTaskIds, after: openTaskIds })
    .description('move a task to another folder, or to another place in the order')
    .option('--parent <id>', 'the folder, or none for the top level')
    .option('--before <id>', 'put it before this task')
    .option('--after <id>', 'put it after this task')
    .examples('todo task mv 7 --parent 2', 'todo task mv 7 --parent none', 'todo task mv 7 --before 4')
    .action((id: string, options: Moving) => cli.write((view) => move(view, id, options)));
  task
    .command('rm <id>')
    .canBeForced()
    .description('remove a task and its time, or an empty folder')
    .action((id: string) => cli.write((view) => remove(view, id)));
};
