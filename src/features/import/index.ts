import { importGroup } from './command.ts';

export const commands = [importGroup];
