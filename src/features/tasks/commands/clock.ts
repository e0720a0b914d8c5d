import { repositoryOf } from '../../../app/repository.ts';
import { parseDuration } from '../../../base/dates/duration.ts';
import { formatTime } from '../../../base/dates/format.ts';
import { parseSince, parseWhenAfter } from '../../../base/dates/when.ts';
import { BadInput, listSome } from '../../../base/errors/refusal.ts';
import { joined, plural } from '../../../base/text/text.ts';
import type { Cli, Reply } from '../../../cli/command.ts';
import type { Declaration } from '../../../cli/declare.ts';
import { newGapLines } from '../../../cli/gap-lines.ts';
import { taskJson } from '../../../cli/json.ts';
import { type StoreView, taskNamed, workableTaskIds } from '../../../cli/view.ts';
import { parseAnswer } from '../../../format/answer.ts';
import { sessionName } from '../../../format/session.ts';
import { taskLine, timeOn } from '../../../format/task.ts';
import { bind, unbind } from '../../../model/binding/bind.ts';
import { holdTask, taskAfterHold } from '../../../model/binding/hold.ts';
import { pauseTasks, recordPausedAll, resumeAll, tasksAtWork, tasksToPause } from '../../../model/binding/pause.ts';
import { bindAt, pauseTasksAt } from '../../../model/binding/repair.ts';
import { isRunning } from '../../../model/clock/clock.ts';
import type { Answer } from '../../../model/clock/credit.ts';
import type { Task } from '../../../model/records/task.ts';
import { liveAgents } from '../../../model/sessions/acting.ts';
import { claimProject } from '../../../model/sessions/project.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { openItems } from '../../../model/tasks/item.ts';
import { awaitedAmong, freedBy } from '../../../model/tasks/needs.ts';
import { planWords } from '../../planning/words.ts';
import { closeTask } from '../close.ts';

const withTime = ({ state, now }: StoreView, task: Task) => `${nameOf(task)} at ${timeOn(state, task, now)}`;

export const leftLines = (view: StoreView, left: Task | undefined): string[] =>
  left ? [`Left ${withTime(view, left)}${left.clock ? '; another session keeps its clock running' : ''}.`] : [];

/** Binding inside a repository records it as the folder's project. For an agent, the hooks do that. */
export function claimRepository({ state, isAgent }: StoreView<Draft>, cli: Cli, task: Task): void {
  const repository = isAgent ? undefined : repositoryOf(cli.host.cwd);
  if (repository) claimProject(state, repository, task);
}

/** For a bind that did not start the clock. */
export const waitingLines = (task: Task, now: number): string[] =>
  isRunning(task, now) ? [] : ["Its clock starts with the person's next message."];

/** Who else is on a task, and what it still waits for. */
function companyLines({ state, session, now }: StoreView, task: Task): string[] {
  const others = liveAgents(state, now).filter((other) => other.task === task.id && other.id !== session);
  const hasNeeds = [task, ...state.ancestors(task)].some(({ needs }) => needs);
  const awaited = hasNeeds ? awaitedAmong(state.openTasks())(task) : [];
  return [
    ...(others.length > 0 ? [`Also on it: ${listSome(others.map(({ id }) => sessionName(state, id, now)))}.`] : []),
    ...(awaited.length > 0 ? [`It waits for ${listSome(awaited.map(nameOf))}.`] : []),
  ];
}

function bindTo(view: StoreView<Draft>, cli: Cli, id: string | undefined, at?: string): Reply {
  const { state, session, now } = view;
  const named = taskNamed(view, id).id;
  const { task, left } =
    at === undefined ? bind(state, session, named) : bindAt(state, session, named, parseSince(at, now));
  claimRepository(view, cli, task);
  return {
    json: () => taskJson(view, task.id),
    lines: () => [
      `Bound to ${taskLine(view.state, task, view.now)}`,
      ...waitingLines(task, now),
      ...companyLines(view, task),
      ...leftLines(view, left),
      ...newGapLines(view),
    ],
  };
}

function hold(view: StoreView<Draft>, id: string | undefined, options: { for?: string; until?: string }): Reply {
  const { state, now } = view;
  if ((options.for === undefined) === (options.until === undefined))
    throw new BadInput('usage', 'A hold takes --for or --until.', 'For example: todo task hold 3 --for 1h');
  const until =
    options.for === undefined ? parseWhenAfter(options.until ?? '', now, now) : now + parseDuration(options.for);
  const { task, left } = holdTask(state, taskNamed(view, id).id, until);
  const next = taskAfterHold(state);
  return {
    json: () => taskJson(view, task.id),
    lines: () => [
      `Holding ${nameOf(task)} until ${formatTime(until)}; then ${next ? `back on ${nameOf(next)}` : 'no task'}.`,
      ...leftLines(view, left),
      ...newGapLines(view),
    ],
  };
}

interface Stopping {
  readonly at?: string;
  readonly credit?: string;
  readonly keep?: true;
  readonly all?: true;
  readonly force?: true;
}

function answerIn({ credit, keep }: Stopping, now: number): Answer | undefined {
  if (keep && credit === undefined)
    throw new BadInput('usage', '--keep goes with --credit.', 'For example: --credit 45m --keep');
  return credit === undefined ? undefined : parseAnswer(credit, now, keep);
}

