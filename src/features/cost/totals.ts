import type { CalendarDate } from '../../base/dates/calendar-date.ts';
import { dateAt } from '../../base/dates/calendar-date.ts';
import type { Range } from '../../base/range.ts';
import type { Commit, CostDay, Tokens } from '../../model/records/cost.ts';
import { NO_TOKENS, totalOf } from '../../model/records/cost.ts';
import type { Task } from '../../model/records/task.ts';
import { workIdOf } from '../../model/records/task.ts';
import type { State } from '../../model/state/state.ts';
import type { PriceList } from './prices/price-list.ts';

// The figures that the command and the dashboard both show.

/** What agents used and made, summed over any tasks and days. */
export class Spent {
  agentSeconds = 0;
  tokens: Tokens = NO_TOKENS;
  /** For the tokens that have a price. */
  usd = 0;
  unpricedTokens = 0;
  readonly unpricedModels = new Set<string>();
  readonly branches = new Set<string>();
  readonly commits = new Map<string, Commit>();

  addTokens({ input, output, cacheRead, cacheWrite }: Tokens): void {
    const { tokens } = this;
    this.tokens = {
      input: tokens.input + input,
      output: tokens.output + output,
      cacheRead: tokens.cacheRead + cacheRead,
      cacheWrite: tokens.cacheWrite + cacheWrite,
    };
  }

  add(other: Spent): this {
    this.agentSeconds += other.agentSeconds;
    this.addTokens(other.tokens);
    this.usd += other.usd;
    this.unpricedTokens += other.unpricedTokens;
    for (const model of other.unpricedModels) this.unpricedModels.add(model);
    for (const branch of other.branches) this.branches.add(branch);
    for (const [hash, commit] of other.commits) this.commits.set(hash, commit);
    return this;
  }

  /** Oldest first. */
  commitList(): Commit[] {
    return [...this.commits.values()].sort((a, b) => a.at - b.at);
  }
}

export function spentIn<K>(sums: Map<K, Spent>, key: K): Spent {
  const spent = sums.get(key) ?? new Spent();
  sums.set(key, spent);
  return spent;
}

/** One task's day. With no task, it is unassigned, which the cost of a removed task is too. */
export interface SpentDay {
  readonly date: CalendarDate;
  readonly task?: Task;
  readonly spent: Spent;
}

function taskFinder(state: State): (work: number | undefined) => Task | undefined {
  let byWork: Map<number, Task> | undefined;
  return (work) => {
    const task = work === undefined ? undefined : state.find(work);
    if (work === undefined || (task && workIdOf(task) === work)) return task;
    byWork ??= new Map(state.tasks().map((each) => [workIdOf(each), each]));
    return byWork.get(work);
  };
}

/** Every day with a cost, or only those in a range of whole days. They come in order of date. */
export function spentDays(state: State, prices: PriceList, range?: Range): SpentDay[] {
  const [from, to] = range ? [dateAt(range.start), dateAt(range.end - 1)] : ['0', '9'];
  const days = state.costs().flatMap((cost) => cost.days.filter(({ date }) => date >= from && date <= to));
  // Several conversations can be open in one work tree. A commit belongs to those that were working at the time.
  const inTurns = new Set(days.flatMap(({ commits }) => commits.flatMap(({ hash, inTurn }) => (inTurn ? hash : []))));
  const taskOf = taskFinder(state);
  const rows = new Map<string, SpentDay>();

  function add({ date, work, agentSeconds, counts, branches, commits }: CostDay): void {
    const task = taskOf(work);
    const row = rows.get(`${date} ${task?.id}`) ?? { date, task, spent: new Spent() };
    rows.set(`${date} ${task?.id}`, row);
    const { spent } = row;
    spent.agentSeconds += agentSeconds;
    for (const count of counts) {
      const usd = prices.usdOf(count, date, state.settings.prices);
      spent.addTokens(count);
      spent.usd += usd ?? 0;
      if (usd !== undefined) continue;
      spent.unpricedTokens += totalOf(count);
      spent.unpricedModels.add(count.model);
    }
    if (!task) return;
    const own = commits.filter(({ hash, inTurn }) => inTurn || !inTurns.has(hash));
    for (const branch of [...branches, ...own.flatMap((commit) => commit.branch ?? [])]) spent.branches.add(branch);
    for (const commit of own) spent.commits.set(commit.hash, commit);
  }

  days.toSorted((a, b) => Number(a.date > b.date) - Number(a.date < b.date)).forEach(add);
  return [...rows.values()];
}

/** By the id of each task, and of every folder above it. */
export function spentByTask(state: State, days: readonly SpentDay[]): Map<number, Spent> {
  const own = new Map<Task, Spent>();
  for (const { task, spent } of days) if (task) spentIn(own, task).add(spent);
  const sums = new Map<number, Spent>();
  for (const [task, spent] of own) for (const { id } of [task, ...state.ancestors(task)]) spentIn(sums, id).add(spent);
  return sums;
}
