import { chargeGroup } from './commands/charge.ts';
import { invoiceGroup } from './commands/invoice.ts';
import { termsGroup } from './commands/terms.ts';
import { timesheetGroup } from './commands/timesheet.ts';

export { billingGuard as guard } from './guard.ts';
export { billingSettings as settings } from './settings.ts';

export const commands = [termsGroup, chargeGroup, timesheetGroup, invoiceGroup];
export { billingFeature as dashboard } from './view/views.tsx';
