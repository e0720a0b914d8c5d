import { doctorGroup } from './command.ts';

export const commands = [doctorGroup];

export { connectFeature as connect } from './connect.ts';
export { troublesFeature as dashboard } from './troubles.ts';
