import type { Task } from '../../core/model.ts';
import { standupOf, type TaskWork } from '../../core/planning/standup.ts';
import { BadInput } from '../../core/refusal.ts';
import type { OwnedItem } from '../../core/tasks/item.ts';
import { isoDate } from '../../format/date.ts';
import { formatId } from '../../format/id.ts';
import { whyNext } from '../../format/plan.ts';
import { standupLines } from '../../format/standup.ts';
import { parseDay } from '../../format/when.ts';
import { examples, type Group, type Reply, type View } from '../command.ts';

const taskEntry = ({ id, title }: Task) => ({ title, task: id });
const workEntry = ({ task, seconds }: TaskWork) => ({ ...taskEntry(task), focusSeconds: seconds });
const itemEntry = ({ task, item }: OwnedItem) => ({
  title: item.text,
  item: formatId('item', item.id),
  task: task.id,
  taskTitle: task.title,
  reason: item.reason,
});

function standup({ state, now }: View, since: string | undefined): Reply {
  const start = since === undefined ? undefined : parseDay(since, now).start;
  if (start !== undefined && start > now)
    throw new BadInput('bad-date', `${since} is in the future.`, 'Give today or an earlier day.');
  const found = standupOf(state, now, start);
  return {
    json: () => ({
      since: isoDate(found.range.start),
      finished: [...found.finishedTasks.map(workEntry), ...found.finishedItems.map(itemEntry)],
      worked: found.worked.map(workEntry),
      blocked: found.blocked.map(itemEntry),
      next: found.next.map((task) => ({ ...taskEntry(task), why: whyNext(task, now) })),
    }),
    lines: () => standupLines(state, found, now),
  };
}

export const standupGroup: Group = (program, cli) => {
  program
    .command('standup')
    .summary('what is finished, blocked and next')
    .description('the last day worked and today, as Markdown: what is finished, worked on, blocked and next')
    .option('--since <date>', 'the first day')
    .addHelpText('after', examples('todo standup', 'todo standup --since mon'))
    .action(({ since }: { since?: string }) => cli.read((view) => standup(view, since)));
};
