import type { OpenFile } from '../reading.ts';

/** The header must be within this many lines. A title and notes may come before it. */
export const HEADER_LINES = 50;

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

/** A row that may be the header. */
export interface TopRow extends Row {
  /** The separator that a line of text was split by. */
  readonly delimiter?: string;
}

/** A table's cells, from a text or from one sheet of a workbook. */
export interface Grid {
  /** Its name says which sheet, if the file has several. */
  readonly file: OpenFile;
  readonly sheet?: string;
  /** The first rows, in every way that they can be split. */
  readonly top: readonly TopRow[];
  /** The rows below one of those that are not empty. */
  rowsBelow(row: Omit<TopRow, 'cells'>): Row[];
}
