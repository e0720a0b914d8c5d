import { itemKey } from '../../../../components/tasks/entries.tsx';
import { Refusal } from '../../../base/errors/refusal.ts';
import { setCursor } from '../../../dashboard/actions/navigate.ts';
import { ask, confirm } from '../../../dashboard/dialogs/pick.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import type { Task } from '../../../model/records/task.ts';
import { addItems, blockItem, editItem, type OwnedItem, removeItem, reopenItem } from '../../../model/tasks/item.ts';
import { finishItem, overrideItem } from '../../proof/model/proof.ts';

export function askNewItem(dash: Dash, task: Task): void {
  ask(dash, `New item in ${quoted(task)}`, [{ label: 'Text' }], ([text = '']) => {
    const [added] = dash.write((draft) => addItems(draft, task.id, [text]));
    if (added) setCursor(dash, itemKey(added.item));
  });
}

export function toggleItem(dash: Dash, { item }: OwnedItem): void {
  try {
    dash.write((draft) => (item.status === 'done' ? reopenItem : finishItem)(draft, item.id));
    dash.say(`${item.status === 'done' ? 'Reopened' : 'Ticked'} "${item.text}".`);
  } catch (error) {
    if (!(error instanceof Refusal && ['unproven', 'waiting'].includes(error.code))) throw error;
    confirm(dash, 'Tick it anyway?', [error.message], 'override', () => {
      const { overridden } = dash.write((draft) => overrideItem(draft, item.id)).item;
      dash.say(`Ticked "${item.text}"${overridden ? '; it is marked as overridden' : ''}.`);
    });
  }
}

export function askItemText(dash: Dash, { item }: OwnedItem): void {
  ask(dash, 'Edit item', [{ label: 'Text', value: item.text }], ([text]) => {
    if (text !== undefined) dash.write((draft) => editItem(draft, item.id, { text }));
  });
}

export function toggleBlocked(dash: Dash, { item }: OwnedItem): void {
  if (item.status === 'blocked') dash.write((draft) => reopenItem(draft, item.id));
  else
    ask(dash, 'Block item', [{ label: 'Reason', placeholder: 'who must do what' }], ([reason = '']) =>
      dash.write((draft) => blockItem(draft, item.id, reason)),
    );
}

export function deleteItem(dash: Dash, { item }: OwnedItem): void {
  dash.write((draft) => removeItem(draft, item.id));
  dash.say(`Removed "${item.text}"; u undoes it.`);
}
