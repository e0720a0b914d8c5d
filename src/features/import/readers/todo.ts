import type { Reader } from './reader.ts';

/** The output of `todo export` in another store. */
export const todo: Reader = {
  name: 'todo',

  async read({ open }) {
    const { readExport } = await import('../stores/export-file.ts');
    const { applyExport } = await import('../stores/merge.ts');
    const exported = readExport(open());
    return (draft, leftOut) => applyExport(draft, exported, leftOut);
  },
};
