// The names in a store's directory that several parts of the store use.

export const HEAD_NAME = 'store.json';
export const ARCHIVE = 'archive';
export const COPIES = 'copies';
export const INDEXES = 'index';
export const BACKUPS = 'backups';

/** Where a store's files are, and the permissions that new ones get. */
export interface StoreDirectory {
  path(...names: string[]): string;
  readonly mode: number;
}
