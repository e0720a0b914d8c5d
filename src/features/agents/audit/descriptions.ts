import path from 'node:path';
import { parse } from 'smol-toml';
import { realPath } from '../config-files/plan.ts';
import { valueAt } from '../config-files/settings.ts';
import type { AuditProfile, AuditSearch } from '../profile/audit.ts';
import { frontMatter } from '../profile/front-matter.ts';
import { namesIn, textAt, within } from '../profile/search.ts';
import type { Load } from './load.ts';

// Of a skill or sub-agent, only the name and description are sent until it is used.

function described(kind: Load['kind'], source: string, fields: unknown, fallbackName: string, hidden = false): Load {
  const name = String(valueAt(fields, 'name') ?? fallbackName);
  const text = hidden ? '' : `${name}: ${String(valueAt(fields, 'description') ?? '').trim()}`;
  return { kind, source, name, text, hidden };
}

function skill(audit: AuditProfile, file: string): Load {
  const fields = frontMatter(textAt(file) ?? '');
  const hidden = audit.isSkillHidden?.(file);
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

/** Only Claude Code tells the model of commands. One with no description is known by its first line. */
function command(file: string): Load {
  const text = textAt(file) ?? '';
  const fields = { description: text.trim().split('\n', 1)[0]?.slice(0, 100), ...Object(frontMatter(text)) };
  return described('command', file, fields, path.parse(file).name, fields['disable-model-invocation'] === true);
}

export function descriptions(audit: AuditProfile, search: AuditSearch, plugins: readonly string[]): Load[] {
  const { host, root, userDirectory, projectDirectory } = search;
  const homes = [userDirectory, projectDirectory, ...plugins];
  const { readsSharedSkills, listsCommands, subAgentExtension = '.md', plugin } = audit;
  const common = readsSharedSkills ? [host.userHome, root].map((each) => path.join(each, '.agents')) : [];
  const agents = filesIn(
    homes.map((home) => path.join(home, 'agents')),
    (entry) => (entry.endsWith(subAgentExtension) ? entry : undefined),
  );
  const commands = filesIn(listsCommands ? homes.map((home) => path.join(home, 'commands')) : [], (entry) =>
    entry.endsWith('.md') ? entry : undefined,
  );
  const contexts = (plugin?.instructions ? within(plugins, [plugin.instructions]) : []).map(
    (source): Load => ({ kind: 'instructions', source, text: textAt(source) ?? '' }),
  );
  return [
    ...skillFiles([...homes, ...common]).map((file) => skill(audit, file)),
    ...commands.map(command),
    ...agents.flatMap(subAgent),
    ...contexts,
  ];
}
