export const isNone = (text: string): boolean => /^\s*(none)?\s*$/i.test(text);

/**
 * Parses an optional typed value: undefined (no change) if it is left out, and null (clear) if it is "none" or empty.
 */
export const clearable = <T>(text: string | undefined, parse: (text: string) => T): T | null | undefined =>
  text === undefined ? undefined : isNone(text) ? null : parse(text);
