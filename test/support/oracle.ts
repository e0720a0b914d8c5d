import type { Move } from './moves.ts';

// The time rules again, as naively as they can be put: a task is a set of single seconds. It shares no
// code with the model, and is told only of the moves that the model accepted.

interface Ledger {
  parent?: number;
  /** Each second, and whether a clock earned it. */
  counted: Map<number, boolean>;
  gaps: number[][];
  clock?: { start: number; beat: number; cap: number };
  paused?: boolean;
}

/** Messages with no task, and when each session sent its last with which window. */
interface Messages {
  start: number;
  beat: number;
  cap: number;
  end?: number;
  window: number;
  senders: Map<string, [at: number, session: string, window: number]>;
}

export const secondsIn = ({ start, end }: { start: number; end: number }): number[] =>
  Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);

const blank = (parent?: number): Ledger => ({ parent, counted: new Map(), gaps: [] });

function creditedOf(stretch: number[], kind: string | undefined, seconds: number): number[] {
  if (kind === 'all') return stretch;
  if (kind === 'last') return stretch.slice(-seconds);
  if (kind === 'until') return stretch.filter((second) => second < stretch[0] + seconds);
  return kind === 'first' ? stretch.slice(0, seconds) : [];
}

/** The runs of consecutive seconds that last a minute. */
function runsOf(seconds: number[]): number[][] {
  const runs: number[][] = [];
  for (const second of seconds) {
    if (runs.at(-1)?.at(-1) === second - 1) runs.at(-1).push(second);
    else runs.push([second]);
  }
  return runs.filter((run) => run.length >= 60);
}

export class Oracle {
  readonly tasks = new Map([1, 2, 3].map((id) => [id, blank()]));
  readonly bound = new Map<string, number>();
  private readonly heard = new Map<string, number>();
  private readonly messages: Messages[] = [];
  private window = 60;
  private nextId = 4;
  now = 0;

  /** A copy at another instant. Until a move is applied to it, the passing of time has changed nothing for good. */
  at(now: number): Oracle {
    const copy = Object.assign(new Oracle(), structuredClone(this), { now });
    copy.settle();
    return copy;
  }

  private task(id: number | undefined): Ledger {
    return this.tasks.get(id ?? 0) as Ledger;
  }

  /** A task and all below it. */
  branch(id: number): number[] {
    return [id, ...[...this.tasks].flatMap(([child, { parent }]) => (parent === id ? this.branch(child) : []))];
  }

  private has({ counted, clock }: Ledger, second: number): boolean {
    return (
      counted.has(second) || (clock !== undefined && second >= clock.start && second < Math.min(this.now, clock.cap))
    );
  }

  seconds(id: number): number[] {
    const { counted, clock } = this.task(id);
    const live = clock ? secondsIn({ start: clock.start, end: Math.min(this.now, clock.cap) }) : [];
    return [...new Set([...counted.keys(), ...live])].sort((a, b) => a - b);
  }

  private isFree(second: number): boolean {
    return ![...this.tasks.values()].some((task) => this.has(task, second));
  }

  private isPresent(second: number): boolean {
    return (
      [...this.tasks.values()].some(
        ({ counted, clock }) => counted.get(second) || (clock && second >= clock.start && second < clock.cap),
      ) ||
      this.messages.some(({ start, beat, cap, end = cap }) => beat - start >= 300 && second >= start && second < end)
    );
  }

  silence(id: number): number[] {
    const { clock } = this.task(id);
    return clock ? secondsIn({ start: clock.cap, end: this.now }).filter((second) => this.isFree(second)) : [];
  }

  /** What a clock has seen stays seen, even if the time is set back. */
  private clocked({ clock }: Ledger): number[] {
    return clock ? secondsIn({ start: clock.start, end: Math.max(clock.beat, Math.min(this.now, clock.cap)) }) : [];
  }

  /** The absence after the clock is a gap up to `back`. It is over for any clock that ran out in the same second too. */
  private stop(id: number, back = this.now): void {
    const task = this.task(id);
    const { clock } = task;
    if (!clock) return;
    const absence = secondsIn({ start: clock.cap, end: back });
    task.gaps.push(...runsOf(absence.filter((second) => !task.counted.has(second))));
    for (const second of this.clocked(task)) if (!task.counted.has(second)) task.counted.set(second, true);
    task.clock = undefined;
    if (absence.length >= 60) this.stopTied(clock.cap);
  }

  private stopTied(cap: number): void {
    for (const [id, { clock }] of this.tasks) if (clock?.cap === cap) this.stop(id, cap);
  }

  /** Stops the clocks after which the person was seen, and leaves of each gap what is still an absence. */
  private settle(): void {
    const lapsed = [...this.tasks].filter(([, { clock }]) => clock && clock.cap < this.now);
    const backs = lapsed.map(([, { clock }]) =>
      secondsIn({ start: clock.cap, end: this.now + 1 }).find((each) => this.isPresent(each)),
    );
    for (const [index, [id]] of lapsed.entries()) if (backs[index] !== undefined) this.stop(id, backs[index]);
    for (const task of this.tasks.values())
      task.gaps = task.gaps.flatMap((gap) => {
        const back = gap.find((second) => this.isPresent(second)) ?? Infinity;
        return runsOf(gap.filter((second) => second < back && this.isFree(second)));
      });
  }

