import type { Task } from '../core/model.ts';
import { capOf } from '../core/time/clock.ts';
import { isoInstant } from './date.ts';
import { formatId, parseId } from './id.ts';

// A task as `todo export` gives it and `todo import todo` takes it back: every stored field, known to this version
// or not, with instants in ISO and ids as they are typed. Both directions follow one map of where those are.

type Leaf = 'instant' | 'item' | 'period' | 'gap';
interface Shape {
  readonly [field: string]: Leaf | Shape;
}

const RANGE = { start: 'instant', end: 'instant' } as const;

const BEATS = { lastBeat: 'instant', unlistedUntil: 'instant', beats: { at: 'instant' } } as const;

const TASK: Shape = {
  created: 'instant',
  pausedAt: 'instant',
  closedAt: 'instant',
  clock: { start: 'instant', ...BEATS },
  periods: { id: 'period', ...RANGE, ...BEATS },
  gaps: { id: 'gap', ...RANGE },
  items: {
    id: 'item',
    after: 'item',
    from: 'item',
    receipts: RANGE,
    citations: { at: 'instant' },
    earlier: { from: 'item' },
  },
  scopes: { at: 'instant' },
  allocation: { grantedAt: 'instant' },
};

function convert(value: unknown, shape: Leaf | Shape, leaf: (value: unknown, kind: Leaf) => unknown): unknown {
  if (value === undefined || value === null) return value;
  if (Array.isArray(value)) return value.map((each) => convert(each, shape, leaf));
  if (typeof shape === 'string') return leaf(value, shape);
  if (typeof value !== 'object') return value;
  const converted: Record<string, unknown> = { ...value };
  for (const field in shape)
    if (converted[field] !== undefined)
      converted[field] = convert(converted[field], shape[field] as Leaf | Shape, leaf);
  return converted;
}

/** A clock comes with the instant at which it lapses, because lapsing writes nothing and so is no change. */
export function toPortable(task: Task): object {
  const clock = task.clock && { ...task.clock, endsAt: isoInstant(capOf(task.clock)) };
  const write = (value: unknown, kind: Leaf) =>
    kind === 'instant' ? isoInstant(value as number) : formatId(kind, value as number);
  return convert({ ...task, note: task.note ?? null, link: task.link ?? null, clock }, TASK, write) as object;
}

/** The result has yet to be checked: a bad instant comes out as NaN. */
export function fromPortable(json: object): Task {
  const read = (value: unknown, kind: Leaf) =>
    kind === 'instant' ? Math.floor(Date.parse(String(value)) / 1000) : parseId(kind, String(value));
  const task = convert(json, TASK, read) as Task;
  const clock = task.clock && { ...task.clock, endsAt: undefined };
  return { ...task, note: task.note ?? undefined, link: task.link ?? undefined, clock };
}
