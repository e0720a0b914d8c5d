import { createHash } from 'node:crypto';
import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { addBlock, type Block, blockText, removeBlock } from '../config-files/block.ts';
import { addOwnFiles, removeOwnFiles } from '../config-files/own-file.ts';
import type { Plan } from '../config-files/plan.ts';
import type { SetupJob, SetupPart } from '../profile/profile.ts';
import { SUB_AGENTS } from '../profile/sub-agents.ts';
import { otherPlaces } from './places.ts';
import { isShared, RULES, RULES_NAMES, rulesFiles } from './rules.ts';

const STARTER_RULES: Block = {
  name: 'kit',
  version: 1,
  topic: 'starter rules',
  comment: 'markdown',
  body: `## Working rules
- Report as a tool does: no feelings, no praise. Write short, active sentences, and keep one name for one thing.
- Give the evidence plainly: what you ran and what it showed. Put what you did not verify before your conclusion.
- Read before writing: open a file, and what uses it, before you change it. Look at what is there before you overwrite it.
- Read the docs of the version that the project pins, not of the latest.
- Wait for the go-ahead before you change anything. Once you have it, finish the job.
- Git is read-only: never stage, commit, push, reset or switch branches. Suggest the command.
- Never print a secret. Name the variable or the file instead.
- Never set, print or dump environment variables. Check only whether one is set.`,
};

export const sharedRulesFile = ({ userHome }: Host): string => path.join(userHome, '.agents/AGENTS.md');

const backupOf = (file: string) => `${file}.before-todo`;
const withPlainLineEnds = (text = '') => text.replaceAll('\r\n', '\n');

/**
 * The block that carries a client's original rules into the shared file. It is named by a hash, so equal files are
 * copied once.
 */
function copyOf(plan: Plan, file: string): Block | undefined {
  const body = withPlainLineEnds(plan.read(backupOf(file))).trim();
  const name = `copy-${createHash('sha256').update(body).digest('hex').slice(0, 6)}`;
  return body ? { name, version: 1, topic: 'your rules', comment: 'markdown', body } : undefined;
}

function link({ host, plan, manifest }: SetupJob, file: string): void {
  const shared = sharedRulesFile(host);
  if (plan.target(file) === plan.target(shared)) return;
  if (plan.isLink(file)) {
    plan.notes.push(`${file} is a link of your own, so it was not linked to ${shared}.`);
    return;
  }
  if (plan.entry(backupOf(file)))
    throw new Refusal('backup-exists', `${backupOf(file)} is in the way.`, 'Nothing was changed. Move it elsewhere.');
  // The backup is written before the link takes the file's place.
  const entry = plan.entry(file);
  plan.put(backupOf(file), 'your file as it was', entry);
  for (const block of [RULES, STARTER_RULES]) removeBlock(plan, backupOf(file), block);
  const copy = copyOf(plan, file);
  if (copy && !withPlainLineEnds(plan.read(shared)).includes(copy.body)) {
    const isNew = plan.read(shared) === undefined;
    addBlock(plan, shared, copy);
    // Keep the original file's mode, so that private rules stay private.
    if (isNew && entry && 'mode' in entry)
      plan.put(plan.target(shared), copy.topic, { text: plan.read(shared) ?? '', mode: entry.mode });
  }
  plan.put(file, 'one rules file for every client', { link: shared });
  manifest.add(`linked ${path.basename(file)}`);
}

function unlink({ host, place, plan }: SetupJob, file: string): void {
  const shared = sharedRulesFile(host);
  if (!plan.isLink(file) || plan.target(file) !== plan.target(shared)) return;
  const copy = copyOf(plan, file);
  const isNeeded = otherPlaces(host, place).some((other) =>
    RULES_NAMES.some((name) => copyOf(plan, path.join(other.directory, name))?.name === copy?.name),
  );
  const earlier = plan.entry(backupOf(file));
  plan.put(file, earlier ? 'your file as it was' : "the kit's link", earlier);
  plan.put(backupOf(file), 'put back', undefined);
  // Keep a copy that the person has edited since.
  if (copy && !isNeeded && withPlainLineEnds(plan.read(shared)).includes(blockText(copy)))
    removeBlock(plan, shared, copy);
  if (isShared(plan, host, place, shared)) return;
  for (const block of [RULES, STARTER_RULES]) removeBlock(plan, shared, block);
  if (plan.read(shared)?.trim()) plan.notes.push(`Kept ${shared}, which holds rules of your own.`);
}

export const kit: SetupPart = {
  add(job) {
    const { place, plan } = job;
    const [file] = rulesFiles(plan, place);
    link(job, file);
    addBlock(plan, file, STARTER_RULES);
    const { kitRules } = place.profile;
    if (kitRules) kitRules.add(job);
    else plan.notes.push(`${place.client} keeps no deny rules, so your credential files stay in its reach.`);
    for (const agent of SUB_AGENTS.map(place.profile.subAgentFile))
      addOwnFiles(plan, place.directory, 'sub-agent', [agent]);
  },
  remove(job) {
    const { host, place, plan, manifest } = job;
    if (place.project !== undefined) return;
    place.profile.kitRules?.remove(job);
    for (const name of manifest.take('linked')) unlink(job, path.join(place.directory, name));
    for (const file of rulesFiles(plan, place))
      if (!isShared(plan, host, place, file)) removeBlock(plan, file, STARTER_RULES);
    removeOwnFiles(plan, place.directory, 'sub-agent', SUB_AGENTS.map(place.profile.subAgentFile));
  },
};
