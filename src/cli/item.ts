import type { Draft } from '../core/draft.ts';
import { nameOf } from '../core/folder.ts';
import {
  addItems,
  blockItem,
  editItem,
  finishItem,
  type OwnedItem,
  openItems,
  progressOf,
  removeItem,
  reopenItem,
} from '../core/item.ts';
import { BadInput } from '../core/refusal.ts';
import { formatId, parseId } from '../format/id.ts';
import { itemLine } from '../format/task.ts';
import { examples, type Group, type Reply, taskNamed, type View } from './command.ts';
import { itemJson } from './json.ts';

export const ownedJson = ({ task, item }: OwnedItem) => ({ ...itemJson(item), task: task.id });

function list(view: View, options: { all?: true; task?: string }): Reply {
  const tasks =
    options.task === undefined
      ? view.state.tasks().filter((task) => options.all || task.closedAt === undefined)
      : [taskNamed(view, options.task)];
  const groups = tasks
    .map((task) => ({ task, items: options.all ? task.items : openItems(task) }))
    .filter(({ items }) => items.length > 0);
  return {
    json: () => groups.flatMap(({ task, items }) => items.map((item) => ownedJson({ task, item }))),
    lines: () =>
      groups.length > 0
        ? groups.flatMap(({ task, items }) => [
            `${nameOf(task)} ${progressOf(task)}`,
            ...items.map((item) => `  ${itemLine(item)}`),
          ])
        : ['No open items.'],
  };
}

function add(view: View<Draft>, texts: string[], options: { task?: string }): Reply {
  const task = taskNamed(view, options.task);
  const added = addItems(view.state, task.id, texts);
  return {
    json: () => added.map(ownedJson),
    lines: () => [`Added ${added.map(({ item }) => formatId('item', item.id)).join(', ')} to ${nameOf(task)}.`],
  };
}

export const itemGroup: Group = (program, cli) => {
  const item = program
    .command('item')
    .description("keep a task's checklist")
    .addHelpText(
      'after',
      examples(
        'todo item add "Write a failing test" "Fix the redirect"',
        'todo item done i12',
        'todo item block i13 --reason "Needs the staging key from Ops"',
      ),
    );

  const change = (verb: string, id: string, apply: (draft: Draft, id: number) => OwnedItem) =>
    cli.write(({ state }) => {
      const owned = apply(state, parseId('item', id));
      const progress = progressOf(owned.task);
      return {
        json: () => ownedJson(owned),
        lines: () => [
          `${verb} ${formatId('item', owned.item.id)}${progress && `; task ${owned.task.id} has ${progress} done`}.`,
        ],
      };
    });

  item
    .command('add <text...>')
    .description('add items, one for each quoted text')
    .option('--task <id>', "another task than this session's")
    .action((texts: string[], options: { task?: string }) => cli.write((view) => add(view, texts, options)));
  item
    .command('ls')
    .alias('list')
    .description('the open items of all open tasks')
    .option('--all', 'done items and closed tasks too')
    .option('--task <id>', 'only this task')
    .action((options: { all?: true; task?: string }) => cli.read((view) => list(view, options)));
  item
    .command('done <id>')
    .description('tick an item')
    .action((id: string) => change('Ticked', id, finishItem));
  item
    .command('block <id>')
    .description('mark an item as blocked')
    .requiredOption('--reason <text>', 'what someone must do to unblock it')
    .action((id: string, options: { reason: string }) =>
      change('Blocked', id, (draft, each) => blockItem(draft, each, options.reason)),
    );
  item
    .command('reopen <id>')
    .description('make a done or blocked item pending again')
    .action((id: string) => change('Reopened', id, reopenItem));
  item
    .command('edit <id> [text]')
    .description("change an item's text")
    .option('--text <text>', 'the same as the argument')
    .action((id: string, given: string | undefined, options: { text?: string }) => {
      const text = given ?? options.text;
      if (text === undefined)
        throw new BadInput('usage', 'There is nothing to change.', `Give the new text: todo item edit ${id} "TEXT"`);
      change('Changed', id, (draft, each) => editItem(draft, each, text));
    });
  item
    .command('rm <id>')
    .description('remove an item')
    .action((id: string) => change('Removed', id, removeItem));
};
