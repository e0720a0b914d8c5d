import type { Task } from '../../src/model/records/task.ts';
import { type OwnedItem, progressOf } from '../../src/model/tasks/item.ts';
import { Cell, Fill, Row, type Size } from '../ui/layout.tsx';
import { Heading } from '../ui/marks.tsx';
import { type Entry, fixedEntry, ScrollList } from '../ui/ScrollList.tsx';
import { textWidth } from '../ui/text-width.ts';
import { itemEntry } from './entries.tsx';

function TaskHeading({ task, isFirst, width }: { task: Task; isFirst: boolean; width: number }) {
  return (
    <Row
      width={Math.min(width - 1, Math.max(80, textWidth(`  ${task.title} ${progressOf(task)}`)))}
      paddingLeft={2}
      marginTop={isFirst ? 0 : 1}
    >
      <Fill tone="strong">{task.title}</Fill>
      <Cell tone="dim">{progressOf(task)}</Cell>
    </Row>
  );
}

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
      return [
        ...(above ? [] : [fixedEntry(<Heading title="Blocked" />)]),
        itemEntry({ task, item }, width, task.title),
      ];
    if (above?.task === task && above.item.status !== 'blocked') return [itemEntry({ task, item }, width)];
    return [
      { render: () => <TaskHeading task={task} isFirst={!above} width={width} /> },
      itemEntry({ task, item }, width),
    ];
  });
  return <ScrollList entries={entries} selected={selected} width={width} height={height} />;
}
