import { selectedNode } from '../../features/tasks/selectors/tree.ts';
import { askAboutGap } from '../../features/time/gaps/actions.ts';
import type { TreeNode } from '../../model/tasks/tree.ts';
import { type Action, actingOn } from '../state/binding.ts';
import { targetOf } from '../state/cursor.ts';
import type { Dash, UiState } from '../state/state.ts';
import type { Target } from '../state/target.ts';

/** An action on the selected task. */
export const onTask = (run: (dash: Dash, node: TreeNode, direction: 1 | -1) => void): Action =>
  actingOn(selectedNode, 'No task is selected; a adds one.', run);

type Handlers = { readonly [K in Target['kind']]?: (dash: Dash, target: Target & { kind: K }) => void } & {
  /** For the view's own task, while the cursor is on none of the others. */
  readonly task?: (dash: Dash, node: TreeNode) => void;
};

const NAMES: Record<keyof Handlers, string> = { task: 'a task', item: 'an item', period: 'a period', gap: 'a gap' };

function handlerFor({ task, item, period, gap }: Handlers, ui: UiState): ((dash: Dash) => void) | undefined {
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

export const settleGap: Handlers['gap'] = (dash, { gap }) => askAboutGap(dash, gap);
