import { costGroup } from './command.ts';

export { costSettings as settings } from './prices/setting.ts';

export const commands = [costGroup];
export { costFeature as dashboard } from './view/feature.ts';
