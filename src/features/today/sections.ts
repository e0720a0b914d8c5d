import { dim, span } from '../../../components/ui/Line.tsx';
import { MARKS } from '../../../components/ui/marks.tsx';
import { itemKey } from '../../../components/ui/row-keys.ts';
import type { RuleRow } from '../../../components/ui/rows.tsx';
import { dayOf } from '../../base/dates/calendar.ts';
import { formatAmount } from '../../base/dates/duration.ts';
import { MINUTE } from '../../base/range.ts';
import { joined } from '../../base/text/text.ts';
import { isWorkable } from '../../dashboard/dialogs/open.ts';
import { cached, modelOf, selector } from '../../dashboard/state/selector.ts';
import { byUrgency } from '../../dashboard/state/top-rows.ts';
import type { Alert, UiState } from '../../dashboard/state/types.ts';
import type { Item } from '../../model/records/item.ts';
import type { OwnedItem } from '../../model/tasks/item.ts';
import { isFolder, isOpen, lineage, orderOf, type TreeNode } from '../../model/tasks/tree.ts';
import { agentAlert, needsPerson } from '../agents/view/alerts.ts';
import { endedAlerts } from '../agents/view/ended.ts';
import { compareByPlan, finishedAt, nextTasks, urgencyOf } from '../planning/model/next.ts';
import { openDetail } from '../tasks/actions/tree.ts';
import { agentStatuses } from '../tasks/selectors/activity.ts';
import { estimatesOf } from '../tasks/selectors/rows.ts';

const NEXT_SHOWN = 8;

/** What changes only with the store and the date. */
const planOf = selector(
  (ui) => [ui.data.tree, dayOf(ui.now).start],
  (tree, today) => {
    const open = tree.order.filter(isOpen);
    return {
      planned: open
        .filter(({ task }) => urgencyOf(task, today) !== 'later')
        .sort(({ task: a }, { task: b }) => compareByPlan(a, b, today) || orderOf(a) - orderOf(b)),
      later: nextTasks(tree, today).filter(({ task }) => urgencyOf(task, today) === 'later'),
      done: tree.order.filter((node) => (finishedAt(node.task) ?? -1) >= today && !isFolder(node)),
      blocked: open.flatMap((node) =>
        node.task.items.filter(({ status }) => status === 'blocked').map((item) => ({ node, item })),
      ),
    };
  },
);

/** The person's own time today on each task and folder that has any. */
export const spentToday = selector(
  (ui) => [modelOf(ui)],
  ({ tree, timeline, now }) =>
    new Map(
      [...timeline.totalsIn(dayOf(now))].flatMap(([id, { focus }]): [TreeNode, number][] => {
        const node = tree.byId.get(id);
        return node ? [[node, focus]] : [];
      }),
    ),
);

/** The lists of tasks in Today. No task is in two of them. */
export const todayOf = selector(
  (ui) => [planOf(ui), spentToday(ui), ui.data.tree, ui.now],
  ({ planned, later, done }, spent, tree, now) => {
    const isBegun = (node: TreeNode) => node.task.clock !== null || (spent.get(node) ?? 0) >= MINUTE;
    const worked = [...new Set([...spent.keys(), ...tree.clocked])]
      .filter((node) => isWorkable(node) && isBegun(node) && urgencyOf(node.task, now) === 'later')
      .sort((a, b) => orderOf(a.task) - orderOf(b.task));
    const others = later.filter((node) => !worked.includes(node));
    return { planned, worked, next: others.slice(0, NEXT_SHOWN), done, later: others.length };
  },
);

/** Such as "1/4 done · 3h 30m left", for the rule above the day's plan. */
function planStatus(ui: UiState): string {
  const { planned, done } = todayOf(ui);
  const finished = done.filter(({ task }) => urgencyOf(task, ui.now) !== 'later').length;
  // A folder that is in the plan already stands for what is in it.
  const estimates = planned
    .filter((node) => !lineage(node).some((each) => each !== node && planned.includes(each)))
    .flatMap((node) => estimatesOf(ui)(node) ?? []);
  const left = estimates.reduce((sum, { seconds, spent }) => sum + Math.max(0, seconds - spent), 0);
  // Rounded up, as the time spent is rounded down, so that the two make the estimate.
  return joined(
    ' · ',
    finished > 0 && `${finished}/${finished + planned.length} done`,
    left > 0 && `${formatAmount(left + MINUTE - 1)} left`,
  );
}

/** A blocked item, which `b` frees. */
export type Need = Alert & { readonly item?: OwnedItem };

const blockedNeed = (node: TreeNode, item: Item): Need => ({
  key: itemKey(item),
  urgency: 'gap',
  task: node,
  item: { task: node.task, item },
  mark: MARKS.blocked,
  name: span(item.text),
  figures: [span('blocked', 'warn')],
  summary: [[span(item.reason ?? '', 'warn')], [dim(node.task.title)]],
  hint: 'detail',
  open: (dash) => openDetail(dash, node, itemKey(item)),
});

export type TodayLine = TreeNode | Need | RuleRow;

/** Every row of Today. What needs the person comes first, and an empty section takes no room. */
export const linesOf = cached(
  (ui) => [modelOf(ui), ui.viewStates],
  (ui): TodayLine[] => {
    const { planned, worked, next, done, later } = todayOf(ui);
    const statuses = agentStatuses(ui).filter(({ session, isHalted }) => isHalted || session.presence);
    const agents = (need: boolean) =>
      statuses.filter((each) => needsPerson(each, modelOf(ui)) === need).map((each) => agentAlert(ui, each));
    const needs = [
      ...[...agents(true), ...ui.features.flatMap((feature) => feature.needs?.(ui) ?? [])].sort(byUrgency),
      ...planOf(ui).blocked.map(({ node, item }) => blockedNeed(node, item)),
    ];
    const section = (rule: string, lines: readonly TodayLine[], aside?: string) =>
      lines.length > 0 ? [{ rule, aside }, ...lines] : [];
    return [
      ...section('needs you', needs),
      ...section('planned', planned, planStatus(ui)),
      ...section('agents', [...agents(false), ...endedAlerts(ui)]),
      ...section('also worked on', worked),
      ...section('next', next, later > next.length ? `${next.length} of ${later}` : ''),
      ...section('done', done),
    ];
  },
);
