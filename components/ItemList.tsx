import type { OwnedItem } from '../src/core/tasks/item.ts';
import { progressOf } from '../src/core/tasks/item.ts';
import { itemEntry } from './entries.ts';
import type { Size } from './Lines.tsx';
import { type Entry, fixed, List } from './List.tsx';
import { dim, heading, spaces, span, spread } from './line.ts';

/** `items` has the blocked ones first, and the rest task by task. */
export function ItemList({
  items,
  selected,
  width,
  height,
}: Size & { items: readonly OwnedItem[]; selected?: string }) {
  const entries = items.flatMap(({ task, item }, index): Entry[] => {
    const above = items[index - 1];
    if (item.status === 'blocked')
      return [...(above ? [] : [fixed(heading('Blocked'))]), itemEntry({ task, item }, width, task.title)];
    if (above?.task === task && above.item.status !== 'blocked') return [itemEntry({ task, item }, width)];
    const title: Entry = {
      draw: () => [
        ...(above ? [[]] : []),
        spread([spaces(2), span(task.title, 'strong')], [dim(progressOf(task))], Math.min(width - 1, 80)),
      ],
    };
    return [title, itemEntry({ task, item }, width)];
  });
  return <List entries={entries} selected={selected} width={width} height={height} />;
}
