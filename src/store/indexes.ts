import type { Task } from '../model/records/task.ts';
import type { SegmentSummary } from '../model/state/archive.ts';

// What is kept in index/ for each manifest. All of it can be worked out again from the files that the manifest names.

/** Raise it when an index's shape changes. Those of another version are worked out again. */
export const INDEX_VERSION = 3;

export interface CatalogEntry {
  readonly file: string;
  readonly summary: SegmentSummary;
}

export interface Indexes {
  /** Enough to tell which segments to read. */
  readonly all: readonly CatalogEntry[];
  /** The same for those with open tasks, so that finding one costs the same in a store of any size. */
  readonly open: readonly CatalogEntry[];
  /** Enough to add up a folder without reading its closed tasks. */
  readonly times: {
    /** For each segment: see `timeByParentOf`. */
    readonly byParent: readonly (readonly number[])[];
    /** The parent of each folder that has one. */
    readonly parents: Readonly<Record<number, number>>;
  };
}

/** For each file of tasks, enough to name them in a report. */
export type NameRow = [id: number, parent: number | null, title: string, type: string, order?: number];

export const nameRowsOf = (tasks: readonly Task[]): NameRow[] =>
  tasks.map(({ id, parent, title, type, order }) =>
    order === undefined ? [id, parent, title, type] : [id, parent, title, type, order],
  );

const NONE: never[] = [];

export const taskOfNameRow = (row: NameRow): Task => ({
  id: row[0],
  parent: row[1],
  title: row[2],
  type: row[3],
  order: row[4],
  uid: '',
  rev: 0,
  created: 0,
  clock: null,
  periods: NONE,
  gaps: NONE,
  items: NONE,
});

export const INDEX_KINDS = ['all', 'open', 'times'] as const;

export const indexName = (manifest: string, kind: keyof Indexes): string => `${manifest}.${kind}`;

export const openEntries = (all: Indexes['all']): Indexes['open'] => all.filter(({ summary }) => summary.hasOpen);

export function folderParents(
  all: Indexes['all'],
  parentOf: (folder: number) => number | null,
): Record<number, number> {
  const parents: Record<number, number> = {};
  for (const { summary } of all) {
    for (const folder of summary.parents) {
      const parent = parentOf(folder);
      if (parent !== null) parents[folder] = parent;
    }
  }
  return parents;
}
