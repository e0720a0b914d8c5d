/** The default width of tmux's status-right. */
export const TMUX_COLUMNS = 40;

/**
 * Escapes text for tmux. It reads a command's output twice, as a format and then for styles, and each pass halves a run
 * of #. The first pass skips a run that is followed by [.
 */
export const tmuxLiteral = (text: string): string =>
  text.replace(/(#+)(\[?)/g, (_, run: string, bracket: string) =>
    bracket ? `${run}${run}[` : '#'.repeat(4 * run.length - 2),
  );
