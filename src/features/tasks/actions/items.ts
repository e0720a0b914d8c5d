import { MARKS } from '../../../../components/ui/marks.tsx';
import { itemKey } from '../../../../components/ui/row-keys.ts';
import { listSome } from '../../../base/errors/refusal.ts';
import { setCursor } from '../../../dashboard/actions/navigate.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { form, pickFrom, question, yes } from '../../../dashboard/dialogs/open.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Form, Outcome, Picker, Write } from '../../../dashboard/state/types.ts';
import type { Task } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';
import {
  addItems,
  blockItem,
  editItem,
  type OwnedItem,
  openItems,
  removeItem,
  reopenItem,
} from '../../../model/tasks/item.ts';
import { awaitedBy } from '../../../model/tasks/runnable.ts';
import { isOpen } from '../../../model/tasks/tree.ts';
import { finishItem, missingProofOf, overrideItem } from '../../proof/model/proof.ts';
import { openDetail } from './tree.ts';

export const askNewItem = (dash: Dash, task: Task): Form =>
  form(`New item in ${quoted(task)}`, [{ label: 'Text' }], ([text = '']) =>
    write(
      (draft) => addItems(draft, task.id, [text]),
      ([added]) => added && setCursor(dash, itemKey(added.item)),
    ),
  );

export function toggleItem(_: Dash, { item }: OwnedItem): Write {
  if (item.status === 'done')
    return write(
      (draft) => reopenItem(draft, item.id),
      () => `Reopened "${item.text}".`,
    );
  const ticked = ({ item: { overridden } }: OwnedItem) =>
    `Ticked "${item.text}"${overridden ? '; it is marked as overridden' : ''}.`;
  const override = write((draft) => overrideItem(draft, item.id), ticked);
  const offerOverride = question(({ state }) => {
    const task = state.ownerOf('items', item.id);
    const obstacle = task && whyNotDone(state, task, item.id);
    return obstacle ? { title: 'Tick it anyway?', notes: [obstacle], choices: yes('override', override) } : undefined;
  });
  return {
    ...write((draft) => finishItem(draft, item.id), ticked),
    ifRefused: ({ code }) => (code === 'unproven' || code === 'waiting' ? offerOverride : undefined),
  };
}

/** Why an open item cannot be ticked as it is, if it cannot. */
function whyNotDone(state: State, task: Task, id: number): string | undefined {
  const item = task.items.find((each) => each.id === id);
  if (!item || item.status === 'done') return undefined;
  const awaited = awaitedBy(task, item).map(({ text }) => `"${text}"`);
  if (awaited.length > 0) return `It waits on ${listSome(awaited, 3)}.`;
  const missing = missingProofOf(state, task, item);
  return missing && `It is not proven: ${missing.cause}.`;
}

export const askItemText = (_: Dash, { item }: OwnedItem): Form =>
  form('Edit item', [{ label: 'Text', value: item.text }], ([text]) =>
    text === undefined ? undefined : write((draft) => editItem(draft, item.id, { text })),
  );

export const toggleBlocked = (_: Dash, { item }: OwnedItem): Outcome =>
  item.status === 'blocked'
    ? write(
        (draft) => reopenItem(draft, item.id),
        () => `"${item.text}" is no longer blocked.`,
      )
    : form('Block item', [{ label: 'Reason', placeholder: 'who must do what' }], ([reason = '']) =>
        write((draft) => blockItem(draft, item.id, reason)),
      );

export const deleteItem = (_: Dash, { item }: OwnedItem): Write =>
  write(
    (draft) => removeItem(draft, item.id),
    () => `Removed "${item.text}"; u undoes it.`,
  );

/** Lists the open items of all open tasks, and leads to the one that is picked. */
export function findOpenItem(dash: Dash): Picker {
  const options = dash.model.tree.order.filter(isOpen).flatMap((node) =>
    openItems(node.task).map((item) => ({
      label: item.text,
      mark: item.status === 'blocked' ? MARKS.blocked : MARKS.open,
      folders: [node.task.title],
      run: () => openDetail(dash, node, itemKey(item)),
    })),
  );
  return pickFrom('Open items', '', (typed) =>
    options.filter(({ label, folders }) => `${label} ${folders}`.toLowerCase().includes(typed.trim().toLowerCase())),
  );
}
