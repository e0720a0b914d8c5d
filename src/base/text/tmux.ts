/** What tmux gives status-right unless it is told otherwise. */
export const TMUX_COLUMNS = 40;

/**
 * Text that tmux shows as it is. It reads a command's output twice, as a format and then for styles, and each reading
 * halves a run of #. The first leaves alone a run that a [ follows.
 */
export const tmuxLiteral = (text: string): string =>
  text.replace(/(#+)(\[?)/g, (_, run: string, bracket: string) =>
    bracket ? `${run}${run}[` : '#'.repeat(4 * run.length - 2),
  );
