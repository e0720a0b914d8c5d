import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { PROFILES } from '../clients/index.ts';
import { addBlock, type Block, removeBlock } from '../config-files/block.ts';
import type { Plan } from '../config-files/plan.ts';
import { settingReader } from '../profile/place.ts';
import type { Place } from '../profile/profile.ts';
import { installedHooks } from './hooks.ts';
import { otherPlaces } from './places.ts';

/** With the unbound brief, this must stay under 600 bytes, markers included: see hook/budget.ts. */
export const RULES: Block = {
  name: 'rules',
  version: 2,
  topic: 'rules',
  comment: 'markdown',
  body: `## Tasks
- Ask the person before you bind, switch or resume a task, and about gaps. Never pick \`--credit\`.
- Choose \`--type\` and \`--parent\` yourself.
- Keep checklists in \`todo item\`. For several steps, read \`todo guide\`.
- Run \`todo\` plainly: no pipes, redirections or variables.`,
};

/** Every client's default name for its instruction file. */
export const RULES_NAMES = [...new Set(Object.values(PROFILES).map(({ rulesName }) => rulesName))].sort();

/** The files that may hold a client's rules. The first is the one that it reads now. */
export function rulesFiles(plan: Plan, place: Place): [string, ...string[]] {
  const { profile, directory, project } = place;
  const inside = (name: string) => path.join(project ?? directory, name);
  const [chosen, ...others] = profile.rulesNames({
    isProject: project !== undefined,
    read: (name) => plan.read(inside(name)),
    setting: settingReader(plan, place),
  });
  return [inside(chosen), ...others.map(inside)];
}

/** Whether another client that is set up reads this same file. */
export function isShared(plan: Plan, host: Host, place: Place, file: string): boolean {
  return otherPlaces(host, place).some((other) => {
    try {
      const isSetUp = installedHooks(plan, other).length > 0;
      return isSetUp && plan.target(rulesFiles(plan, other)[0]) === plan.target(file);
    } catch (error) {
      // Another client's broken settings must not block this setup. That client cannot be running anyway.
      if (error instanceof Refusal) return false;
      throw error;
    }
  });
}

export function addRules(plan: Plan, host: Host, place: Place): void {
  const [file, ...others] = rulesFiles(plan, place);
  addBlock(plan, file, RULES);
  for (const other of others)
    if (plan.target(other) !== plan.target(file) && !isShared(plan, host, place, other))
      removeBlock(plan, other, RULES);
}

export function removeRules(plan: Plan, host: Host, place: Place): void {
  for (const file of rulesFiles(plan, place)) if (!isShared(plan, host, place, file)) removeBlock(plan, file, RULES);
}