function pause(view: StoreView<Draft>, id: string | undefined, options: Stopping): Reply {
  const { state, now } = view;
  if (options.all && id !== undefined)
    throw new BadInput('usage', 'Pause takes an id or --all, not both.', 'Leave one out.');
  const answer = answerIn(options, now);
  const named = options.all ? undefined : taskNamed(view, id);
  const at = options.at === undefined ? undefined : parseSince(options.at, now);
  const tasks = named ? tasksToPause(state, named.id) : tasksAtWork(state, at ?? now, now);
  const paused = at === undefined ? pauseTasks(state, tasks, answer) : pauseTasksAt(state, tasks, at, answer);
  if (!named) recordPausedAll(state, paused);
  return {
    json: () => (named ? taskJson(view, named.id) : paused.map((task) => taskJson(view, task.id))),
    lines: () =>
      paused.length > 0
        ? [...paused.map((task) => `Paused ${withTime(view, task)}.`), ...newGapLines(view)]
        : ['No clock is running.'],
  };
}

function resumeTogether(view: StoreView<Draft>, id: string | undefined): Reply {
  if (id !== undefined) throw new BadInput('usage', 'Resume takes an id or --all, not both.', 'Leave one out.');
  const tasks = resumeAll(view.state);
  return {
    json: () => tasks.map((task) => taskJson(view, task.id)),
    lines: () =>
      tasks.length > 0
        ? tasks.map((task) => `Resumed ${withTime(view, task)}.`)
        : ['Nothing is paused by pause --all.'],
  };
}

function close(view: StoreView<Draft>, id: string | undefined, options: Stopping): Reply {
  const task = closeTask(view.state, taskNamed(view, id).id, {
    answer: answerIn(options, view.now),
    force: options.force,
  });
  const open = openItems(task).length;
  const freed = freedBy(view.state);
  const next = [...view.state.changes()].find(({ id: each }) => !view.state.base.find(each));
  return {
    json: () => ({ ...taskJson(view, task.id), freed: freed[0] && freed.map((each) => each.id), next: next?.id }),
    lines: () => [
      `${joined(', with ', `Closed ${withTime(view, task)}`, open > 0 && plural(open, 'open item'))}${task.forced ? '; the ledger says that it is unproven' : ''}.`,
      ...(next ? [`The next is ${nameOf(next)}: ${planWords(next, view.now).join(', ')}.`] : []),
      ...(freed.length > 0 ? [`Now ready: ${listSome(freed.map(nameOf))}.`] : []),
      ...newGapLines(view),
    ],
  };
}

const CREDIT = [
  '--credit <answer>',
  'how much of a silence was work: all, none, later, 45m, last:45m, until:17:30, or left: you left at the last message',
] as const;

const CREDITS = { credit: () => ['all', 'none', 'later'] };
const KEEP = ['--keep', 'keep what --credit leaves over as a gap, instead of discarding it'] as const;

export function addTaskClock(task: Declaration, cli: Cli): void {
  task
    .command('bind <id>')
    .forAgents('allow')
    .canBeForced()
    .completes({ id: workableTaskIds })
    .description('work on a task in this session, and start its clock')
    .option('--at <when>', 'as if you had done it then: 14:00, or "1h ago"')
    .action((id: string, { at }: { at?: string }) => cli.write((view) => bindTo(view, cli, id, at)));
  task
    .command('hold [id]')
    .canBeForced()
    .completes({ id: workableTaskIds })
    .description("run the person's clock with no beats, as in a meeting, and then go back")
    .option('--for <duration>', 'for this long, 12 hours at most')
    .option('--until <when>', 'until this time')
    .examples('todo task hold 7 --for 1h', 'todo task hold --until 15:00')
    .action((id: string | undefined, options: { for?: string; until?: string }) =>
      cli.write((view) => hold(view, id, options)),
    );
  task
    .command('unbind')
    .forAgents('allow')
    .canBeForced()
    .description("leave this session's task")
    .action(() =>
      cli.write((view) => {
        const left = unbind(view.state, view.session);
        return {
          json: () => (left ? taskJson(view, left.id) : null),
          lines: () => (left ? [...leftLines(view, left), ...newGapLines(view)] : ['No task is bound.']),
        };
      }),
    );
  task
    .command('pause [id]')
    .forAgents('allow')
    .canBeForced()
    .completes(CREDITS)
    .description('stop the clock, for every session, until a bind or resume')
    .option('--all', 'every task that is being worked on')
    .option('--at <when>', 'as if you had done it then: 14:00, or "1h ago"')
    .option(...CREDIT)
    .option(...KEEP)
    .examples('todo task pause', 'todo task pause 3 --credit until:17:30')
    .action((id: string | undefined, options: Stopping) => cli.write((view) => pause(view, id, options)));
  task
    .command('resume [id]')
    .forAgents('allow')
    .canBeForced()
    .completes({ id: workableTaskIds })
    .description('lift a pause; the same as bind')
    .option('--all', 'all that pause --all has paused')
    .action((id: string | undefined, { all }: { all?: true }) =>
      cli.write((view) => (all ? resumeTogether(view, id) : bindTo(view, cli, id))),
    );
  task
    .command('close [id]')
    .forAgents('allow')
    .completes(CREDITS)
    .description('finish a task and unbind its sessions')
    .option(...CREDIT)
    .option(...KEEP)
    .option('--force', 'close it though items are unproven, or a folder with its open tasks')
    .examples('todo task close', 'todo task close 3 --credit 45m')
    .action((id: string | undefined, options: Stopping) => cli.write((view) => close(view, id, options)));
}
