import { deepEqual } from '../../../base/equal.ts';
import { grouped } from '../../../base/grouped.ts';
import { byStart, type Range, subtract, union } from '../../../base/range.ts';
import { beatsWhere } from '../../../model/clock/beat-list.ts';
import type { Gap, Period } from '../../../model/records/time.ts';
import type { SharedDocument } from '../document/document.ts';
import { entriesUnder, withLinked } from '../document/values.ts';

// Periods and gaps in the document. Nothing here is overwritten, so a merge cannot lose time that nobody removed. The
// one exception is an edit that loses to a later one: see time-edits.ts.
//
// A *history* is one stretch through all its edits. It has *versions*, each with a range and a task, and *cuts*, which
// are the seconds that someone removed. Each second that is not cut belongs to the latest version that covers it, and a
// *piece* is a run of such seconds. The keys are `time HISTORY VERSION` and `time HISTORY cut START END`, and the same
// with `gap`.

export type StretchKind = 'time' | 'gap';

/** A period or a gap without its id, since ids differ between stores. */
export type Stretch = Range &
  Partial<Omit<Period & Gap, 'id'>> & {
    /** The id of the machine that `machine` names, which may have been renamed since. */
    readonly machineId?: string;
  };

export interface StoredVersion {
  readonly stretch: Stretch;
  /** Absent if it is the task in whose map this is stored. */
  readonly task?: string;
  /** How often the stretch had been moved and edited. Moves rank first, so that a move survives a concurrent edit. */
  readonly moves?: number;
  readonly edits?: number;
}

export interface StretchVersion extends Required<StoredVersion> {
  readonly key: string;
}

export interface StretchHistory {
  readonly home: string;
  readonly key: string;
  /** The latest first. */
  readonly versions: readonly StretchVersion[];
  readonly cuts: readonly Range[];
}

export interface Piece extends Range {
  readonly history: StretchHistory;
  readonly version: StretchVersion;
}

/** A key for comparing histories. One that is read through two tasks is two objects. */
export const historyKey = ({ home, key }: Pick<StretchHistory, 'home' | 'key'>): string => `${home} ${key}`;

const latestFirst = (a: StretchVersion, b: StretchVersion) =>
  b.moves - a.moves || b.edits - a.edits || (a.key < b.key ? 1 : -1);

export function historiesIn(document: SharedDocument, home: string, kind: StretchKind): StretchHistory[] {
  const byHistory = grouped(entriesUnder(document, home, `${kind} `), ([key]) => key.slice(0, key.indexOf(' ')));
  return [...byHistory].map(([key, stored]) => {
    const [versions, cuts]: [StretchVersion[], Range[]] = [[], []];
    for (const [name, value] of stored) {
      const [, word = '', start, end] = name.split(' ');
      if (word === 'cut') cuts.push({ start: Number(start), end: Number(end) });
      else {
        const { stretch, task = home, moves = 0, edits = 0 } = value as StoredVersion;
        versions.push({ key: word, stretch, task, moves, edits });
      }
    }
    return { home, key, versions: versions.sort(latestFirst), cuts };
  });
}

/** Gives each second to the first piece that covers it. */
function withoutOverlaps(pieces: readonly Piece[], holes: readonly Range[]): Piece[] {
  let taken = union(holes);
  return pieces.flatMap(({ start, end, history, version }) => {
    const left = subtract({ start, end }, taken);
    if (pieces.length > 1) taken = union([...taken, { start, end }]);
    return left.map((part) => ({ start: part.start, end: part.end, history, version }));
  });
}

function piecesIn(history: StretchHistory): Piece[] {
  const pieces = history.versions.map((version) => ({
    start: version.stretch.start,
    end: version.stretch.end,
    history,
    version,
  }));
  return pieces.length + history.cuts.length > 1 ? withoutOverlaps(pieces, history.cuts) : pieces;
}

export const historiesAround = (document: SharedDocument, task: string, kind: StretchKind): StretchHistory[] =>
  withLinked(document, task).flatMap((home) => historiesIn(document, home, kind));

/** All of a task's pieces, in order of time. Pieces of different histories may overlap. */
export const piecesOf = (document: SharedDocument, task: string, kind: StretchKind): Piece[] =>
  withLinked(document, task)
    .flatMap((home) => document.derived(home, kind, () => historiesIn(document, home, kind).flatMap(piecesIn)))
    .filter(({ version }) => version.task === task)
    .sort(byStart);

/** Trims the pieces so that none overlaps another or any of the sorted, disjoint `holes`. */
export function visiblePieces(pieces: readonly Piece[], holes: readonly Range[] = []): Piece[] {
  const clusters: Piece[][] = [];
  let reached = -Infinity;
  for (const piece of pieces) {
    if (piece.start >= reached) clusters.push([]);
    clusters.at(-1)?.push(piece);
    reached = Math.max(reached, piece.end);
  }
  const byHistory = (a: Piece, b: Piece) => (a.history.key < b.history.key ? -1 : 1);
  const shown = clusters.flatMap((cluster) =>
    cluster.length > 1 ? withoutOverlaps(cluster.sort(byHistory), []).sort(byStart) : cluster,
  );
  return holes.length > 0
    ? shown.flatMap((piece) => subtract(piece, holes).map((part) => ({ ...piece, ...part })))
    : shown;
}

export function stretchOf({ start, end, version: { stretch } }: Piece): Stretch {
  if (start === stretch.start && end === stretch.end) return stretch;
  const upToEnd = (at: number | undefined) => at && Math.min(at, end);
  const beats = beatsWhere(stretch.beats, (at) => at >= start && at <= end);
  return {
    ...stretch,
    start,
    end,
    beats,
    lastBeat: upToEnd(stretch.lastBeat),
    unlistedUntil: upToEnd(stretch.unlistedUntil),
  };
}

export function timeOf(document: SharedDocument, task: string): { periods: Piece[]; gaps: Piece[] } {
  const periods = visiblePieces(piecesOf(document, task, 'time'));
  return { periods, gaps: visiblePieces(piecesOf(document, task, 'gap'), periods) };
}

const NOT_COMPARED = new Set(['id', 'machine', 'machineId', 'beats']);

/** Ignores the machine, because a copy of a store counts the same periods as its own. */
export function isSameStretch(own: Stretch, other: Stretch): boolean {
  if (own.start !== other.start || own.end !== other.end) return false;
  const names = [...Object.keys(own), ...Object.keys(other)] as (keyof Stretch)[];
  // Compare as text first, which is much quicker for beats.
  const isSame = (a: unknown, b: unknown) => a === b || JSON.stringify(a) === JSON.stringify(b) || deepEqual(a, b);
  return (
    isSame(own.beats, other.beats) && names.every((name) => NOT_COMPARED.has(name) || isSame(own[name], other[name]))
  );
}
