import { doctorGroup } from './command.ts';

export const commands = [doctorGroup];
