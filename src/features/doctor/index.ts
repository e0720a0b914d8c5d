import { doctorGroup } from './command.ts';

export const commands = [doctorGroup];

export { troublesFeature as dashboard } from './troubles.ts';
