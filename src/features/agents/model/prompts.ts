import { clipBytes, joined, safeText } from '../../../base/text/text.ts';
import { runLineOf } from '../../../format/command.ts';
import { formatId } from '../../../format/id.ts';
import { itemLine } from '../../../format/task.ts';
import type { Task } from '../../../model/records/task.ts';
import type { OwnedItem } from '../../../model/tasks/item.ts';
import { openItems } from '../../../model/tasks/item.ts';
import { isUncertain, repeatedFailures } from '../../../model/tasks/runnable.ts';

// The prompts that we write for an agent.

const OPENING = 'todo: go on with item';
const FROM_AGENT = 'todo: another agent hands you task';

/** Whether we wrote this prompt with no person behind it. To a hook it looks like any other, but it is no beat. */
export const isMachinePrompt = (prompt: string): boolean =>
  [`${OPENING} i`, FROM_AGENT].some((mark) => prompt.slice(0, 20_000).includes(mark));

/** Linux allows one argument 128 KiB. */
const FIRST_PROMPT_BYTES = 100_000;

/**
 * The first prompt of a conversation that is started on a task. It opens with our own words, so that no title can be
 * taken for an option, a slash command or a shell escape.
 */
export function firstPrompt(task: Task, isFromPerson: boolean): string {
  const items = openItems(task).map((item) => safeText(itemLine(item)));
  const text = joined(
    '\n\n',
    `${isFromPerson ? 'Work on task' : FROM_AGENT} ${task.id}: ${safeText(task.title)}`,
    task.note
      ?.split(/\r?\n/)
      .map((line) => line.split('\t').map(safeText).join('\t'))
      .join('\n'),
    items.length > 0 && ['Open items:', ...items].join('\n'),
  );
  const clipped = clipBytes(text, FIRST_PROMPT_BYTES);
  return clipped === text ? text : `${clipped}\nRead the rest with: todo task show`;
}

function howToProve({ item }: OwnedItem): string {
  const id = formatId('item', item.id);
  if (isUncertain(item)) return 'Its last run never ended: inspect what that did, and do not replay it blindly.';
  if (repeatedFailures(item)) return 'Its runs keep failing: change course, or block it.';
  if (item.receipts || item.earlier || item.citations)
    return 'It has been tried before: read todo task ledger before you repeat anything.';
  if (item.expect) return `Prove it with: ${runLineOf(item)}`;
  if (item.verify === 'evidence') return `Prove it with: todo item cite ${id} --source FILE --quote TEXT`;
  return item.verify === 'analysis' ? 'It needs --result TEXT and --from ITEM.' : '';
}

export function continuationText(owned: OwnedItem): string {
  const id = formatId('item', owned.item.id);
  const lines = [
    `${OPENING} ${id}: ${clipBytes(owned.item.text, 300)}`,
    howToProve(owned),
    `Then: todo item done ${id}. If it needs the person: todo item block ${id} --reason TEXT`,
  ];
  return joined('\n', ...lines.map(safeText));
}
