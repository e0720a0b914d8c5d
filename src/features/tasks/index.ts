import { itemGroup } from './commands/item.ts';
import { taskGroup } from './commands/task.ts';

export const commands = [taskGroup, itemGroup];
