import type { Dash } from '../state.ts';
import { viewState } from '../view.ts';
import { show } from './navigate.ts';

// Views such as a task's detail open from more than one list, and lead back to the one that they were opened from.

const origin = viewState('origin', { name: 'tasks' });

export function visit(dash: Dash, name: string): void {
  origin.set(dash, { name: dash.ui.view.name });
  show(dash, name);
}

export function goBack(dash: Dash): true {
  show(dash, origin.get(dash.ui).name);
  return true;
}
