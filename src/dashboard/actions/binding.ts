import type { TreeNode } from '../../model/tasks/tree.ts';
import { selectedNode, targetOf } from '../state/cursor.ts';
import type { Action, Binding, Dash, Outcome, Target, UiState } from '../state/types.ts';

const KEY_LABELS: Record<string, string> = {
  enter: '⏎',
  escape: 'esc',
  pageup: 'PgUp',
  pagedown: 'PgDn',
  home: 'Home',
  end: 'End',
};

export const keyLabel = (key: string): string => KEY_LABELS[key] ?? key;

/** What one of the binding's keys leads to, or why it leads nowhere. */
export const runBinding = (dash: Dash, binding: Binding, key: string): Outcome =>
  binding.unavailable?.(dash.ui) ?? binding.run(dash, binding.backKeys?.includes(key) ? -1 : 1, key);

export const VERTICAL = { keys: ['j', 'down'], backKeys: ['k', 'up'] };
export const HORIZONTAL = { keys: ['l', 'right'], backKeys: ['h', 'left'] };

/** An action on whatever `find` finds. While it finds nothing, the action is unavailable for that `reason`. */
export const actingOn = <T>(
  find: (ui: UiState) => T | undefined,
  reason: string,
  run: (dash: Dash, found: T, direction: 1 | -1) => Outcome,
): Action => ({
  unavailable: (ui) => (find(ui) === undefined ? reason : undefined),
  run(dash, direction) {
    const found = find(dash.ui);
    return found === undefined ? undefined : run(dash, found, direction);
  },
});

/** An action on the selected task. */
export const onTask = (run: (dash: Dash, node: TreeNode, direction: 1 | -1) => Outcome): Action =>
  actingOn(selectedNode, 'No task is selected; a adds one.', run);

type Handlers = { readonly [K in Target['kind']]?: (dash: Dash, target: Target & { kind: K }) => Outcome } & {
  /** For the view's task, while the cursor is not on an item, a period or a gap. */
  readonly task?: (dash: Dash, node: TreeNode) => Outcome;
};

const NAMES: Record<keyof Handlers, string> = { task: 'a task', item: 'an item', period: 'a period', gap: 'a gap' };

function handlerFor({ task, item, period, gap }: Handlers, ui: UiState): ((dash: Dash) => Outcome) | undefined {
  const target = targetOf(ui);
  if (target?.kind === 'item') return item && ((dash) => item(dash, target));
  if (target?.kind === 'period') return period && ((dash) => period(dash, target));
  if (target?.kind === 'gap') return gap && ((dash) => gap(dash, target));
  const node = ui.view.task?.(ui);
  return node && task && ((dash) => task(dash, node));
}

/** An action on whatever the cursor is on. On anything that has no handler, it says what it needs. */
export function onTarget(handlers: Handlers): Action {
  const kinds = Object.entries(NAMES).flatMap(([kind, name]) => (kind in handlers ? [name] : []));
  const needed = kinds.join(', ').replace(/, ([^,]+)$/, ' or $1');
  return actingOn(
    (ui) => handlerFor(handlers, ui),
    `That key needs the cursor on ${needed}.`,
    (dash, handle) => handle(dash),
  );
}
