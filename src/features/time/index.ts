import { beatGroup } from './commands/beat.ts';
import { gapGroup } from './commands/gap.ts';
import { reportGroup } from './commands/report.ts';
import { timeGroup } from './commands/time.ts';

export const commands = [beatGroup, gapGroup, timeGroup, reportGroup];
