import path from 'node:path';
import type { Host } from '../../app/context.ts';
import { Refusal } from '../../core/refusal.ts';
import { CLIENTS } from '../clients.ts';
import { addBlock, type Block, removeBlock } from './block.ts';
import { ourHooks } from './hooks.ts';
import { hooksFile, type Place, placeOf } from './places.ts';
import type { Plan } from './plan.ts';
import { readSettings, valueAt } from './settings.ts';

/** At most 760 bytes with its markers, so that with a full brief it stays under 400 tokens. */
export const RULES: Block = {
  name: 'rules',
  version: 1,
  topic: 'rules',
  comment: 'markdown',
  body: `## Tasks and time
- Start with \`todo task current\`.
- Ask the person before you bind, switch or resume a task. Look first with \`todo task find TEXT\`, then \`todo task bind ID\` or \`todo task add "TITLE" --bind\`.
- Choose \`--type\` (feature, bug, chore, research, docs, review) and the folder (\`--parent ID\`) without asking.
- Keep checklists in items, not in prose: \`todo item add "TEXT"...\`, \`todo item done ID\`.
- Put a question about a gap (or exit code 3) to the person. Never answer it or pick \`--credit\` yourself.
- Run \`todo\` plainly: no pipes, redirections or shell variables.`,
};

/** Gemini's settings can rename its instruction file; a project's outrank the person's. */
export function geminiFileNames(plan: Plan, host: Host, project?: string): string[] {
  const named = (root?: string) =>
    valueAt(readSettings(plan, hooksFile(placeOf(host, 'gemini', root))), 'context', 'fileName');
  const names = [named(project) ?? named()].flat().filter((name) => typeof name === 'string');
  return names.length > 0 ? names : ['GEMINI.md'];
}

/** Every file that may hold a client's rules, with the one that it reads now in front. */
export function rulesFiles(plan: Plan, host: Host, { client, directory, project }: Place): [string, ...string[]] {
  const inside = (name: string) => path.join(project ?? directory, name);
  const has = (name: string) => plan.read(inside(name)) !== undefined;
  const among = (chosen: string, ...others: string[]): [string, ...string[]] => [inside(chosen), ...others.map(inside)];
  if (client === 'gemini') {
    const names = geminiFileNames(plan, host, project);
    return among(names.find(has) ?? names[0] ?? 'GEMINI.md', ...names, 'GEMINI.md');
  }
  if (client === 'codex') {
    const isOverridden = project === undefined && plan.read(inside('AGENTS.override.md'))?.trim();
    return among(isOverridden ? 'AGENTS.override.md' : 'AGENTS.md', 'AGENTS.md');
  }
  if (project === undefined) return among('CLAUDE.md');
  // Claude reads a project's AGENTS.md only while there is no CLAUDE.md, or when that imports it.
  const names = ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'];
  const isImported = has('AGENTS.md') && /(^|\s)@(\.\/)?AGENTS\.md(\s|$)/.test(plan.read(inside('CLAUDE.md')) ?? '');
  return among(isImported ? 'AGENTS.md' : (names.find(has) ?? 'CLAUDE.md'), ...names);
}

/** Whether another client that is set up reads this same file. */
export function isShared(plan: Plan, host: Host, place: Place, file: string): boolean {
  return CLIENTS.filter((client) => client !== place.client).some((client) => {
    const other = placeOf(host, client, place.project);
    try {
      const isSetUp = ourHooks(readSettings(plan, hooksFile(other)), client).length > 0;
      return isSetUp && plan.target(rulesFiles(plan, host, other)[0]) === plan.target(file);
    } catch (error) {
      // A client whose settings are broken is not running, and must not hold up this one.
      if (error instanceof Refusal) return false;
      throw error;
    }
  });
}

export function addRules(plan: Plan, host: Host, place: Place): void {
  const [file, ...others] = rulesFiles(plan, host, place);
  addBlock(plan, file, RULES);
  for (const other of others)
    if (plan.target(other) !== plan.target(file) && !isShared(plan, host, place, other))
      removeBlock(plan, other, RULES);
}

export function removeRules(plan: Plan, host: Host, place: Place): void {
  for (const file of rulesFiles(plan, host, place))
    if (!isShared(plan, host, place, file)) removeBlock(plan, file, RULES);
}
