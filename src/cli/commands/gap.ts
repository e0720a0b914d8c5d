import { nameOf } from '../../core/tasks/folder.ts';
import { coverOf, openUnassigned, uncountedSpansOf } from '../../core/time/absence.ts';
import { isNight } from '../../core/time/calendar.ts';
import { ownSeconds } from '../../core/time/clock.ts';
import { creditedPart } from '../../core/time/credit.ts';
import { creditGap, discardGap, findGap, freshGaps, isStale } from '../../core/time/gap.ts';
import { byStart, DAY, hull, lengthOf, subtract, sumOf } from '../../core/time/range.ts';
import { parseCredit } from '../../format/answer.ts';
import { formatStretch } from '../../format/date.ts';
import { formatDuration } from '../../format/duration.ts';
import { formatId, parseId, parseTaskId } from '../../format/id.ts';
import { sessionName } from '../../format/session.ts';
import { gapLine } from '../../format/task.ts';
import { joined, plural } from '../../format/text.ts';
import { examples, type Group, type Reply, type View } from '../command.ts';
import { gapJson, taskJson } from '../json.ts';

/** All the tasks that a fresh gap or unassigned time can involve. */
const recentTasks = ({ state, now }: View) =>
  state.tasksDuring({ start: Math.min(now - 10 * DAY, ...state.unassigned.map(({ start }) => start)), end: Infinity });

function list(view: View, all: boolean): Reply {
  const { state, now } = view;
  const tasks = all ? state.tasks() : recentTasks(view);
  const gaps = tasks
    .flatMap((task) => (all ? task.gaps : freshGaps(task, now)).map((gap) => ({ ...gap, task })))
    .sort(byStart);
  // A silence has no id until something ends it, so it is settled through its task.
  const silences = uncountedSpansOf(
    tasks.filter(({ clock }) => clock),
    now,
  ).flatMap((uncounted) =>
    uncounted.kind === 'silence' && (all || !isStale(uncounted, now))
      ? `${nameOf(uncounted.task)} is still silent, ${formatStretch(uncounted, now)}: todo task pause ${uncounted.task.id} --credit ANSWER`
      : [],
  );
  const cover = coverOf(tasks, hull(gaps), now);
  const covered = (gap: (typeof gaps)[number]) => lengthOf(gap) - sumOf(subtract(gap, cover));
  const hidden = state.countGaps() - gaps.length;
  const line = (gap: (typeof gaps)[number]) =>
    joined(
      ', ',
      `${gapLine(gap, now)} on ${nameOf(gap.task)}`,
      isStale(gap, now) && (isNight(gap) ? 'a night' : 'old'),
      covered(gap) === lengthOf(gap)
        ? 'all spent on other tasks'
        : covered(gap) >= 60 && `${formatDuration(covered(gap))} spent on other tasks`,
    );
  return {
    json: () => gaps.map((gap) => ({ ...gapJson(gap), task: gap.task.id, coveredSeconds: covered(gap) })),
    lines: () => [
      ...(gaps.length + silences.length > 0 ? [...gaps.map(line), ...silences] : ['No open gaps.']),
      ...(hidden > 0 ? [`${plural(hidden, 'night or old gap')} left out: todo gap ls --all`] : []),
      ...(openUnassigned(state, tasks, now).length > 0 ? ['There is unassigned time: todo gap ls --unassigned'] : []),
    ],
  };
}

function listUnassigned(view: View): Reply {
  const { state, now } = view;
  const stretches = openUnassigned(state, recentTasks(view), now);
  const line = (stretch: (typeof stretches)[number]) =>
    `${gapLine(stretch, now)} from ${sessionName(state, stretch.session, now)}`;
  return {
    json: () => stretches.map((stretch) => ({ ...gapJson(stretch), task: null, session: stretch.session })),
    lines: () => (stretches.length > 0 ? stretches.map(line) : ['No unassigned time.']),
  };
}

export const gapGroup: Group = (program, cli) => {
  const gap = program
    .command('gap')
    .description('settle the stretches in which no beat came')
    .addHelpText(
      'after',
      examples('todo gap ls', 'todo gap credit g3 45m', 'todo gap credit g3 until:17:30 --to 7', 'todo gap discard g4'),
    );
  gap
    .command('ls')
    .alias('list')
    .description('the open gaps and lasting silences')
    .option('--all', 'nights and gaps older than a week too')
    .option('--unassigned', 'instead, the time of messages sent while unbound or paused')
    .action((options: { all?: true; unassigned?: true }) =>
      cli.read((view) => (options.unassigned ? listUnassigned(view) : list(view, options.all ?? false))),
    );
  gap
    .command('credit <id> [amount]')
    .description('count a gap as work: all (the default), 45m, last:45m or until:17:30; the rest is discarded')
    .option('--to <task>', 'give the time to another task')
    .option('--keep', 'keep the rest as a gap, to be answered apart')
    .action((id: string, amount: string | undefined, options: { to?: string; keep?: true }) =>
      cli.write((view) => {
        const to = options.to === undefined ? undefined : parseTaskId(view.state, options.to);
        const gapId = parseId('gap', id);
        const credit = { ...parseCredit(amount ?? 'all', view.now), keepsRest: options.keep };
        const gap = findGap(view.state, gapId, view.now);
        const rest = lengthOf(gap) - sumOf(creditedPart(gap, credit));
        const { task, seconds } = creditGap(view.state, gapId, credit, to);
        return {
          json: () => taskJson(view, task.id),
          lines: () => [
            `Credited ${formatDuration(seconds)} to ${nameOf(task)}, now at ${formatDuration(ownSeconds(task, view.now))}.`,
            ...(rest >= 60
              ? [
                  `The other ${formatDuration(rest)} ${options.keep ? `stays open as ${formatId('gap', gapId)}` : 'is discarded'}.`,
                ]
              : []),
          ],
        };
      }),
    );
  gap
    .command('discard <id>')
    .description('say that a gap was not work')
    .action((id: string) =>
      cli.write((view) => {
        const found = discardGap(view.state, parseId('gap', id));
        return {
          json: () => (found.task ? taskJson(view, found.task.id) : null),
          lines: () => [`Discarded ${formatId('gap', found.id)}, ${formatDuration(lengthOf(found))}.`],
        };
      }),
    );
};
