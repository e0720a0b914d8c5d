import { setTimeout as pause } from 'node:timers/promises';
import { dayOf, monthOf } from '../../../base/dates/calendar.ts';
import type { Range } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import { selector, viewState } from '../../../dashboard/state/selector.ts';
import type { Dash, UiState } from '../../../dashboard/state/types.ts';
import { stampOfPeriods } from '../../../model/clock/periods.ts';
import type { Task } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';
import type { TreeNode } from '../../../model/tasks/tree.ts';
import { lineage } from '../../../model/tasks/tree.ts';
import { type BudgetHours, type BudgetUse, budgetHoursOf, budgetUseFrom } from '../model/budget.ts';
import { formatBudget, formatShare } from '../terms-words.ts';

// A budget may count years of time. The days before yesterday are read a week at a time between keys, and then kept for
// as long as nothing has touched them. Only yesterday and today are read again after a beat.

const budgetedNodes = selector(
  (ui) => [ui.data.tree],
  (tree) => tree.order.filter(({ task }) => task.terms?.budget),
);

/** Changes whenever the time before an instant, its price or its folder may have. */
function stampOf({ head, archive }: State, end: number): string {
  const pastOf = (task: Task) => [
    task.id,
    task.parent,
    task.terms,
    task.keptShares?.filter(({ start }) => start < end),
    stampOfPeriods(task, end),
    [task.clock, ...(task.elsewhere ?? [])].map(
      (each) => each && each.start < end && [each.start, Math.min(each.lastBeat, end), each.held],
    ),
  ];
  return JSON.stringify([
    end,
    archive.rev,
    head.deleted.length,
    head.tasks.map(pastOf),
    head.unassigned.filter(({ start }) => start < end),
  ]);
}

interface Past {
  readonly stamp: string;
  /** The days that have yet to be read, for each budget. */
  readonly unread: Map<number, Range>;
  readonly hours: Map<number, BudgetHours[]>;
}

/** By the task that sets each. They come after the first frame. */
export const budgets = viewState<{ uses: readonly [number, BudgetUse][] }>({ uses: [] });

export const BUDGET_TONES = { fine: 'plain', warning: 'warn', over: 'error' } as const;

/** A task's own budget, and those of its folders. */
export const budgetFacts = (ui: UiState, node: TreeNode) =>
  budgets.get(ui).uses.flatMap(([id, use]) => {
    const setter = lineage(node).find(({ task }) => task.id === id);
    const text = joined(': ', setter !== node && setter?.task.title, formatBudget(use));
    const brief = setter === node || use.level !== 'fine' ? `${formatShare(use.share)} of budget` : '';
    return setter ? { label: 'Budget', text, brief, tone: BUDGET_TONES[use.level] } : [];
  });

/** Keeps `budgets` up to date. While the past is being read again, the last figures stay. */
export class BudgetMeter {
  private past?: Past;
  private isReading = false;

  constructor(private readonly dash: Dash) {}

  /** Call it whenever the store or the time has changed. */
  update(): void {
    if (budgetedNodes(this.dash.ui).length === 0) {
      this.past = undefined;
      budgets.update(this.dash, { uses: [] });
      return;
    }
    const { state, now, totalsOf } = this.dash.model;
    const end = dayOf(now, -1).start;
    const month = monthOf(now).start;
    const stamp = month + stampOf(state, end);
    if (this.past?.stamp !== stamp) {
      const unread = budgetedNodes(this.dash.ui).map((node): [number, Range] => {
        // A retainer is used up from the start of a month.
        const first = Math.min(end, monthOf(totalsOf(node).range?.start ?? now).start);
        const start = node.task.terms?.budget?.monthly ? month : first;
        return [node.task.id, { start, end }];
      });
      this.past = { stamp, unread: new Map(unread), hours: new Map() };
    }
    if (!this.dash.isLive) while (this.readSome());
    else if (!this.isReading) this.dash.runInBackground(this.readBetweenKeys());
  }

  private async readBetweenKeys(): Promise<void> {
    this.isReading = true;
    try {
      do await pause();
      while (this.readSome());
    } finally {
      this.isReading = false;
    }
  }

  /** Reads a week of the past, or if there is no more, shows the result. Returns whether there is more to do. */
  private readSome(): boolean {
    if (!this.past) return false;
    const { unread, hours } = this.past;
    const { state, now } = this.dash.model;
    const [id, days] = [...unread].find(([, { start, end }]) => start < end) ?? [];
    if (id !== undefined && days) {
      const end = Math.min(days.end, dayOf(days.start, 7).start);
      hours.set(id, [
        ...(hours.get(id) ?? []),
        ...budgetHoursOf(state, state.task(id), { start: days.start, end }, now),
      ]);
      unread.set(id, { start: end, end: days.end });
      return true;
    }
    const uses = budgetedNodes(this.dash.ui).flatMap(({ task }): [number, BudgetUse][] => {
      const recent = { start: unread.get(task.id)?.start ?? now, end: dayOf(now).end };
      const use = budgetUseFrom(
        state,
        task,
        [...(hours.get(task.id) ?? []), ...budgetHoursOf(state, task, recent, now)],
        now,
      );
      return use ? [[task.id, use]] : [];
    });
    budgets.update(this.dash, { uses });
    return false;
  }
}
