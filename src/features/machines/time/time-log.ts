import { overlaps, type Range, subtract, union } from '../../../base/range.ts';
import type { MergeState } from '../document/merge-state.ts';
import { historyKey, type Piece, type Stretch, type StretchHistory } from './stretches.ts';
import { type NewStretch, recordAnswer, recordCorrection, type TaskRange } from './time-edits.ts';

interface PendingCorrection {
  readonly history: StretchHistory;
  at: number;
  readonly was: TaskRange[];
  readonly keys: string[];
  readonly ends: Range[];
  readonly moved: Range[];
  readonly kept: TaskRange[];
  readonly added: NewStretch[];
}

const taskRange = (task: string, { start, end }: Range): TaskRange => ({ task, start, end });

/** Follows the writes of `sendTime`, and records those that come from the person's edits as corrections or answers. */
export class TimeLog {
  private readonly corrections = new Map<string, PendingCorrection>();
  /** By the period's task and start before the edit. */
  private readonly byOrigin = new Map<string, PendingCorrection>();
  private readonly credited: NewStretch[] = [];

  constructor(private readonly merge: MergeState) {}

  /** `gone` are the pieces that the store has changed or removed. */
  begin(gone: readonly Piece[]): void {
    const { edits, restoredAt } = this.merge;
    const times = new Map<string, number>();
    for (const { name, at, was } of edits.values())
      if (was && name.startsWith('period ')) times.set(`${was.task} ${was.start}`, at);
    for (const piece of gone) {
      const { history, version, start } = piece;
      const at = times.get(`${version.task} ${start}`) ?? restoredAt;
      if (at === undefined) continue;
      const correction = this.corrections.get(historyKey(history)) ?? {
        history,
        at,
        was: [],
        keys: [],
        ends: [],
        moved: [],
        kept: [],
        added: [],
      };
      correction.at = Math.max(correction.at, at);
      correction.was.push(taskRange(version.task, piece));
      this.corrections.set(historyKey(history), correction);
      this.byOrigin.set(`${version.task} ${start}`, correction);
    }
  }

  added(task: string, key: string, stretch: Stretch & { id?: number }): void {
    if (!stretch.kind) return;
    const was = this.merge.edits.get(`period ${stretch.id}`)?.was;
    const added = { ...taskRange(task, stretch), key };
    if (was) this.byOrigin.get(`${was.task} ${was.start}`)?.added.push(added);
    if (stretch.kind === 'credited') this.credited.push(added);
  }

  continued({ history, version }: Piece, key: string, task: string, stretch: Stretch): void {
    const correction = this.corrections.get(historyKey(history));
    correction?.keys.push(key);
    correction?.kept.push(taskRange(task, stretch));
    correction?.ends.push(...subtract(stretch, union(correction.was)));
    if (version.task !== task) correction?.moved.push(taskRange(task, stretch));
  }

  cut({ history }: Piece, key: string, range: Range): void {
    const correction = this.corrections.get(historyKey(history));
    correction?.keys.push(key);
    correction?.ends.push(range);
  }

  /** `gap` is a key for the gap that is the same on every machine. */
  answered(gap: string, at: number, ranges: readonly Range[]): void {
    const added = this.credited.filter((stretch) => ranges.some((range) => overlaps(stretch, range)));
    if (ranges.length > 0) recordAnswer(this.merge, gap, { at, ranges, added });
  }

  finish(): void {
    for (const { history, ...correction } of this.corrections.values())
      if (correction.keys.length > 0) recordCorrection(this.merge, history, correction);
  }
}
