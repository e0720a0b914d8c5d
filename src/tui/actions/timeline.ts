import type { Dash } from '../state.ts';
import { cursorOf } from '../views/cursor.ts';
import { dayPicture } from '../views/timeline.ts';
import { setCursor } from './navigate.ts';

export function stepDay(dash: Dash, by: number): void {
  dash.set({ dayOffset: Math.min(0, dash.ui.dayOffset + by) });
  const { targets } = dayPicture(dash.model, dash.ui.dayOffset);
  setCursor(dash, targets.at(by > 0 ? 0 : -1)?.key);
}

function place({ ui, model }: Dash) {
  const { props, targets } = dayPicture(model, ui.dayOffset);
  const cursor = cursorOf(ui, model);
  return { lanes: props.lanes, targets, index: targets.findIndex(({ key }) => key === cursor) };
}

/** To the next or the previous period in time, and past the day's last one into the next day. */
export function stepPeriod(dash: Dash, by: 1 | -1): void {
  const { targets, index } = place(dash);
  const next = targets[index + by];
  if (next) setCursor(dash, next.key);
  else if (dash.ui.dayOffset + by <= 0) stepDay(dash, by);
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
