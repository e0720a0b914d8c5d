import { isoDate } from '../../../base/dates/format.ts';
import { parseDay } from '../../../base/dates/when.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import type { Group, Reply } from '../../../cli/command.ts';
import type { StoreView } from '../../../cli/view.ts';
import { taskNamed } from '../../../cli/view.ts';
import { formatId } from '../../../format/id.ts';
import type { Task } from '../../../model/records/task.ts';
import type { OwnedItem } from '../../../model/tasks/item.ts';
import { standupOf, type TaskWork } from '../model/standup.ts';
import { standupLines } from '../standup-text.ts';
import { whyNext } from '../words.ts';

const taskEntry = ({ id, title }: Task) => ({ title, task: id });
const workEntry = ({ task, seconds }: TaskWork) => ({ ...taskEntry(task), focusSeconds: seconds });
const itemEntry = ({ task, item }: OwnedItem) => ({
  title: item.text,
  item: formatId('item', item.id),
  task: task.id,
  taskTitle: task.title,
  reason: item.reason,
});

interface Asked {
  readonly since?: string;
  readonly task?: string;
}

function standup(view: StoreView, { since, task: id }: Asked): Reply {
  const { state, now } = view;
  const start = since === undefined ? undefined : parseDay(since, now).start;
  if (start !== undefined && start > now)
    throw new BadInput('bad-date', `${since} is in the future.`, 'Give today or an earlier day.');
  const found = standupOf(state, now, start, id === undefined ? undefined : taskNamed(view, id));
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
    .forAgents('unlisted')
    .summary('what is finished, blocked and next')
    .description('the last day worked and today, as Markdown: what is finished, worked on, blocked and next')
    .option('--since <date>', 'the first day')
    .option('--task <id>', 'only this client or folder')
    .examples('todo standup', 'todo standup --since mon')
    .action((asked: Asked) => cli.read((view) => standup(view, asked)));
};
