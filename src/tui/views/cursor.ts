import { detailEntries } from '../../../components/Detail.tsx';
import { itemKey } from '../../../components/entries.ts';
import type { Entry } from '../../../components/List.tsx';
import { reportColumns } from '../../../components/ReportView.tsx';
import { presentSessions } from '../../core/sessions/presence.ts';
import type { Model } from '../model.ts';
import type { UiState } from '../state.ts';
import { detailProps } from './detail.ts';
import { listedItems } from './items.ts';
import { reportProps } from './report.ts';
import { ALL_TIME, itemTarget, type Target, timeTargets } from './target.ts';
import { selectedNode } from './tasks.ts';
import { dayPicture } from './timeline.ts';

const keysOf = (entries: readonly Entry[]) => entries.flatMap(({ key }) => key ?? []);

/** Where the cursor can stop in the current view, in order. The task tree keeps its own selection. */
export function stopsOf(ui: UiState, model: Model): string[] {
  const node = selectedNode(ui);
  if (ui.view === 'detail' && node) return keysOf(detailEntries(detailProps(model, node), ui.columns));
  if (ui.view === 'timeline') return dayPicture(model, ui.dayOffset).targets.map(({ key }) => key);
  if (ui.view === 'items') return listedItems(model.tree).map(({ item }) => itemKey(item));
  if (ui.view === 'agents') return presentSessions(model.state, model.now).map(({ id }) => id);
  if (ui.view === 'report')
    return reportColumns(reportProps(model, ui.report), ui.columns).flatMap(({ entries }) => keysOf(entries));
  return [];
}

/** Until it has been moved, it rests on the timeline's latest period and on any other view's first row. */
export function cursorOf(ui: UiState, model: Model): string | undefined {
  const stops = stopsOf(ui, model);
  return stops.find((key) => key === ui.cursors[ui.view]) ?? stops.at(ui.view === 'timeline' ? -1 : 0);
}

function targetsOf(ui: UiState, model: Model): readonly Target[] {
  const task = selectedNode(ui)?.task;
  if (ui.view === 'detail' && task)
    return [...task.items.map((item) => itemTarget({ task, item })), ...timeTargets(task, ALL_TIME, model.now)];
  if (ui.view === 'timeline') return dayPicture(model, ui.dayOffset).targets;
  return ui.view === 'items' ? listedItems(model.tree).map(itemTarget) : [];
}

export function targetOf(ui: UiState, model: Model): Target | undefined {
  const cursor = cursorOf(ui, model);
  return targetsOf(ui, model).find(({ key }) => key === cursor);
}
