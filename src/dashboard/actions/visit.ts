import type { Dash } from '../state/state.ts';
import { viewState } from '../state/view.ts';
import { setKeepingPlace, show } from './navigate.ts';

// Views such as a task's detail open from more than one list, and lead back to the one that they were opened from.

const origins = viewState<Record<string, string>>('origins', {});

export function visit(dash: Dash, name: string): void {
  origins.set(dash, { [name]: dash.ui.view.name });
  show(dash, name);
}

export function goBack(dash: Dash): true {
  show(dash, origins.get(dash.ui)[dash.ui.view.name] ?? 'tasks');
  // What that view showed may have been removed meanwhile.
  setKeepingPlace(dash, {});
  return true;
}
