export { editTimesGuard as guard } from './edit-times.ts';
