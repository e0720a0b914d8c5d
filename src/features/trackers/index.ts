export { pluginsGuard as guard } from './plugins/directory.ts';
