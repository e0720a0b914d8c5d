import { cursorOf, targetOf } from '../selectors/cursor.ts';
import { selectedNode } from '../selectors/tasks.ts';
import { timelineDay, timelineOf } from '../selectors/timeline.ts';
import type { Dash } from '../state.ts';
import { setCursor } from './navigate.ts';
import { askNewPeriod } from './periods.ts';

export function addPeriod(dash: Dash): void {
  const { ui } = dash;
  askNewPeriod(dash, timelineOf(ui).props.day, (targetOf(ui) ?? selectedNode(ui))?.task.id);
}

export function stepDay(dash: Dash, by: number): void {
  timelineDay.set(dash, { offset: Math.min(0, timelineDay.get(dash.ui).offset + by) });
  setCursor(dash, timelineOf(dash.ui).targets.at(by > 0 ? 0 : -1)?.key);
}

function place({ ui }: Dash) {
  const { props, targets } = timelineOf(ui);
  const cursor = cursorOf(ui);
  return { lanes: props.lanes, targets, index: targets.findIndex(({ key }) => key === cursor) };
}

/** To the next or the previous period in time, and past the day's last one into the next day. */
export function stepPeriod(dash: Dash, by: 1 | -1): void {
  const { targets, index } = place(dash);
  const next = targets[index + by];
  if (next) setCursor(dash, next.key);
  else if (timelineDay.get(dash.ui).offset + by <= 0) stepDay(dash, by);
}

/** To the period in the next lane that is nearest in time. */
export function stepLane(dash: Dash, by: 1 | -1): void {
  const { lanes, targets, index } = place(dash);
  const from = targets[index];
  if (!from) return;
  const lane = lanes[lanes.findIndex(({ id }) => id === from.task.id) + by];
  const distance = (target: typeof from) => Math.abs(target.start + target.end - from.start - from.end);
  const [nearest] = targets.filter(({ task }) => task.id === lane?.id).sort((a, b) => distance(a) - distance(b));
  if (nearest) setCursor(dash, nearest.key);
}
