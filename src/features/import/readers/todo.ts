import { hasFields } from '../json-records.ts';
import type { Reader } from './reader.ts';

/** The output of `todo export` in another store. */
export const todo: Reader = {
  name: 'todo',
  recognisesJson: (record) => hasFields(record, 'storeId', 'tasks'),

  async read({ open }) {
    const { readExport } = await import('../stores/export-file.ts');
    const { applyExport } = await import('../stores/merge.ts');
    const exported = readExport(open());
    if (exported.tasks.length + exported.invoices.length + exported.unassigned.length === 0) return [];
    return (draft, leftOut) => applyExport(draft, exported, leftOut);
  },
};
