import type { Task } from '../model/records/task.ts';
import type { SegmentSummary } from '../model/state/archive.ts';

// The indexes kept for each manifest. All of them can be rebuilt from the files that the manifest lists.

/** Raise this when an index's shape changes. Indexes of another version are rebuilt. */
export const INDEX_VERSION = 3;

export interface CatalogEntry {
  readonly file: string;
  readonly summary: SegmentSummary;
}

export interface Indexes {
  /** A summary of each segment, to decide which ones to read. */
  readonly all: readonly CatalogEntry[];
  /** Only the segments with open tasks, so that finding an open task costs the same in a store of any size. */
  readonly open: readonly CatalogEntry[];
  /** The time by folder, to add up a folder without reading its closed tasks. */
  readonly times: {
    /** For each segment, the result of `timeByParentOf`. */
    readonly byParent: readonly (readonly number[])[];
    /** The parent of each folder that has one. */
    readonly parents: Readonly<Record<number, number>>;
  };
}

/** What a report needs to name a task. Each file of tasks has an index of these rows. */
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
