import type { Guard } from '../../app/context.ts';
import { approveOwnCommands } from './model/approval.ts';
import { guardProof, lostProof } from './model/guard.ts';

export const guard: Guard = {
  check(draft, kind) {
    guardProof(draft);
    if (kind === 'edit') approveOwnCommands(draft);
  },
  whyNotUndone: lostProof,
};

export { proofFeature as dashboard } from './view.ts';
