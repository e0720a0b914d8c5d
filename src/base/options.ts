import { type ParseArgsConfig, parseArgs } from 'node:util';
import { BadInput } from './errors/refusal.ts';
import { nearestOption } from './text/nearest.ts';
import { joined } from './text/text.ts';

export const FLAG = { type: 'boolean' } as const;

const STANDARD = {
  help: { ...FLAG, short: 'h' },
  version: { ...FLAG, short: 'V' },
  session: { type: 'string' },
} as const;

/** Parses the options of a program with no subcommands, adding --help, --version and --session. */
export function readOptions<T extends ParseArgsConfig['options']>(args: string[], own: T, remedy: string) {
  const options = { ...STANDARD, ...own } as typeof STANDARD & T;
  try {
    return parseArgs({ args, options }).values;
  } catch (error) {
    const [cause = ''] = (error as Error).message.split('. ');
    const unknown = /^Unknown option '(.*)'$/.exec(cause)?.[1] ?? '';
    const names = Object.keys(options).map((name) => `--${name}`);
    throw new BadInput('usage', `${cause}.`, joined(' ', nearestOption(unknown, names), remedy));
  }
}
