import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import type { Client } from '../clients/index.ts';
import { realPath } from '../config-files/plan.ts';
import { PROFILES, RULES_NAMES } from '../profiles/profiles.ts';
import { sharedRulesFile } from '../setup/kit.ts';
import { placeOf } from '../setup/places.ts';
import { skillFiles } from './descriptions.ts';
import { type Load, projectDirectories, textAt, tokensIn } from './load.ts';

export interface Duplicate {
  readonly sources: readonly [string, string];
  readonly tokens: number;
  /** Set when two skills or two sub-agents have one name. */
  readonly name?: string;
}

/** Shorter lines, such as headings and fences, recur by chance. */
const SHORTEST_LINE = 20;

const linesOf = ({ text }: Load) =>
  new Set(
    text
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line.length >= SHORTEST_LINE),
  );

function overlap(first: Load, second: Load): Duplicate[] {
  const sources = [first.source, second.source] as const;
  if (first.name !== undefined || second.name !== undefined)
    return first.kind === second.kind && first.name === second.name && !first.hidden && !second.hidden
      ? [{ sources, name: first.name, tokens: tokensIn(second.text) }]
      : [];
  const seen = linesOf(first);
  const repeated =
    first.text === second.text ? first.text : [...linesOf(second)].filter((line) => seen.has(line)).join('\n');
  return repeated.trim() ? [{ sources, tokens: tokensIn(repeated) }] : [];
}

export const duplicates = (loads: readonly Load[]): Duplicate[] =>
  loads.flatMap((first, index) => loads.slice(index + 1).flatMap((second) => overlap(first, second)));

export interface Ignored {
  readonly source: string;
  readonly reason: string;
}

/** Files that look as if the client read them. */
export function ignoredFiles(host: Host, client: Client, loads: readonly Load[]): Ignored[] {
  const { directory } = placeOf(host, client);
  const loaded = new Set(loads.map(({ source }) => realPath(source)));
  const suspects: Ignored[] = [
    ...RULES_NAMES.map((name) => ({
      source: path.join(directory, name),
      reason: `${client} does not read that name there`,
    })),
    { source: sharedRulesFile(host), reason: `nothing links to it; see todo setup ${client} --kit` },
    ...projectDirectories(host).map((each) => ({
      source: path.join(each, 'AGENTS.md'),
      reason: PROFILES[client].audit.whyNotAgentsMd,
    })),
    ...skillFiles([path.join(host.userHome, '.agents')]).map((source) => ({
      source,
      reason: `${client} does not read skills there`,
    })),
  ];
  return suspects.filter(({ source }) => textAt(source)?.trim() && !loaded.has(realPath(source)));
}
