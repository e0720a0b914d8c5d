export const isNone = (text: string): boolean => /^\s*(none)?\s*$/i.test(text);

/** A typed value that may be left out, which changes nothing, or be "none" or empty, which clears it. */
export const clearable = <T>(text: string | undefined, parse: (text: string) => T): T | null | undefined =>
  text === undefined ? undefined : isNone(text) ? null : parse(text);