  private give(id: number | undefined, seconds: number[], isByClock = (_: number) => false): void {
    const task = this.task(id);
    const clocked = new Set(this.clocked(task));
    for (const second of seconds.filter((each) => !clocked.has(each) && !task.counted.has(each)))
      task.counted.set(second, isByClock(second));
  }

  private beat(session: string): void {
    const { now, window } = this;
    this.heard.set(session, Math.max(now, this.heard.get(session) ?? 0));
    const takesBeats = (who: string) => this.bound.has(who) && !this.task(this.bound.get(who)).paused;
    const open = this.messages.findLast(({ cap, end }) => end === undefined && now <= cap);
    if (!takesBeats(session)) {
      const messages = open ?? { start: now, beat: now, cap: now + window, window, senders: new Map() };
      if (!open) this.messages.push(messages);
      if (now > messages.beat) Object.assign(messages, { beat: now, cap: now + window });
      messages.senders.set(`${session} ${window}`, [now, session, window]);
      return;
    }
    const senders = [...(open?.senders.values() ?? [])].filter(([at, , own]) => now - at <= own).map(([, who]) => who);
    if (senders.includes(session) && senders.every(takesBeats)) open.end = now;
    const id = this.bound.get(session);
    const task = this.task(id);
    if (task.clock && now > task.clock.cap) this.stop(id);
    if (!task.clock || now > task.clock.beat)
      task.clock = { start: task.clock?.start ?? now, beat: now, cap: now + window };
  }

  private sessionsOn(id: number): string[] {
    return [...this.bound].flatMap(([session, task]) => (task === id ? [session] : []));
  }

  private leave(session: string): void {
    const id = this.bound.get(session);
    if (id === undefined) return;
    this.bound.delete(session);
    if (this.sessionsOn(id).every((other) => this.now - (this.heard.get(other) ?? 0) > this.window)) this.stop(id);
  }

  private end(id: number, { answer, seconds }: Move): void {
    const [silence, cap] = [this.silence(id), this.task(id).clock?.cap];
    this.stop(id, answer && answer.kind !== 'later' ? cap : this.now);
    if (silence.length > 0) this.stopTied(cap);
    this.give(id, creditedOf(silence, answer?.kind, seconds));
  }

  private makeFolder(id: number | undefined): void {
    if (id === undefined) return;
    const task = this.task(id);
    if (!task.clock && task.counted.size + task.gaps.length + this.sessionsOn(id).length === 0) return;
    const workChild = this.nextId++;
    this.tasks.set(workChild, { ...task, parent: id }).set(id, blank(task.parent));
    for (const session of this.sessionsOn(id)) this.bound.set(session, workChild);
  }

  apply(move: Move): void {
    const { kind, session, task, other, period, gap } = move;
    if (kind === 'window') this.window = 60 + move.seconds;
    if (kind === 'unbind' || (kind === 'bind' && this.bound.get(session) !== task)) this.leave(session);
    if (kind === 'bind') {
      this.bound.set(session, task);
      this.task(task).paused = false;
    }
    if (kind === 'bind' || kind === 'beat') this.beat(session);
    if (kind === 'pause' || kind === 'close') {
      const branch = this.branch(task);
      for (const id of branch.filter((each) => kind === 'close' || branch.length === 1 || this.task(each).clock)) {
        this.end(id, move);
        this.task(id).paused = kind === 'pause';
        if (kind === 'close') for (const each of this.sessionsOn(id)) this.bound.delete(each);
      }
    }
    if (kind === 'add') this.tasks.set(this.nextId++, blank(other));
    if (kind === 'mv') this.task(task).parent = other;
    if (kind === 'add' || kind === 'mv') this.makeFolder(other);
    if (kind === 'rm') {
      for (const each of this.sessionsOn(task)) this.bound.delete(each);
      this.tasks.delete(task);
    }
    if (gap && (kind === 'credit' || kind === 'discard')) {
      this.task(gap.task).gaps = this.task(gap.task).gaps.filter(([start]) => start !== gap.start);
      if (kind === 'credit') this.give(other ?? gap.task, creditedOf(secondsIn(gap), move.credit.kind, move.seconds));
    }
    if (period && (kind === 'rmTime' || kind === 'editTime')) {
      const before = new Map(this.task(period.task).counted);
      for (const second of secondsIn(period)) this.task(period.task).counted.delete(second);
      const wasByClock = (second: number) => second >= period.start && second < period.end && before.get(second);
      if (kind === 'editTime') this.give(other ?? period.task, secondsIn(move.range), wasByClock);
    }
    if (kind === 'addTime') this.give(task, secondsIn(move.range));
    this.settle();
  }
}
