import { ItemList } from '../../../../components/tasks/ItemList.tsx';
import type { Size } from '../../../../components/ui/layout.tsx';
import { Message } from '../../../../components/ui/Message.tsx';
import { onTarget } from '../../../dashboard/actions/targets.ts';
import { pickTask } from '../../../dashboard/dialogs/pick.ts';
import { cursorOf, targetOf } from '../../../dashboard/state/cursor.ts';
import { useUi } from '../../../dashboard/state/hooks.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import { itemTarget } from '../../../dashboard/state/target.ts';
import type { View } from '../../../dashboard/state/view.ts';
import { type OwnedItem, openItems } from '../../../model/tasks/item.ts';
import { isOpen } from '../../../model/tasks/tree.ts';
import { askItemText, askNewItem, deleteItem, toggleBlocked, toggleItem } from '../actions/items.ts';

/** The open items of all open tasks, blocked ones first. */
const listedItems = selector(
  (ui) => [ui.data.tree],
  (tree): OwnedItem[] => {
    const owned = tree.order.flatMap((node) =>
      node.task.items.length > 0 && isOpen(node) ? openItems(node.task).map((item) => ({ task: node.task, item })) : [],
    );
    return owned.sort((a, b) => Number(b.item.status === 'blocked') - Number(a.item.status === 'blocked'));
  },
);

const targets = selector(
  (ui) => [listedItems(ui)],
  (items) => items.map(itemTarget),
);

function Main(size: Size) {
  const items = useUi(listedItems);
  const selected = useUi(cursorOf);
  if (items.length === 0) return <Message title="No open items." keys={[{ key: 'a', label: 'add one' }]} {...size} />;
  return <ItemList items={items} selected={selected} {...size} />;
}

const addItem = (dash: Dash) =>
  pickTask(dash, {
    title: 'New item in',
    accepts: isOpen,
    first: targetOf(dash.ui)?.task.id ?? dash.model.current?.task.id,
    run: ({ task }) => askNewItem(dash, task),
  });

export const itemsView: View = {
  name: 'items',
  Main,
  targets,
  stops: (ui) => targets(ui).map(({ key }) => key),
  keys: [
    {
      keys: ['enter'],
      help: 'tick or untick; asks before it overrides missing proof',
      hint: 'tick',
      ...onTarget({ item: toggleItem }),
    },
    { keys: ['a'], help: 'add an item', hint: 'add', run: addItem },
    { keys: ['e'], help: 'edit it', hint: 'edit', ...onTarget({ item: askItemText }) },
    { keys: ['b'], help: 'block or unblock it', hint: 'block', ...onTarget({ item: toggleBlocked }) },
    { keys: ['d'], help: 'remove it', hint: 'remove', ...onTarget({ item: deleteItem }) },
  ],
};
