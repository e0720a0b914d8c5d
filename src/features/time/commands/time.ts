import { formatDuration, parseHours } from '../../../base/dates/duration.ts';
import { formatStretch, isoDate } from '../../../base/dates/format.ts';
import { parseDay, parseEnds, parseWhen, parseWhenAfter } from '../../../base/dates/when.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { byStart, lengthOf, type Range } from '../../../base/range.ts';
import type { Group, Reply } from '../../../cli/command.ts';
import { type AskedDays, daysOf, withDayOptions } from '../../../cli/days.ts';
import type { Completer } from '../../../cli/declare.ts';
import { periodJson, taskJson } from '../../../cli/json.ts';
import { type StoreView, taskNamed, workableTaskIds } from '../../../cli/view.ts';
import { formatId, parseId, parseTaskId } from '../../../format/id.ts';
import { periodLine, timeOn } from '../../../format/task.ts';
import { livePeriods } from '../../../model/clock/clock.ts';
import { allPeriods } from '../../../model/clock/periods.ts';
import { hasClock, type Task } from '../../../model/records/task.ts';
import type { Period } from '../../../model/records/time.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { nameOf, subtree } from '../../../model/tasks/folder.ts';
import { dayNoteOf, setDayNote } from '../../../model/time/day-note.ts';
import { type Added, findPeriod } from '../../../model/time/period.ts';
import { acceptTime, makeBillable } from '../../../model/timeline/accept.ts';
import { addTime, editPeriod, removePeriod, splitPeriod } from '../../../model/timeline/edit.ts';
import { setDayTime } from '../../../model/timeline/set-day.ts';

const LATEST = 20;

const ownedJson = (task: Task, period: Period) => ({ ...periodJson(period), task: task.id });

function list(view: StoreView, id: string | undefined, all: boolean): Reply {
  const { state, now } = view;
  const named = id !== undefined ? taskNamed(view, id) : all ? undefined : state.boundTask(view.session);
  const tasks = named ? subtree(state, named) : state.tasks();
  const owned = tasks
    .flatMap((task) => allPeriods(task).map((period) => ({ task, period })))
    .sort((a, b) => byStart(a.period, b.period));
  const on = (task: Task) => (tasks.length > 1 || !named ? ` on ${nameOf(task)}` : '');
  const shown = all ? owned : owned.slice(-LATEST);
  const lines = () => [
    ...(shown.length < owned.length ? [`${owned.length - shown.length} earlier ones left out; add --all`] : []),
    ...shown.map(({ task, period }) => periodLine(period, now) + on(task)),
    ...tasks.flatMap((task) =>
      livePeriods(task, now).map(
        (period) => `clock ${period.machine ? `of ${period.machine} ` : ''}${formatStretch(period, now)}${on(task)}`,
      ),
    ),
  ];
  return {
    json: () => owned.map(({ task, period }) => ownedJson(task, period)),
    lines: () => (owned.length > 0 || tasks.some(hasClock) ? lines() : ['No time yet.']),
  };
}

/** Like every write to a task, it answers in JSON with the task. */
function changed(view: StoreView, { task, periods, seconds }: Added, asked?: Range): Reply {
  const doubled = asked ? lengthOf(asked) - seconds : 0;
  return {
    json: () => taskJson(view, task.id),
    lines: () => [
      ...periods.map((period) => periodLine(period, view.now)),
      `${nameOf(task)} is at ${timeOn(view.state, task, view.now)}${doubled >= 60 ? `; ${formatDuration(doubled)} that it already had counts once` : ''}.`,
    ],
  };
}

function add(view: StoreView<Draft>, id: string | undefined, { from, to }: { from: string; to: string }): Reply {
  const start = parseWhen(from, view.now);
  const range = { start, end: parseWhen(to, view.now, start) };
  return changed(view, addTime(view.state, taskNamed(view, id).id, range), range);
}

interface Editing {
  readonly from?: string;
  readonly to?: string;
  readonly task?: string;
}

function edit(view: StoreView<Draft>, id: string, options: Editing): Reply {
  if ((options.from ?? options.to ?? options.task) === undefined)
    throw new BadInput('usage', 'There is nothing to change.', 'Give --from, --to or --task.');
  const { period } = findPeriod(view.state, parseId('period', id));
  const range = parseEnds(options.from, options.to, period, view.now);
  const task = options.task === undefined ? undefined : parseTaskId(view.state, options.task);
  return changed(view, editPeriod(view.state, period.id, { ...range, task }), range);
}

function setDay(view: StoreView<Draft>, id: string, duration: string, date = 'today'): Reply {
  const { state, now } = view;
  const [task, day, seconds] = [taskNamed(view, id), parseDay(date, now), parseHours(duration)];
  const had = setDayTime(state, task.id, day, seconds);
  return {
    json: () => taskJson(view, task.id),
    lines: () => [
      `${nameOf(task)} has ${formatDuration(seconds)} on ${isoDate(day.start)}; it had ${formatDuration(had)}.`,
    ],
  };
}

