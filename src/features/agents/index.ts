import type { Guard } from '../../app/context.ts';
import { auditGroup } from './commands/audit.ts';
import { hookGroup } from './commands/hook.ts';
import { hubGroup } from './commands/hub.ts';
import { sessionGroup } from './commands/session.ts';
import { setupGroup } from './commands/setup.ts';
import { learnOwnChanges } from './model/knowledge.ts';

export const guard: Guard = { check: learnOwnChanges };

export const commands = [setupGroup, auditGroup, sessionGroup, hookGroup, hubGroup];

export { agentsFeature as dashboard } from './view/feature.ts';
