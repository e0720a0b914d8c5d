import { moved } from '../../../components/scroll.ts';
import { lineage } from '../../core/tasks/tree.ts';
import { layoutOf } from '../layout.ts';
import { type Dash, SORTS, type ViewName } from '../state.ts';
import { textOf } from '../text-field.ts';
import { cursorOf, stopsOf } from '../views/cursor.ts';
import { selectedIndex, selectedNode, visibleNodes } from '../views/tasks.ts';

export const setCursor = (dash: Dash, key: string | undefined): void =>
  dash.set({ cursors: { ...dash.ui.cursors, [dash.ui.view]: key } });

export function move(dash: Dash, by: number): void {
  const { ui, model } = dash;
  if (ui.view === 'tasks') {
    const nodes = visibleNodes(ui);
    dash.set({ selected: nodes[moved(selectedIndex(ui), by, nodes.length)]?.task.id });
    return;
  }
  const stops = stopsOf(ui, model);
  setCursor(dash, stops[moved(stops.indexOf(cursorOf(ui, model) ?? ''), by, stops.length)]);
}

export const movePage = (dash: Dash, pages: number): void =>
  move(dash, pages * Math.max(1, layoutOf(dash.ui).main.height - 1));

/** Runs a change to the rows. The cursor stays on its row, or if that has gone, on the one next to it. */
export function keepingPlace(dash: Dash, change: () => void): void {
  const { ui, model } = dash;
  const [id = 0, index] = [selectedNode(ui)?.task.id, selectedIndex(ui)];
  const cursor = cursorOf(ui, model);
  const stop = stopsOf(ui, model).indexOf(cursor ?? '');
  change();
  if (ui.view === 'detail' && !dash.model.tree.byId.has(id)) show(dash, 'tasks');
  if (dash.ui.view === 'tasks') {
    const nodes = visibleNodes(dash.ui);
    if (!nodes.some(({ task }) => task.id === id))
      dash.set({ selected: nodes[moved(index, 0, nodes.length)]?.task.id });
    else if (!dash.model.tree.byId.has(ui.selected ?? 0)) dash.set({ selected: id });
  } else if (cursor) {
    const stops = stopsOf(dash.ui, dash.model);
    setCursor(dash, stops.includes(cursor) ? cursor : stops[moved(stop, 0, stops.length)]);
  }
}

/** Selects a task, and opens whatever would hide it. */
export function reveal(dash: Dash, id: number): void {
  const node = dash.model.tree.byId.get(id);
  if (!node) return;
  const above = lineage(node)
    .slice(0, -1)
    .map(({ task }) => task.id);
  if (above.some((each) => dash.ui.folded.includes(each)))
    dash.set({ folded: dash.ui.folded.filter((each) => !above.includes(each)) });
  dash.set({ selected: id });
  if (!visibleNodes(dash.ui).includes(node)) dash.set({ filter: '' });
}

/** A filter looks inside folded folders, so under one a fold would only be a surprise later. */
const showsFolds = ({ ui }: Dash) => !ui.filter.trim();

export function fold(dash: Dash): void {
  const node = selectedNode(dash.ui);
  if (!node || dash.ui.view !== 'tasks') return;
  const { folded } = dash.ui;
  if (showsFolds(dash) && node.children.length > 0 && !folded.includes(node.task.id))
    dash.set({ folded: [...folded, node.task.id], selected: node.task.id });
  else if (node.parent) dash.set({ selected: node.parent.task.id });
}

export function unfold(dash: Dash): void {
  const node = selectedNode(dash.ui);
  const { folded } = dash.ui;
  if (!node || dash.ui.view !== 'tasks') return;
  if (showsFolds(dash) && folded.includes(node.task.id))
    dash.set({ folded: folded.filter((id) => id !== node.task.id) });
  else if (node.children.length > 0) move(dash, 1);
}

export const show = (dash: Dash, view: ViewName): void => dash.set({ view });

export function toggleDetail(dash: Dash): void {
  const selected = selectedNode(dash.ui)?.task.id;
  if (dash.ui.view === 'detail') show(dash, 'tasks');
  else if (selected) dash.set({ view: 'detail', selected, cursors: { ...dash.ui.cursors, detail: undefined } });
}

export function backOut(dash: Dash): void {
  if (dash.ui.view !== 'tasks') show(dash, 'tasks');
  else dash.set({ filter: '' });
}

export function toggleClosed(dash: Dash): void {
  dash.set({ showClosed: !dash.ui.showClosed });
  dash.say(`Closed tasks are ${dash.ui.showClosed ? 'shown' : 'hidden'}.`);
}

export function cycleSort(dash: Dash): void {
  const sort = SORTS[(SORTS.indexOf(dash.ui.sort) + 1) % SORTS.length] ?? 'added';
  dash.set({ sort, selected: selectedNode(dash.ui)?.task.id });
  dash.say({ added: 'In the order added.', recent: 'Last used first.', total: 'Largest total first.' }[sort]);
}

export function askFilter(dash: Dash): void {
  dash.open({
    kind: 'form',
    title: 'Filter',
    fields: [{ label: 'Show', placeholder: 'words, or type:bug', ...textOf(dash.ui.filter) }],
    focus: 0,
    onChange: ([filter = '']) => dash.set({ filter }),
    submit: ([filter = '']) => dash.set({ filter }),
  });
}
