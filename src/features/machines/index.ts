export { editTimesGuard as guard } from './edit-times.ts';
export { machinesFeature as dashboard } from './view.ts';
