import { grouped } from '../../../base/grouped.ts';
import { clip, overlaps, type Range, subtract, touching, union } from '../../../base/range.ts';
import { randomName } from '../../../base/system/files.ts';
import type { SharedDocument } from '../document/document.ts';
import type { MergeState } from '../document/merge-state.ts';
import { link } from '../document/values.ts';
import {
  historyKey,
  isSameStretch,
  type Piece,
  piecesOf,
  type StoredVersion,
  type Stretch,
  type StretchKind,
  stretchOf,
  visiblePieces,
} from './stretches.ts';
import type { TimeLog } from './time-log.ts';

// Writes the edits that make the document's time equal the store's. Stretches are matched by their seconds, not by id.

/** Drops the id. A stretch that came from a clock or a silence gets the name of this machine. */
function shareable(own: Stretch, { machine, machineId }: Pick<Stretch, 'machine' | 'machineId'>): Stretch {
  const { id: _, ...stretch } = own as Stretch & { id?: number };
  return ['tracked', 'held', undefined].includes(own.kind) && !own.machine
    ? Object.assign(stretch, { machine, machineId })
    : stretch;
}

/** Returns the key of its new history. */
export function addStretch(merge: MergeState, task: string, kind: StretchKind, stretch: Stretch): string {
  const key = randomName();
  merge.document.set(task, `${kind} ${key} 0`, { stretch: shareable(stretch, merge) } satisfies StoredVersion);
  return key;
}

/** The stretches that a task should have. */
export interface WantedTime {
  readonly uid: string;
  readonly stretches: readonly Stretch[];
}

interface Difference {
  readonly task: string;
  /** Including pieces that are hidden by an overlap. */
  readonly pieces: readonly Piece[];
  readonly gone: readonly Piece[];
  readonly fresh: readonly Stretch[];
}

function differenceOf(document: SharedDocument, task: string, kind: StretchKind, own: readonly Stretch[]): Difference {
  const pieces = piecesOf(document, task, kind);
  const shown = visiblePieces(
    pieces,
    kind === 'gap' && pieces.length > 0 ? visiblePieces(piecesOf(document, task, 'time')) : [],
  );
  const gone = new Map(shown.map((piece) => [piece.start, piece]));
  const fresh = own.filter((stretch) => {
    const piece = gone.get(stretch.start);
    return !(piece && isSameStretch(stretch, stretchOf(piece)) && gone.delete(stretch.start));
  });
  return { task, pieces, gone: [...gone.values()], fresh };
}

/** Time of the `removed` tasks may have moved to the wanted ones. The rest of their time is not cut. */
export function sendTime(
  merge: MergeState,
  kind: StretchKind,
  wanted: readonly WantedTime[],
  removed: readonly string[],
  log: TimeLog,
): void {
  const { document } = merge;
  const changed = wanted.map(({ uid, stretches }) => differenceOf(document, uid, kind, stretches));
  const allGone = [...changed, ...removed.map((uid) => differenceOf(document, uid, kind, []))].flatMap(
    ({ gone }) => gone,
  );
  const [byStart, byEnd] = [grouped(allGone, ({ start }) => start), grouped(allGone, ({ end }) => end)];
  const goneByHistory = grouped(allGone, ({ history }) => historyKey(history));
  const kept = new Map<string, Range[]>();
  if (kind === 'time') log.begin(allGone);

  /**
   * Whether a stretch can be the next version of a piece: it must take no seconds that the history has cut or uses
   * elsewhere.
   */
  function continues(stretch: Stretch, { history, version }: Piece): boolean {
    if (version.stretch.kind !== stretch.kind || version.stretch.by !== stretch.by) return false;
    const gained = subtract(stretch, union(goneByHistory.get(historyKey(history)) ?? []));
    const others = [...history.cuts, ...history.versions.map((each) => each.stretch)];
    return (
      !gained.some((part) => others.some((other) => overlaps(part, other))) &&
      !kept.get(historyKey(history))?.some((each) => overlaps(each, stretch))
    );
  }

  function send(task: string, stretch: Stretch, before: Piece | undefined): void {
    if (!before) {
      log.added(task, addStretch(merge, task, kind, stretch), stretch);
      return;
    }
    const { history, version } = before;
    const moves = Math.max(...history.versions.map((each) => each.moves)) + Number(version.task !== task);
    const edits = Math.max(...history.versions.map((each) => each.edits)) + 1;
    const key = `${kind} ${history.key} ${randomName()}`;
    document.set(history.home, key, { stretch: shareable(stretch, merge), task, moves, edits } satisfies StoredVersion);
    log.continued(before, key, task, stretch);
    link(document, history.home, task);
    kept.set(historyKey(history), [...(kept.get(historyKey(history)) ?? []), stretch]);
  }

  // Match the stretches that stayed with their task first, and then those that moved.
  const others = changed.flatMap(({ task, gone, fresh }) =>
    fresh.flatMap((stretch) => {
      const before = touching(gone, stretch).find((piece) => continues(stretch, piece));
      if (before) send(task, stretch, before);
      return before ? [] : { task, stretch };
    }),
  );
  for (const { task, stretch } of others) {
    const candidates = [...(byStart.get(stretch.start) ?? []), ...(byEnd.get(stretch.end) ?? [])];
    send(
      task,
      stretch,
      candidates.find((piece) => continues(stretch, piece)),
    );
  }
  for (const { pieces, gone } of changed) {
    const holes = union(gone);
    for (const piece of holes.length > 0 ? pieces : []) {
      const { home, key } = piece.history;
      const cuts = clip(holes, piece).flatMap((part) =>
        subtract(part, union(kept.get(historyKey(piece.history)) ?? [])),
      );
      for (const cut of cuts) {
        const name = `${kind} ${key} cut ${cut.start} ${cut.end} ${randomName()}`;
        document.set(home, name, true);
        log.cut(piece, name, cut);
      }
    }
  }
}
