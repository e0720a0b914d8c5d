import { createInterface } from 'node:readline';
import { run } from '../cli/run.ts';
import { GUARDS } from '../features/index.ts';
import type { AskSecret } from '../features/trackers/commands/add.ts';
import { syncProgram } from '../features/trackers/commands/sync.ts';
import { args, exitWith, hostWith, io } from './host.ts';

const askSecret: AskSecret = async (prompt) => {
  // With no output, nothing that is typed is echoed.
  const lines = createInterface({ input: process.stdin, terminal: true });
  lines.on('SIGINT', () => process.exit(130));
  io.err(prompt);
  // Ctrl-D closes the input, which is no password.
  const secret = await new Promise<string>((resolve) => lines.on('line', resolve).on('close', () => resolve('')));
  lines.close();
  io.err('\n');
  return secret;
};

exitWith(run(syncProgram(askSecret), args, hostWith(GUARDS), io));
