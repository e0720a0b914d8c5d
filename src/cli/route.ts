/** The commands that run on every message or prompt, spelled exactly. They run without loading the parser. */
const QUICK_COMMANDS = ['beat', 'beat --shell', 'task current', 'statusline', 'statusline --tmux'] as const;
export type QuickCommand = (typeof QUICK_COMMANDS)[number];

export interface Line {
  /** Everything but --json and --session. */
  readonly words: readonly string[];
  readonly json: boolean;
  readonly session?: string;
}

export function splitLine(args: readonly string[]): Line {
  const words: string[] = [];
  let json = false;
  let session: string | undefined;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] as string;
    if (arg === '--json') json = true;
    else if (arg === '--session' && index + 1 < args.length) session = args[++index];
    else if (arg.startsWith('--session=')) session = arg.slice('--session='.length);
    else words.push(arg);
  }
  return { words, json, session };
}

export const quickCommandIn = ({ words }: Line): QuickCommand | undefined =>
  QUICK_COMMANDS.find((command) => command === words.join(' ') && !words[0]?.includes(' '));

/** A hook must exit 0 whatever its arguments are, so they are never parsed. */
export const isHook = ({ words }: Line): boolean =>
  words[0] === 'hook' && !words.includes('--help') && !words.includes('-h');

/** The parser handles these flags before it checks the command, so they succeed even after an unknown one. */
const skipsCommand = (word: string) =>
  word === '--help' || word === '--version' || word.startsWith('-h') || word.startsWith('-V');

/** The commands of the second bundle. It builds the parser of only the one that is run. */
const DAILY_COMMANDS = ['task', 'item', 'report', 'undo'] as const;
export type DailyCommand = (typeof DAILY_COMMANDS)[number];

export interface Route {
  readonly bundle: 'quick' | 'daily' | 'import' | 'full';
  /** The command's name, safe to use in a file name. Absent when no command will run. */
  readonly command?: string;
}

/** `todo` ships as four bundles, so that what runs most often has least to load. Only one has the parsers of files. */
export function routeOf(args: readonly string[]): Route {
  const line = splitLine(args);
  const isDaily = DAILY_COMMANDS.some((name) => name === line.words[0]);
  const isImport = line.words.find((word) => word !== '--') === 'import';
  const bundle = quickCommandIn(line) || isHook(line) ? 'quick' : isDaily ? 'daily' : isImport ? 'import' : 'full';
  if (line.words.some(skipsCommand)) return { bundle };
  const names = line.words
    .slice(0, line.words[0] === 'task' || line.words[0] === 'item' ? 2 : 1)
    .filter((word) => /^[a-z_]{1,12}$/.test(word));
  return { bundle, command: names.join('-') };
}
