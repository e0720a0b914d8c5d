import { overlaps, type Range, subtract, union } from '../../base/range.ts';
import type { Sharing } from './sharing.ts';
import { type Line, nameOf, type Piece, type Stretch } from './stretches.ts';
import { type NewLine, type Placed, recordAnswer, recordCorrection } from './time-edits.ts';

interface Gathered {
  readonly line: Line;
  at: number;
  readonly was: Placed[];
  readonly keys: string[];
  readonly ends: Range[];
  readonly moved: Range[];
  readonly kept: Placed[];
  readonly added: NewLine[];
}

const placed = (task: string, { start, end }: Range): Placed => ({ task, start, end });

/** Follows the writes of `sendTime`, and records those that come from the person's edits as corrections or answers. */
export class TimeLog {
  private readonly corrections = new Map<string, Gathered>();
  /** By the period's task and start before the edit. */
  private readonly byOrigin = new Map<string, Gathered>();
  private readonly credited: NewLine[] = [];

  constructor(private readonly sharing: Sharing) {}

  /** `gone` are the pieces that the store has changed or removed. */
  begin(gone: readonly Piece[]): void {
    const { edits, restoredAt } = this.sharing;
    const times = new Map<string, number>();
    for (const { name, at, was } of edits.values())
      if (was && name.startsWith('period ')) times.set(`${was.task} ${was.start}`, at);
    for (const piece of gone) {
      const { line, version, start } = piece;
      const at = times.get(`${version.task} ${start}`) ?? restoredAt;
      if (at === undefined) continue;
      const correction = this.corrections.get(nameOf(line)) ?? {
        line,
        at,
        was: [],
        keys: [],
        ends: [],
        moved: [],
        kept: [],
        added: [],
      };
      correction.at = Math.max(correction.at, at);
      correction.was.push(placed(version.task, piece));
      this.corrections.set(nameOf(line), correction);
      this.byOrigin.set(`${version.task} ${start}`, correction);
    }
  }

  added(task: string, key: string, stretch: Stretch & { id?: number }): void {
    if (!stretch.kind) return;
    const was = this.sharing.edits.get(`period ${stretch.id}`)?.was;
    const line = { ...placed(task, stretch), key };
    if (was) this.byOrigin.get(`${was.task} ${was.start}`)?.added.push(line);
    if (stretch.kind === 'credited') this.credited.push(line);
  }

  continued({ line, version }: Piece, key: string, task: string, stretch: Stretch): void {
    const correction = this.corrections.get(nameOf(line));
    correction?.keys.push(key);
    correction?.kept.push(placed(task, stretch));
    correction?.ends.push(...subtract(stretch, union(correction.was)));
    if (version.task !== task) correction?.moved.push(placed(task, stretch));
  }

  cut({ line }: Piece, key: string, range: Range): void {
    const correction = this.corrections.get(nameOf(line));
    correction?.keys.push(key);
    correction?.ends.push(range);
  }

  /** `gap` is a key for the gap that is the same on every machine. */
  answered(gap: string, at: number, ranges: readonly Range[]): void {
    const added = this.credited.filter((line) => ranges.some((range) => overlaps(line, range)));
    if (ranges.length > 0) recordAnswer(this.sharing, gap, { at, ranges, added });
  }

  finish(): void {
    for (const { line, ...correction } of this.corrections.values())
      if (correction.keys.length > 0) recordCorrection(this.sharing, line, correction);
  }
}
