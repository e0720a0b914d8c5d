import path from 'node:path';
import { parse } from 'smol-toml';
import type { Host } from '../../app/context.ts';
import { projectRoot } from '../../app/project.ts';
import type { Client } from '../clients.ts';
import { PROFILES } from '../profiles/profiles.ts';
import { placeOf } from '../setup/places.ts';
import { realPath } from '../setup/plan.ts';
import { valueAt } from '../setup/settings.ts';
import { frontMatter } from './front-matter.ts';
import { type Load, namesIn, textAt } from './load.ts';

// Of a skill or sub-agent, only the name and description are sent until it is used.

function described(kind: Load['kind'], source: string, fields: unknown, fallbackName: string, hidden = false): Load {
  const name = String(valueAt(fields, 'name') ?? fallbackName);
  const text = hidden ? '' : `${name}: ${String(valueAt(fields, 'description') ?? '').trim()}`;
  return { kind, source, name, text, hidden };
}

function skill(client: Client, file: string): Load {
  const fields = frontMatter(textAt(file) ?? '');
  const hidden = PROFILES[client].audit.isSkillHidden(file);
  return described('skill', file, fields, path.basename(path.dirname(file)), hidden);
}

function subAgent(file: string): Load[] {
  const text = textAt(file) ?? '';
  try {
    return [
      described('sub-agent', file, file.endsWith('.toml') ? parse(text) : frontMatter(text), path.parse(file).name),
    ];
  } catch {
    // The client cannot load it either.
    return [];
  }
}

function filesIn(directories: readonly string[], pick: (entry: string) => string | undefined): string[] {
  const files = directories
    .flatMap((directory) => namesIn(directory).flatMap((name) => pick(path.join(directory, name)) ?? []))
    .filter((file) => textAt(file) !== undefined);
  return [...new Map(files.map((file) => [realPath(file), file])).values()];
}

export const skillFiles = (homes: readonly string[]): string[] =>
  filesIn(
    homes.map((home) => path.join(home, 'skills')),
    (entry) => path.join(entry, 'SKILL.md'),
  );

export function descriptions(host: Host, client: Client): Load[] {
  const root = projectRoot(host.cwd);
  const homes = [placeOf(host, client).directory, placeOf(host, client, root).directory];
  const { readsSharedSkills, subAgentExtension } = PROFILES[client].audit;
  const common = readsSharedSkills ? [host.userHome, root].map((each) => path.join(each, '.agents')) : [];
  const agents = filesIn(
    homes.map((home) => path.join(home, 'agents')),
    (entry) => (entry.endsWith(subAgentExtension) ? entry : undefined),
  );
  return [...skillFiles([...homes, ...common]).map((file) => skill(client, file)), ...agents.flatMap(subAgent)];
}
