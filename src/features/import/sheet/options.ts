import type { Task } from '../../../model/records/task.ts';
import type { ColumnMap } from './columns.ts';
import type { DateOrder } from './date-order.ts';

export interface SheetOptions {
  readonly map: ColumnMap;
  readonly order?: DateOrder;
  /** For dates that have none. */
  readonly year?: string;
  /** The task for rows that name none, and the folder for the rows that do. */
  readonly task?: Task;
  /** Whose rows to take from a sheet of several people. */
  readonly person?: string;
}
