import { deepEqual } from '../../base/equal.ts';
import type { Dash, MenuMode } from '../state/state.ts';

// A question stays open while agents write. So each keeps the action that asked it, and is asked again from the store
// as it now stands. An asker needs no code for this, as long as it changes the store only through `dash.write`.

/** Runs an action. If that opens a question, the question follows the store by way of `askAgain`. */
export function runAsking(dash: Dash, action: () => void, askAgain = action): void {
  action();
  const { modes, data } = dash.ui;
  const menu = modes.at(-1);
  if (menu?.kind === 'menu') dash.set({ modes: modes.with(-1, { askAgain, ...menu, rev: data.state.head.rev }) });
}

const offers = ({ choices }: MenuMode) => choices.map(({ key, label }) => `${key} ${label}`);

/** Brings the open question up to date, or closes it if it would no longer be asked. */
export function followStore(dash: Dash): void {
  const { modes, data } = dash.ui;
  const shown = modes.at(-1);
  // The gap prompt closes what is above it when its own facts change.
  if (shown?.kind !== 'menu' || !shown.askAgain || modes[0]?.kind === 'gap') return;
  const fresh = dash.rehearse(shown.askAgain);
  if (fresh?.kind !== 'menu' || fresh.title !== shown.title) {
    dash.set({ modes: [] });
    dash.say('That has just changed elsewhere, so nothing was done.');
    return;
  }
  const { rev } = data.state.head;
  // A figure that only grows with the clock is no surprise.
  const hasChanged =
    !deepEqual(offers(fresh), offers(shown)) || (rev !== shown.rev && !deepEqual(fresh.notes, shown.notes));
  const changes = (shown.changes ?? 0) + Number(hasChanged);
  dash.set({ modes: modes.with(-1, { ...fresh, askAgain: shown.askAgain, rev, changes }) });
}

/** The question as the store has it this instant; undefined if that is not what the person has read. */
export function stillAsked(dash: Dash, shown: MenuMode): MenuMode | undefined {
  dash.reload();
  const menu = dash.ui.modes.at(-1);
  return menu?.kind === 'menu' && (menu.changes ?? 0) === (shown.changes ?? 0) ? menu : undefined;
}
