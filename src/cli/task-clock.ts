import type { Command } from 'commander';
import { ownSeconds } from '../core/clock.ts';
import type { Draft } from '../core/draft.ts';
import { nameOf } from '../core/folder.ts';
import { openItems } from '../core/item.ts';
import type { Task } from '../core/model.ts';
import { closeTask, pauseTask, pauseTasks } from '../core/pause.ts';
import { BadInput } from '../core/refusal.ts';
import { bind, unbind } from '../core/session.ts';
import { parseAnswer } from '../format/answer.ts';
import { formatDuration } from '../format/duration.ts';
import { gapLine, taskLine } from '../format/task.ts';
import { joined, plural } from '../format/text.ts';
import { type Cli, examples, type Reply, taskNamed, type View } from './command.ts';
import { taskJson } from './json.ts';

const withTotal = (task: Task, now: number) => `${nameOf(task)} at ${formatDuration(ownSeconds(task, now))}`;

/** The gaps that this write recorded. */
export function newGapLines({ state, now }: View<Draft>): string[] {
  return [...state.changedTasks].flatMap((id) =>
    (state.find(id)?.gaps ?? [])
      .filter((gap) => gap.id >= state.base.head.next.gap)
      .map((gap) => `Gap ${gapLine(gap, now)} on task ${id} is uncounted until the person credits it.`),
  );
}

export const leftLines = (left: Task | undefined, now: number): string[] =>
  left ? [`Left ${withTotal(left, now)}${left.clock ? '; another session keeps its clock running' : ''}.`] : [];

function bindTo(view: View<Draft>, id: string | undefined): Reply {
  const { task, left } = bind(view.state, view.session, taskNamed(view, id).id);
  return {
    json: () => taskJson(view, task.id),
    lines: () => [
      `Bound to ${taskLine(view.state, task, view.now)}`,
      ...leftLines(left, view.now),
      ...newGapLines(view),
    ],
  };
}

interface Stopping {
  readonly credit?: string;
  readonly all?: true;
  readonly force?: true;
}

const answerIn = ({ credit }: Stopping, now: number) => (credit === undefined ? undefined : parseAnswer(credit, now));

function pause(view: View<Draft>, id: string | undefined, options: Stopping): Reply {
  const { state, now } = view;
  if (options.all && id !== undefined)
    throw new BadInput('usage', 'Pause takes an id or --all, not both.', 'Leave one out.');
  const answer = answerIn(options, now);
  const named = options.all ? undefined : taskNamed(view, id);
  const paused = named ? pauseTask(state, named.id, answer) : pauseTasks(state, state.clocked(), answer);
  return {
    json: () => (named ? taskJson(view, named.id) : paused.map((task) => taskJson(view, task.id))),
    lines: () =>
      paused.length > 0
        ? [...paused.map((task) => `Paused ${withTotal(task, now)}.`), ...newGapLines(view)]
        : ['No clock is running.'],
  };
}

function close(view: View<Draft>, id: string | undefined, options: Stopping): Reply {
  const task = closeTask(view.state, taskNamed(view, id).id, {
    answer: answerIn(options, view.now),
    force: options.force,
  });
  const open = openItems(task).length;
  return {
    json: () => taskJson(view, task.id),
    lines: () => [
      `${joined(', with ', `Closed ${nameOf(task)} at ${formatDuration(taskJson(view, task.id).totalSeconds)}`, open > 0 && plural(open, 'open item'))}${task.forced ? '; the ledger says that it is unproven' : ''}.`,
      ...newGapLines(view),
    ],
  };
}

const CREDIT = [
  '--credit <answer>',
  'how much of a silence was work: all, none, later, 45m, last:45m or until:17:30',
] as const;

export function addTaskClock(task: Command, cli: Cli): void {
  task
    .command('bind <id>')
    .description('work on a task in this session, and start its clock')
    .action((id: string) => cli.write((view) => bindTo(view, id)));
  task
    .command('unbind')
    .description("leave this session's task")
    .action(() =>
      cli.write((view) => {
        const left = unbind(view.state, view.session);
        return {
          json: () => (left ? taskJson(view, left.id) : null),
          lines: () => (left ? [...leftLines(left, view.now), ...newGapLines(view)] : ['No task is bound.']),
        };
      }),
    );
  task
    .command('pause [id]')
    .description('stop the clock, for every session, until a bind or resume')
    .option('--all', 'every task that has a clock')
    .option(...CREDIT)
    .addHelpText('after', examples('todo task pause', 'todo task pause 3 --credit until:17:30'))
    .action((id: string | undefined, options: Stopping) => cli.write((view) => pause(view, id, options)));
  task
    .command('resume [id]')
    .description('lift a pause; the same as bind')
    .action((id?: string) => cli.write((view) => bindTo(view, id)));
  task
    .command('close [id]')
    .description('finish a task and unbind its sessions')
    .option(...CREDIT)
    .option('--force', 'close it though items are unproven, or a folder with its open tasks')
    .addHelpText('after', examples('todo task close', 'todo task close 3 --credit 45m'))
    .action((id: string | undefined, options: Stopping) => cli.write((view) => close(view, id, options)));
}
