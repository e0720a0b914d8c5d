import { ItemList } from '../../../components/ItemList.tsx';
import type { Size } from '../../../components/layout.tsx';
import { Message } from '../../../components/Message.tsx';
import { type OwnedItem, openItems } from '../../core/tasks/item.ts';
import { isOpen } from '../../core/tasks/tree.ts';
import { askItemText, askNewItem, deleteItem, toggleBlocked, toggleItem } from '../actions/items.ts';
import { pickTask } from '../actions/pick.ts';
import { onTarget } from '../actions/targets.ts';
import { useUi } from '../hooks.ts';
import { selector } from '../selector.ts';
import { cursorOf, targetOf } from '../selectors/cursor.ts';
import { itemTarget } from '../selectors/target.ts';
import type { Dash } from '../state.ts';
import type { View } from '../view.ts';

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
