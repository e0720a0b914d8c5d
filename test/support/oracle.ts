import type { Move } from './moves.ts';

// The time rules again, as naively as they can be put: a task is a set of single seconds. It shares no
// code with the model, and is told only of the moves that the model accepted.

interface Ledger {
  parent?: number;
  counted: Set<number>;
  gaps: Set<number>;
  clock?: { start: number; beat: number; cap: number };
  paused?: boolean;
}

export const secondsIn = ({ start, end }: { start: number; end: number }): number[] =>
  Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);

const blank = (parent?: number): Ledger => ({ parent, counted: new Set(), gaps: new Set() });

function creditedOf(stretch: number[], kind: string | undefined, seconds: number): number[] {
  if (kind === 'all') return stretch;
  if (kind === 'last') return stretch.slice(-seconds);
  return kind === 'first' || kind === 'until' ? stretch.slice(0, seconds) : [];
}

export class Oracle {
  readonly tasks = new Map([1, 2, 3].map((id) => [id, blank()]));
  readonly bound = new Map<string, number>();
  private readonly heard = new Map<string, number>();
  private window = 60;
  private nextId = 4;
  now = 0;

  private task(id: number | undefined): Ledger {
    return this.tasks.get(id ?? 0) as Ledger;
  }

  /** A task and all below it. */
  branch(id: number): number[] {
    return [id, ...[...this.tasks].flatMap(([child, { parent }]) => (parent === id ? this.branch(child) : []))];
  }

  seconds(id: number): number[] {
    const { counted, clock } = this.task(id);
    const live = clock ? secondsIn({ start: clock.start, end: Math.min(this.now, clock.cap) }) : [];
    return [...new Set([...counted, ...live])].sort((a, b) => a - b);
  }

  silence(id: number): number[] {
    const { counted, clock } = this.task(id);
    return clock ? secondsIn({ start: clock.cap, end: this.now }).filter((second) => !counted.has(second)) : [];
  }

  /** What a clock has seen stays seen, even if the time is set back. */
  private clocked({ clock }: Ledger): number[] {
    return clock ? secondsIn({ start: clock.start, end: Math.max(clock.beat, Math.min(this.now, clock.cap)) }) : [];
  }

  private stop(id: number, keepsGap = true): void {
    const task = this.task(id);
    if (keepsGap) for (const second of this.silence(id)) task.gaps.add(second);
    for (const second of this.clocked(task)) task.counted.add(second);
    task.clock = undefined;
  }

  private give(id: number | undefined, seconds: number[]): void {
    const task = this.task(id);
    const clocked = new Set(this.clocked(task));
    for (const second of seconds.filter((each) => !clocked.has(each) && !task.counted.has(each))) {
      task.counted.add(second);
      task.gaps.delete(second);
    }
  }

  private beat(session: string): void {
    const { now } = this;
    this.heard.set(session, Math.max(now, this.heard.get(session) ?? 0));
    const id = this.bound.get(session);
    if (id === undefined || this.task(id).paused) return;
    const task = this.task(id);
    if (task.clock && now > task.clock.cap) this.stop(id);
    if (!task.clock || now > task.clock.beat) {
      task.clock = { start: task.clock?.start ?? now, beat: now, cap: now + this.window };
    }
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
    const silence = this.silence(id);
    const whole = secondsIn({ start: silence[0] ?? 0, end: (silence.at(-1) ?? -1) + 1 });
    this.stop(id, answer?.kind === 'later');
    this.give(id, creditedOf(whole, answer?.kind, seconds));
  }

  private makeFolder(id: number | undefined): void {
    if (id === undefined) return;
    const task = this.task(id);
    if (!task.clock && task.counted.size + task.gaps.size + this.sessionsOn(id).length === 0) return;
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
      for (const second of secondsIn(gap)) this.task(gap.task).gaps.delete(second);
      if (kind === 'credit') this.give(other ?? gap.task, creditedOf(secondsIn(gap), move.credit.kind, move.seconds));
    }
    if (period && (kind === 'rmTime' || kind === 'editTime')) {
      for (const second of secondsIn(period)) this.task(period.task).counted.delete(second);
      if (kind === 'editTime') this.give(other ?? period.task, secondsIn(move.range));
    }
    if (kind === 'addTime') this.give(task, secondsIn(move.range));
  }
}
