/** The line ending that a text uses, so that added lines can match. */
export const lineEndOf = (text = ''): string => /\r?\n/.exec(text)?.[0] ?? '\n';
