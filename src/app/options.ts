import { type ParseArgsConfig, parseArgs } from 'node:util';
import { BadInput } from '../core/refusal.ts';

export const FLAG = { type: 'boolean' } as const;

const STANDARD = {
  help: { ...FLAG, short: 'h' },
  version: { ...FLAG, short: 'V' },
  session: { type: 'string' },
} as const;

/** For the programs that have no subcommands. Each also takes --help, --version and --session. */
export function readOptions<T extends ParseArgsConfig['options']>(args: string[], own: T, remedy: string) {
  try {
    return parseArgs({ args, options: { ...STANDARD, ...own } as typeof STANDARD & T }).values;
  } catch (error) {
    throw new BadInput('usage', `${(error as Error).message.split('. ')[0]}.`, remedy);
  }
}
