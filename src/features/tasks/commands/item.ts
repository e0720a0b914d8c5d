import { repositoryOf } from '../../../app/repository.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import type { Group, Reply } from '../../../cli/command.ts';
import type { Completer } from '../../../cli/declare.ts';
import { type Declaration, HELP_HEADINGS, repeatable } from '../../../cli/declare.ts';
import { itemJson } from '../../../cli/json.ts';
import { type StoreView, taskNamed } from '../../../cli/view.ts';
import { parseCommand } from '../../../format/command.ts';
import { formatId, parseId } from '../../../format/id.ts';
import { itemIds } from '../../../format/task.ts';
import { PROOF_KINDS } from '../../../model/records/item.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import {
  addItems,
  blockItem,
  editItem,
  type ItemRequirements,
  type OwnedItem,
  openItems,
  progressOf,
  removeItem,
  reopenItem,
} from '../../../model/tasks/item.ts';
import { readCitedFile } from '../../proof/commands/cited-file.ts';
import { citeSource, finishItem } from '../../proof/model/proof.ts';
import { checkedItemLine } from '../../proof/words.ts';

export const ownedJson = ({ task, item }: OwnedItem) => ({ ...itemJson(item), task: task.id });

function list(view: StoreView, options: { all?: true; task?: string }): Reply {
  const tasks =
    options.task === undefined
      ? options.all
        ? view.state.tasks()
        : view.state.openTasks()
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
            ...items.map((item) => `  ${checkedItemLine(view.state, task, item)}`),
          ])
        : ['No open items.'],
  };
}

interface TermOptions {
  readonly verify?: string;
  readonly expect?: string;
  readonly after?: string[];
}

/** "i1,i2" and "i1 i2" name two items; "none" names none. */
const parseItems = (texts: readonly string[] | undefined) =>
  texts
    ?.flatMap((text) => text.split(/[\s,]+/))
    .filter((id) => id && id !== 'none')
    .map((id) => parseId('item', id));

function termsIn({ verify, expect, after }: TermOptions, cwd: string): ItemRequirements {
  const kind = verify === 'none' ? null : PROOF_KINDS.find((each) => each === verify?.toLowerCase());
  if (verify !== undefined && kind === undefined)
    throw new BadInput('usage', `"${verify}" is not a way to verify.`, `Pick ${PROOF_KINDS.join(', ')} or none.`);
  const action = expect === undefined ? {} : { expect: parseCommand(expect), project: repositoryOf(cwd) };
  return { verify: kind, ...action, after: parseItems(after) };
}

const withTermOptions = (command: Declaration) =>
  command
    .option('--after <id>', 'an item that must be done first; may be repeated', repeatable)
    .option('--verify <kind>', `the proof that "done" needs: ${PROOF_KINDS.join(', ')}`)
    .option('--expect <command>', 'the command whose run under todo-run proves it; implies --verify action');

function add(view: StoreView<Draft>, texts: string[], options: TermOptions & { task?: string }, cwd: string): Reply {
  const task = taskNamed(view, options.task);
  const added = addItems(view.state, task.id, texts, termsIn(options, cwd));
  return {
    json: () => added.map(ownedJson),
    lines: () => [`Added ${itemIds(added.map(({ item }) => item.id))} to ${nameOf(task)}.`],
  };
}

const itemIdsOf: Completer = ({ state }) =>
  state.openTasks().flatMap(({ items }) => items.map(({ id, text }) => [formatId('item', id), text] as const));

export const itemGroup: Group = (program, cli) => {
  const item = program
    .command('item')
    .forAgents('allow')
    .completes({ id: itemIdsOf, verify: () => PROOF_KINDS })
    .description("keep a task's checklist")
    .examples(
      'todo item add "Write a failing test" "Fix the redirect"',
      'todo item done i12',
      'todo item block i13 --reason "Needs the staging key from Ops"',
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

  withTermOptions(item.command('add <text...>'))
    .description('add items, one for each quoted text')
    .option('--task <id>', "another task than this session's")
    .examples(
      'todo item add "Tests pass" --verify action --expect "npm test"',
      'todo item add "Find the cause" --verify analysis --after i12',
    )
    .action((texts: string[], options: TermOptions & { task?: string }) =>
      cli.write((view) => add(view, texts, options, cli.host.cwd)),
    );
  item
    .command('ls')
    .alias('list')
    .description('the open items of all open tasks')
    .option('--all', 'done items and closed tasks too')
    .option('--task <id>', 'only this task')
    .action((options: { all?: true; task?: string }) => cli.read((view) => list(view, options)));
  item
    .command('done <id>')
    .description('tick an item; one that asks for proof must have it')
    .option('--result <text>', 'what came of it')
    .option('--from <ids...>', 'for an analysis, the proven items that it was drawn from')
    .option('--reuse', "accept proof from before the task's scope was revised")
    .action((id: string, { result, from, reuse }: { result?: string; from?: string[]; reuse?: true }) =>
      change('Ticked', id, (draft, each) => finishItem(draft, each, { result, from: parseItems(from), reuse })),
    );
  item
    .command('cite <id>')
    .helpGroup(HELP_HEADINGS.proof)
    .description('give an item evidence: a quote from a file of the project')
    .requiredOption('--source <file>', 'inside the project, and no dotfile')
    .requiredOption('--quote <text>', 'words that are in it, white space aside')
    .option('--url <address>', 'the page that the file is a saved copy of; nothing is fetched')
    .action((id: string, { source, quote, url }: { source: string; quote: string; url?: string }) => {
      const file = { ...readCitedFile(cli.context, source), url };
      change('Cited for', id, (draft, each) => citeSource(draft, each, file, quote));
    });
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
  withTermOptions(item.command('edit <id> [text]'))
    .description('change an item; "none" takes away --verify or --after')
    .option('--text <text>', 'the same as the argument')
    .option('--result <text>', 'what has come of it so far')
    .action((id: string, text: string | undefined, options: TermOptions & { text?: string; result?: string }) => {
      if (text === undefined && Object.keys(options).length === 0)
        throw new BadInput('usage', 'There is nothing to change.', `Give the new text: todo item edit ${id} "TEXT"`);
      change('Changed', id, (draft, each) =>
        editItem(draft, each, {
          ...termsIn(options, cli.host.cwd),
          text: text ?? options.text,
          result: options.result,
        }),
      );
    });
  item
    .command('rm <id>')
    .description('remove an item')
    .action((id: string) => change('Removed', id, removeItem));
};
