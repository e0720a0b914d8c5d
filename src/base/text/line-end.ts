/** How a file ends its lines, so that what is added to it can do the same. */
export const lineEndOf = (text = ''): string => /\r?\n/.exec(text)?.[0] ?? '\n';