const latestPeriodIds: Completer = ({ state }) =>
  state
    .tasks()
    .flatMap(({ periods, title }) => periods.map(({ id }) => ({ id, title })))
    .sort((a, b) => b.id - a.id)
    .slice(0, 50)
    .map(({ id, title }) => [formatId('period', id), title]);

export const timeGroup: Group = (program, cli) => {
  const time = program
    .command('time')
    .completes({ id: latestPeriodIds })
    .description('list and correct periods')
    .examples(
      'todo time ls 3',
      'todo time add 3 --from "yesterday 14:00" --to 15:30',
      'todo time add 3 --from "45m ago" --to now',
      'todo time set 3 2h30m --date yesterday',
      'todo time edit p12 --to 5pm',
      'todo time split p12 --at 11.15',
    );
  time
    .command('ls [task]')
    .forAgents('unlisted')
    .alias('list')
    .description(`the latest ${LATEST} periods of a task or folder; unbound and with none named, of every task`)
    .option('--all', 'the earlier ones too, and with no task named, those of every task')
    .action((id: string | undefined, options: { all?: true }) =>
      cli.read((view) => list(view, id, options.all ?? false)),
    );
  time
    .command('add [task]')
    .canBeForced()
    .completes({ task: workableTaskIds })
    .description('add time that was not tracked')
    .requiredOption('--from <when>', '9:30, 2pm, "yesterday 14:00", "mon 9am", "45m ago" or ISO')
    .requiredOption('--to <when>', 'the same; a time alone is on the day of --from')
    .action((id: string | undefined, options: { from: string; to: string }) =>
      cli.write((view) => add(view, id, options)),
    );
  time
    .command('set <task> <duration>')
    .canBeForced()
    .completes({ task: workableTaskIds })
    .description("set a task's hours for one day; no other task's change")
    .option('--date <date>', 'the day; today by default')
    .action((id: string, duration: string, { date }: { date?: string }) =>
      cli.write((view) => setDay(view, id, duration, date)),
    );
  time
    .command('edit <id>')
    .canBeForced()
    .completes({ task: workableTaskIds })
    .description("move a period's ends, or give it to another task")
    .option('--from <when>', "a time alone is on the period's day")
    .option('--to <when>', 'the same')
    .option('--task <id>', 'the task to give it to')
    .action((id: string, options: Editing) => cli.write((view) => edit(view, id, options)));
  time
    .command('split <id>')
    .canBeForced()
    .description('cut a period in two')
    .requiredOption('--at <when>', 'a time inside it')
    .action((id: string, options: { at: string }) =>
      cli.write((view) => {
        const { period } = findPeriod(view.state, parseId('period', id));
        return changed(view, splitPeriod(view.state, period.id, parseWhenAfter(options.at, view.now, period.start)));
      }),
    );
  time
    .command('note <task> <text>')
    .description('say what was done on a task that day, for its timesheet; "" removes the note')
    .option('--date <date>', 'the day; today by default')
    .action((id: string, text: string, options: { date?: string }) =>
      cli.write((view) => {
        const date = isoDate(parseDay(options.date ?? 'today', view.now).start);
        const task = setDayNote(view.state, taskNamed(view, id).id, date, text);
        const note = dayNoteOf(task, date);
        return {
          json: () => ({ task: task.id, date, text: note ?? null }),
          lines: () => [
            `${note ? 'Noted' : 'There is no note'} for ${nameOf(task)} on ${date}.`,
            ...(note && view.isAgent ? ['It is a draft: only a note that the person saves is sent to a client.'] : []),
          ],
        };
      }),
    );
  withDayOptions(time.command('accept [range]'))
    .description('make your own the time that agents have entered, so that it can be billed; last-month by default')
    .requiredOption('--task <id>', 'a task or folder')
    .action((span: string | undefined, asked: AskedDays & { task: string }) =>
      cli.write((view) => {
        const task = taskNamed(view, asked.task);
        const seconds = acceptTime(view.state, task, daysOf(view, span, asked, 'last-month'));
        return {
          json: () => ({ task: task.id, seconds }),
          lines: () => [`Accepted ${formatDuration(seconds)} in ${nameOf(task)}.`],
        };
      }),
    );
  withDayOptions(time.command('billable [range]').canBeForced())
    .description('bill the time that an import marked as not billable or invoiced; last-month by default')
    .requiredOption('--task <id>', 'a task or folder')
    .action((span: string | undefined, asked: AskedDays & { task: string }) =>
      cli.write((view) => {
        const task = taskNamed(view, asked.task);
        const seconds = makeBillable(view.state, task, daysOf(view, span, asked, 'last-month'));
        return {
          json: () => ({ task: task.id, seconds }),
          lines: () => [`Made ${formatDuration(seconds)} in ${nameOf(task)} billable.`],
        };
      }),
    );
  time
    .command('rm <id>')
    .canBeForced()
    .description('remove a period')
    .action((id: string) =>
      cli.write((view) => {
        const { task, period } = removePeriod(view.state, parseId('period', id));
        return {
          json: () => taskJson(view, task.id),
          lines: () => [
            `Removed ${periodLine(period, view.now)}; ${nameOf(task)} is at ${timeOn(view.state, task, view.now)}.`,
          ],
        };
      }),
    );
};
