export { pluginsGuard as guard } from './plugins/directory.ts';
export { trackersFeature as dashboard } from './view.ts';
