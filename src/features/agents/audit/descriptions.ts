import path from 'node:path';
import { parse } from 'smol-toml';
import { realPath } from '../config-files/plan.ts';
import { valueAt } from '../config-files/settings.ts';
import type { AuditProfile, AuditSearch } from '../profile/audit.ts';
import { frontMatter } from '../profile/front-matter.ts';
import { existingFiles, namesIn, readIfPossible } from '../profile/search.ts';
import type { LoadedText } from './load.ts';

// Until a skill or sub-agent is used, the model is sent only its name and description.

function descriptionOf(
  kind: LoadedText['kind'],
  source: string,
  fields: unknown,
  fallbackName: string,
  hidden = false,
): LoadedText {
  const name = String(valueAt(fields, 'name') ?? fallbackName);
  const text = hidden ? '' : `${name}: ${String(valueAt(fields, 'description') ?? '').trim()}`;
  return { kind, source, name, text, hidden };
}

function skill(audit: AuditProfile, file: string): LoadedText {
  const fields = frontMatter(readIfPossible(file) ?? '');
  const hidden = audit.isSkillHidden?.(file);
  return descriptionOf('skill', file, fields, path.basename(path.dirname(file)), hidden);
}

function subAgent(file: string): LoadedText[] {
  const text = readIfPossible(file) ?? '';
  try {
    return [
      descriptionOf('sub-agent', file, file.endsWith('.toml') ? parse(text) : frontMatter(text), path.parse(file).name),
    ];
  } catch {
    // The client cannot load it either.
    return [];
  }
}

function filesIn(directories: readonly string[], pick: (entry: string) => string | undefined): string[] {
  const files = directories
    .flatMap((directory) => namesIn(directory).flatMap((name) => pick(path.join(directory, name)) ?? []))
    .filter((file) => readIfPossible(file) !== undefined);
  return [...new Map(files.map((file) => [realPath(file), file])).values()];
}

export const skillFiles = (homes: readonly string[]): string[] =>
  filesIn(
    homes.map((home) => path.join(home, 'skills')),
    (entry) => path.join(entry, 'SKILL.md'),
  );

/** A command with no description is described by its first line. */
function command(file: string): LoadedText {
  const text = readIfPossible(file) ?? '';
  const fields = { description: text.trim().split('\n', 1)[0]?.slice(0, 100), ...Object(frontMatter(text)) };
  return descriptionOf('command', file, fields, path.parse(file).name, fields['disable-model-invocation'] === true);
}

export function descriptions(audit: AuditProfile, search: AuditSearch, plugins: readonly string[]): LoadedText[] {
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
  const contexts = (plugin?.instructions ? existingFiles(plugins, [plugin.instructions]) : []).map(
    (source): LoadedText => ({ kind: 'instructions', source, text: readIfPossible(source) ?? '' }),
  );
  return [
    ...skillFiles([...homes, ...common]).map((file) => skill(audit, file)),
    ...commands.map(command),
    ...agents.flatMap(subAgent),
    ...contexts,
  ];
}
