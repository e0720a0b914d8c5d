import type { LimitName } from './limits.ts';

// Each record has a table with a row for each of its fields. The store's schema, the limits, `--json`, `export`,
// editing, splitting and the manual's tables are all derived from these, and the compiler insists on every row.

export type Shape =
  | {
      readonly is:
        | 'count'
        | 'positive'
        | 'seconds'
        | 'integer'
        | 'fraction'
        | 'decimal'
        | 'currency'
        | 'instant'
        | 'date'
        | 'flag'
        | 'uid';
    }
  | { readonly is: 'id'; readonly of: keyof NextIds }
  | { readonly is: 'text'; readonly limit?: LimitName; readonly oneOf?: readonly string[] }
  | { readonly is: 'list'; readonly of: Shape }
  | { readonly is: 'record'; readonly fields: Fields };

export interface Field {
  readonly shape: Shape;
  /** Whether it may be absent, or null. */
  readonly unset?: 'absent' | 'null';
  /** In `--json`: left out while it is unset, or null then. Without this it is not printed. */
  readonly json?: 'if-set' | 'or-null';
  /** What `--json` prints while it is unset. */
  readonly byDefault?: unknown;
  /**
   * When its record is split in two: it `stays` with the one that keeps the id, `moves` to the new one, or is `copied`.
   * A field that no table knows stays.
   */
  readonly onSplit?: 'stays' | 'moves' | 'copied';
  /**
   * Lets people edit a task's text, choice, date or duration. It gets an option, a row in the dashboard's form, and a
   * place in `task show` and the detail.
   */
  readonly edit?: {
    /** In the form. In lower case, it is the option. */
    readonly label: string;
    /** The option's value and help. */
    readonly value: string;
    readonly help: string;
    /** Lists word it in a way of their own, so the general line for it is left out. */
    readonly hasOwnWords?: boolean;
  };
}

export type Fields = Readonly<Record<string, Field>>;
export type Table<T> = { readonly [K in keyof Required<T>]: Field };
/** For records that can be split, which must say what becomes of each field. */
export type SplitTable<T> = { readonly [K in keyof Required<T>]: Field & Required<Pick<Field, 'onSplit'>> };

export const COUNT = { is: 'count' } as const;
export const POSITIVE = { is: 'positive' } as const;
export const SECONDS = { is: 'seconds' } as const;
export const INTEGER = { is: 'integer' } as const;
export const FRACTION = { is: 'fraction' } as const;
export const DECIMAL = { is: 'decimal' } as const;
export const INSTANT = { is: 'instant' } as const;
export const DATE = { is: 'date' } as const;
export const UID = { is: 'uid' } as const;
export const FLAG = { is: 'flag' } as const;
export const id = (of: keyof NextIds): Shape => ({ is: 'id', of });
export const text = (limit?: LimitName): Shape => ({ is: 'text', limit });
export const oneOf = (words: readonly string[]): Shape => ({ is: 'text', oneOf: words });
export const list = (of: Shape): Shape => ({ is: 'list', of });
export const record = (fields: Fields): Shape => ({ is: 'record', fields });

export interface NextIds {
  readonly task: number;
  readonly item: number;
  readonly period: number;
  readonly gap: number;
}
