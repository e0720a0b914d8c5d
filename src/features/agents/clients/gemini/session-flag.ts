/** One token of a shell command line. The alternatives do not overlap, so matching takes linear time. */
const PIECE = /\\[\s\S]?|'[^']*'?|"(?:[^"\\]+|\\[\s\S]?)*"?|(?<=^|\s)#.*|<<|[;&|(\n]|[^\\'";&|(\n<#]+|[<#]/g;

/** A call of `todo` or `todo-run` at the start of a command, up to the end of its subcommand. */
const CALL =
  /^\s*(?:(?:then|do|else|time|!|\{)\s+)*(?:[^\s=]*\/)?(?:todo-run|todo(?:[ \t]+(?:task|item|gap|time|config|hub|session)(?=[ \t]+[a-z]))?[ \t]+[a-z]+)(?=[\s)]|$)/;

/** No system runs a longer command, and millions of escapes in one string would overflow the regex engine's stack. */
const MAX_LINE_LENGTH = 1024 * 1024;

/**
 * Adds `--session` to each call of `todo` in a command line. It goes after the subcommand, because allow
 * rules match on the words before it. Quoted text, comments and here-documents are left as they are.
 */
export function withSessionFlag(line: string, session: string): string {
  if (!/^[\w.:-]+$/.test(session) || line.length > MAX_LINE_LENGTH || !line.includes('todo')) return line;
  const commands = [''];
  let untouched = '';
  for (const match of line.matchAll(PIECE)) {
    const [piece] = match;
    if (piece === '<<') {
      untouched = line.slice(match.index);
      break;
    }
    if (/^[;&|(\n]$/.test(piece)) commands.push(piece, '');
    else commands[commands.length - 1] += piece;
  }
  const flagged = (command: string) =>
    command.includes(`--session ${session}`) ? command : command.replace(CALL, `$& --session ${session}`);
  return commands.map(flagged).join('') + untouched;
}
