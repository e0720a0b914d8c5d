import { setTimeout as pause } from 'node:timers/promises';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { formatDuration } from '../../../base/dates/duration.ts';
import { deepEqual } from '../../../base/equal.ts';
import type { Range } from '../../../base/range.ts';
import { MINUTE } from '../../../base/range.ts';
import { joined, plural } from '../../../base/text/text.ts';
import { formatTokens } from '../../../base/text/tokens.ts';
import { viewState } from '../../../dashboard/state/selector.ts';
import type { CostsByTask, Dash, TaskFact, UiState } from '../../../dashboard/state/types.ts';
import { totalOf } from '../../../model/records/cost.ts';
import type { State } from '../../../model/state/state.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { isFolder } from '../../../model/tasks/tree.ts';
import { PriceList } from '../prices/price-list.ts';
import type { SpentDay } from '../totals.ts';
import { Spent, spentByTask, spentDays } from '../totals.ts';
import { formatUsd } from '../words.ts';

const tokensText = ({ tokens }: Spent) => totalOf(tokens) > 0 && `${formatTokens(totalOf(tokens))} tokens`;
const workText = ({ agentSeconds }: Spent) => agentSeconds >= MINUTE && formatDuration(agentSeconds);

/** The store's costs, priced. It remembers its sums for each range that is asked for. */
class Figures {
  readonly allTime: ReadonlyMap<number, Spent>;
  private readonly byRange = new Map<string, CostsByTask>();

  constructor(
    private readonly state: State,
    private readonly days: readonly SpentDay[],
  ) {
    this.allTime = spentByTask(state, days);
  }

  during(range?: Range): CostsByTask {
    const [from, to] = range ? [dateAt(range.start), dateAt(range.end - 1)] : ['0', '9'];
    const costs =
      this.byRange.get(`${from} ${to}`) ?? this.sum(this.days.filter(({ date }) => date >= from && date <= to));
    this.byRange.set(`${from} ${to}`, costs);
    return costs;
  }

  private sum(days: readonly SpentDay[]): CostsByTask {
    const all = days.reduce((sum, { spent }) => sum.add(spent), new Spent());
    return new Map(
      [...spentByTask(this.state, days), [undefined, all] as const]
        .filter(([, spent]) => tokensText(spent))
        .map(([id, spent]) => {
          const work = workText(spent);
          const parts = [formatUsd(spent), tokensText(spent), work && `agents ${work}`].filter(
            (part) => part !== false,
          );
          return [id, { figure: formatUsd(spent, true), parts }];
        }),
    );
  }
}

const shown = viewState<{ figures?: Figures }>({});

export const costsIn = (ui: UiState, range?: Range): CostsByTask | undefined => shown.get(ui).figures?.during(range);

const MAX_LISTED = 3;

export function costFacts(ui: UiState, node: TreeNode): TaskFact[] {
  const spent = shown.get(ui).figures?.allTime.get(node.task.id);
  if (!spent) return [];
  const usd = formatUsd(spent);
  const commits = spent.commitList();
  const listed = isFolder(node) ? [] : commits.slice(-MAX_LISTED).reverse();
  const unlisted = commits.length - listed.length;
  const commitLines = [
    ...listed.map(({ hash, subject }) => `${hash.slice(0, 7)} ${subject}`),
    unlisted > 0 && (listed.length > 0 ? `and ${unlisted} more` : plural(unlisted, 'commit')),
  ];
  const facts = [
    { label: 'Agents', text: joined(', ', workText(spent), tokensText(spent)) },
    { label: 'Cost', text: usd.includes('$') ? `${usd} at list price` : usd, brief: formatUsd(spent, true) },
    { label: 'Branches', text: isFolder(node) ? '' : [...spent.branches].join(', ') },
    ...commitLines.map((text, index) => ({ label: index === 0 ? 'Commits' : '', text: text || '' })),
  ];
  return facts.filter(({ text }) => text).map((fact) => ({ ...fact, tone: 'plain' }));
}

/** Changes whenever the costs, their prices or the tasks that they belong to may have. */
const stampOf = ({ head, archive }: State) => [
  head.storeId,
  archive.rev,
  head.settings.prices,
  head.deleted.length,
  head.tasks.map(({ id, parent, workId }) => [id, parent, workId]),
];

/** Returns a function that keeps the figures up to date. It works between keys, and after the first frame. */
export function figureKeeper(dash: Dash): () => void {
  let stamp: unknown;
  function update(): void {
    const { state } = dash.ui.data;
    const figures =
      state.costs().length > 0 ? new Figures(state, spentDays(state, new PriceList(dash.context))) : undefined;
    if (figures || shown.get(dash.ui).figures) shown.set(dash, { figures });
  }
  return () => {
    const { state } = dash.ui.data;
    // A write of costs always makes an archive.
    if ((state.archive.rev === 0 && stamp === undefined) || deepEqual(stamp, stampOf(state))) return;
    stamp = stampOf(state);
    if (dash.isLive) dash.runInBackground(pause().then(update));
    else update();
  };
}
