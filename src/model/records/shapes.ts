import type { LimitName } from './limits.ts';

// Each kind of record has a table with a row for every field, and the compiler rejects a table that lacks one. The
// store's schema, the limits, `--json`, `export`, editing, splitting and the manual's tables all follow from these.

export type Shape =
  | {
      readonly is:
        | 'count'
        | 'positive'
        | 'seconds'
        | 'repeat'
        | 'integer'
        | 'fraction'
        | 'decimal'
        | 'currency'
        | 'country'
        | 'tax'
        | 'instant'
        | 'date'
        | 'flag'
        | 'number'
        | 'weekday'
        | 'name'
        | 'uid';
    }
  | { readonly is: 'id'; readonly of: keyof NextIds }
  | { readonly is: 'text'; readonly limit?: LimitName; readonly oneOf?: readonly string[] }
  | { readonly is: 'list'; readonly of: Shape; readonly nonEmpty?: true }
  /** An object with any keys. */
  | { readonly is: 'map'; readonly of: Shape }
  /** An array with a member for each field, in order. */
  | { readonly is: 'row'; readonly fields: Fields }
  | { readonly is: 'record'; readonly fields: Fields };

export interface Field {
  readonly shape: Shape;
  /** How the field is stored while it has no value. Without this it is required. */
  readonly unset?: 'absent' | 'null' | 'absent-or-null';
  /** How `--json` prints the field while it has no value: left out, or as null. Without this it is never printed. */
  readonly json?: 'if-set' | 'or-null';
  /** What `--json` prints while the field has no value. */
  readonly byDefault?: unknown;
  /**
   * When the record is split in two, the field `stays` with the part that keeps the id, `moves` to the new part, or is
   * `copied` to both. A field that is in no table stays.
   */
  readonly onSplit?: 'stays' | 'moves' | 'copied';
  /**
   * Makes a task's text, choice, date or duration editable. The field gets an option, a row in the dashboard's form,
   * and a line in `task show` and the detail.
   */
  readonly edit?: {
    /** The label in the form. In lower case, it is also the option's name. */
    readonly label: string;
    /** The name of the option's value, for the help. */
    readonly value: string;
    readonly help: string;
    /** True if lists have their own wording for the field, so that the generic line is left out. */
    readonly hasOwnWords?: boolean;
  };
}

export type Fields = Readonly<Record<string, Field>>;
export type Table<T> = { readonly [K in keyof Required<T>]: Field };
/** The table of a record that can be split. Every field must have `onSplit`. */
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
export const NUMBER = { is: 'number' } as const;
/** Letters, digits and dashes, which are safe in the name of a file. */
export const NAME = { is: 'name' } as const;
export const FLAG = { is: 'flag' } as const;
export const id = (of: keyof NextIds): Shape => ({ is: 'id', of });
export const text = (limit?: LimitName): Shape => ({ is: 'text', limit });
export const oneOf = (words: readonly string[]): Shape => ({ is: 'text', oneOf: words });
export const list = (of: Shape): Shape => ({ is: 'list', of });
export const map = (of: Shape): Shape => ({ is: 'map', of });
export const record = (fields: Fields): Shape => ({ is: 'record', fields });

/** A field that may be absent, and needs no other settings. */
export const optional = (shape: Shape): Field => ({ shape, unset: 'absent' });

export interface NextIds {
  readonly task: number;
  readonly item: number;
  readonly period: number;
  readonly gap: number;
}
