import { itemKey } from '../../../components/tasks/entries.tsx';
import type { TaskRow } from '../../../components/tasks/TaskTree.tsx';
import type { DaySum, NeedRow } from '../../../components/today/Today.tsx';
import { dayOf } from '../../base/dates/calendar.ts';
import { dateAt } from '../../base/dates/calendar-date.ts';
import { formatAmount } from '../../base/dates/duration.ts';
import { MINUTE } from '../../base/range.ts';
import { plural } from '../../base/text/text.ts';
import { markedNodes } from '../../dashboard/state/marks.ts';
import { foldersOf, modelOf, nameFor } from '../../dashboard/state/model.ts';
import { selector } from '../../dashboard/state/selector.ts';
import { activityOf } from '../../format/session.ts';
import { overrunOf } from '../../model/reports/estimate.ts';
import { presentSessions } from '../../model/sessions/presence.ts';
import { isFolder, isOpen, lineage, orderOf, type TreeNode } from '../../model/tasks/tree.ts';
import { secondsOfGaps } from '../../model/timeline/gaps.ts';
import { compareByPlan, isBlocked, nextTasks, urgencyOf } from '../planning/model/next.ts';
import { basicRow, estimatesOf, planFacts } from '../tasks/selectors/rows.ts';

const NEXT_SHOWN = 8;
const FOLDER_COLUMN_AT = 160;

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
      done: tree.order.filter((node) => (node.task.closedAt ?? -1) >= today && !isFolder(node)),
      blocked: open.flatMap((node) =>
        node.task.items.filter(({ status }) => status === 'blocked').map((item) => ({ node, item })),
      ),
    };
  },
);

/** The person's own time today on each task and folder that has any. */
const spentToday = selector(
  (ui) => [modelOf(ui)],
  ({ tree, timeline, now }) =>
    new Map(
      [...timeline.totalsIn(dayOf(now))].flatMap(([id, { focus }]): [TreeNode, number][] => {
        const node = tree.byId.get(id);
        return node ? [[node, focus]] : [];
      }),
    ),
);

export type Need = NeedRow &
  (
    | { readonly kind: 'agent'; readonly session: string }
    | { readonly kind: 'gaps' }
    | { readonly kind: 'task'; readonly node: TreeNode; readonly stop?: string }
  );

/** What cannot go on without the person, the most pressing first. */
const needsOf = selector(
  (ui) => [modelOf(ui), planOf(ui).blocked],
  (model, blocked): Need[] => {
    const { state, tree, now } = model;
    const agents = (activity: 'permission' | 'waiting') =>
      presentSessions(state, now)
        .filter(({ ended, presence }) => !ended && presence?.activity === activity)
        .map(
          (session): Need => ({
            kind: 'agent',
            key: `agent ${session.id}`,
            session: session.id,
            mark: activity,
            text: nameFor(model, session),
            aside: activityOf(session, now),
            detail: state.boundTask(session.id)?.title,
          }),
        );
    const halted = model.waiting.flatMap(({ id, title, why, halt }): Need[] => {
      const node = tree.byId.get(id ?? 0);
      // A permission and a blocked item have rows of their own.
      if (!node || !halt || halt === 'blocked') return [];
      return [{ kind: 'task', key: `halted ${id}`, node, mark: 'waiting', text: title, detail: why }];
    });
    const gaps: Need = {
      kind: 'gaps',
      key: 'gaps',
      mark: 'gap',
      text: `${plural(model.gaps.length, 'gap')} to settle`,
      aside: formatAmount(secondsOfGaps(model.gaps)),
    };
    const items = blocked.map(
      ({ node, item }): Need => ({
        kind: 'task',
        key: itemKey(item),
        stop: itemKey(item),
        node,
        mark: 'blocked',
        text: item.text,
        aside: 'blocked',
        detail: `${node.task.title}: ${item.reason ?? ''}`,
      }),
    );
    return [
      ...agents('permission'),
      ...halted,
      ...agents('waiting'),
      ...(model.gaps.length > 0 ? [gaps] : []),
      ...items,
    ];
  },
);

/** The lists of the Today view. No task is in two of them. */
export const todayOf = selector(
  (ui) => [planOf(ui), spentToday(ui), needsOf(ui), ui.data.tree, ui.now],
  ({ planned, later, done }, spent, needs, tree, now) => {
    const isBegun = (node: TreeNode) => node.task.clock !== null || (spent.get(node) ?? 0) >= MINUTE;
    const worked = [...new Set([...spent.keys(), ...tree.clocked])]
      .filter((node) => isOpen(node) && !isFolder(node) && isBegun(node) && urgencyOf(node.task, now) === 'later')
      .sort((a, b) => orderOf(a.task) - orderOf(b.task));
    const next = later
      .slice(0, NEXT_SHOWN + worked.length)
      .filter((node) => !worked.includes(node))
      .slice(0, NEXT_SHOWN);
    return {
      planned,
      needs,
      worked,
      next,
      done,
      later: later.length - worked.filter((node) => !isBlocked(node.task)).length,
    };
  },
);

/** The day's plan in sum, with what of it was finished today. */
export const daySumOf = selector(
  (ui) => [planOf(ui), spentToday(ui), estimatesOf(ui), dayOf(ui.now).start],
  ({ planned, done }, spent, estimateOf, today): DaySum => {
    const finished = done.filter(({ task }) => urgencyOf(task, today) !== 'later');
    const all = new Set([...planned, ...finished]);
    // A folder that is in the plan already stands for what is in it.
    const outermost = [...all].filter((node) => !lineage(node).some((each) => each !== node && all.has(each)));
    const sum = { seconds: 0, spent: 0, left: 0, over: 0 };
    for (const node of outermost) {
      const estimate = estimateOf(node);
      if (!estimate) continue;
      sum.seconds += estimate.seconds;
      sum.spent += estimate.spent;
      sum.over += overrunOf(estimate);
      if (isOpen(node)) sum.left += Math.max(0, estimate.seconds - estimate.spent);
    }
    return {
      ...sum,
      tasks: all.size,
      done: finished.length,
      unestimated: outermost.filter((node) => isOpen(node) && !estimateOf(node)).length,
      today: outermost.reduce((total, node) => total + (spent.get(node) ?? 0), 0),
    };
  },
);

/** Makes the rows of the Today view's tasks. It is called only for those on the screen. */
export const todayRowOf = selector(
  (ui) => [modelOf(ui), markedNodes(ui), spentToday(ui), estimatesOf(ui), ui.columns],
  (model, marked, spent, estimateOf, columns) =>
    (node: TreeNode, isSelected: boolean): TaskRow => {
      const { task } = node;
      // Here that goes without saying.
      const planned = task.planned === dateAt(model.now) ? undefined : task.planned;
      const facts = planFacts({ ...task, planned }, estimateOf(node), model.now);
      const folders = foldersOf(node);
      const path = folders.slice(-2).join(' › ');
      // A column gives way to a long title or plan, and whose task it is must not.
      const where = columns >= FOLDER_COLUMN_AT ? '' : columns < 60 ? folders[0] : path;
      if (where) facts.push({ text: where, tone: 'dim' });
      return {
        ...basicRow(model, node, true),
        depth: 0,
        type: '',
        dates: '',
        folder: where ? '' : path,
        seconds: spent.get(node) ?? 0,
        facts: isOpen(node) && isBlocked(task) ? [{ text: 'blocked', tone: 'error' }, ...facts] : facts,
        isSelected,
        isMarked: marked.has(node),
      };
    },
);
