import { exportGroup } from './export.ts';
import { restoreGroup } from './restore.ts';

export const commands = [exportGroup, restoreGroup];
