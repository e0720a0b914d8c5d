import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import type { Client } from '../clients/index.ts';
import { PROFILES } from '../clients/index.ts';
import { realPath } from '../config-files/plan.ts';
import { projectDirectories, readIfPossible } from '../profile/search.ts';
import { sharedRulesFile } from '../setup/kit.ts';
import { placeOf } from '../setup/places.ts';
import { RULES_NAMES } from '../setup/rules.ts';
import { skillFiles } from './descriptions.ts';
import type { LoadedText } from './load.ts';

export interface Ignored {
  readonly source: string;
  readonly reason: string;
}

/** Files that the person may expect the client to read, and that it does not. */
export function ignoredFiles(host: Host, client: Client, texts: readonly LoadedText[]): Ignored[] {
  const { directory } = placeOf(host, client);
  const loaded = new Set(texts.map(({ source }) => realPath(source)));
  const candidates: Ignored[] = [
    ...RULES_NAMES.map((name) => ({
      source: path.join(directory, name),
      reason: `${client} does not read that name there`,
    })),
    { source: sharedRulesFile(host), reason: `nothing links to it; see todo setup ${client} --kit` },
    ...projectDirectories(host).map((each) => ({
      source: path.join(each, 'AGENTS.md'),
      reason: PROFILES[client].audit.whyNotAgentsMd ?? 'it cannot be read',
    })),
    ...skillFiles([path.join(host.userHome, '.agents')]).map((source) => ({
      source,
      reason: `${client} does not read skills there`,
    })),
  ];
  return candidates.filter(({ source }) => readIfPossible(source)?.trim() && !loaded.has(realPath(source)));
}
