/** The commands that run on every message or prompt, spelled exactly. They are served without a parser. */
const QUICK_COMMANDS = ['beat', 'beat --shell', 'task current', 'statusline'] as const;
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
    else words.push(arg);
  }
  return { words, json, session };
}

export const quickCommandIn = ({ words }: Line): QuickCommand | undefined =>
  QUICK_COMMANDS.find((command) => command === words.join(' ') && !words[0]?.includes(' '));

/** A hook must exit 0 whatever its arguments are, so they never meet the parser. */
export const isHook = ({ words }: Line): boolean =>
  words[0] === 'hook' && !words.includes('--help') && !words.includes('-h');

/** `todo` ships as three bundles, so that what runs most often has least to load. `command` is safe in a file name. */
export function routeOf(args: readonly string[]): { bundle: 'quick' | 'daily' | 'full'; command: string } {
  const line = splitLine(args);
  const isDaily = line.words[0] === 'task' || line.words[0] === 'item';
  const command = line.words
    .slice(0, isDaily ? 2 : 1)
    .filter((word) => /^[a-z]{1,12}$/.test(word))
    .join('-');
  return { bundle: quickCommandIn(line) || isHook(line) ? 'quick' : isDaily ? 'daily' : 'full', command };
}
