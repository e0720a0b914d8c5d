import { standupGroup } from './commands/standup.ts';

export const commands = [standupGroup];
