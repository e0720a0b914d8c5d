import { clipBytes, joined, safeText } from '../../../base/text/text.ts';
import { runLineOf } from '../../../format/command.ts';
import { formatId } from '../../../format/id.ts';
import type { OwnedItem } from '../../../model/tasks/item.ts';
import { isUncertain, repeatedFailures } from '../../../model/tasks/runnable.ts';

const OPENING = 'todo: go on with item';

/** Some clients resubmit a stop hook's output as a prompt. That must not count as a beat. */
export const isContinuation = (prompt: string): boolean => prompt.slice(0, 20_000).includes(`${OPENING} i`);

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
