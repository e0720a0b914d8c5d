import path from 'node:path';
import type { Host } from '../../app/context.ts';
import { projectRoot } from '../../app/project.ts';
import type { Client } from '../clients.ts';
import { placeOf } from '../setup/places.ts';
import { Plan, realPath } from '../setup/plan.ts';
import { geminiFileNames } from '../setup/rules.ts';
import { valueAt } from '../setup/settings.ts';
import { frontMatter } from './front-matter.ts';
import { type Load, namesIn, textAt } from './load.ts';

const DEEPEST_IMPORT = 5;

/** From `top` down to `directory`. */
const lineage = (directory: string, top: string): string[] =>
  directory === top || directory === path.dirname(directory)
    ? [directory]
    : [...lineage(path.dirname(directory), top), directory];

export const projectDirectories = ({ cwd }: Host): string[] => lineage(cwd, projectRoot(cwd));

const exists = (file: string) => textAt(file) !== undefined;
const within = (directories: readonly string[], names: readonly string[]) =>
  directories.flatMap((directory) => names.map((name) => path.join(directory, name))).filter(exists);

/** A rule with `paths` is loaded only once such a file is touched. */
const claudeRules = (directory: string) =>
  namesIn(path.join(directory, 'rules'), true)
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.join(directory, 'rules', name))
    .filter((file) => valueAt(frontMatter(textAt(file) ?? ''), 'paths') === undefined);

function instructionFiles(host: Host, client: Client): string[] {
  const { directory } = placeOf(host, client);
  const project = projectDirectories(host);
  if (client === 'gemini')
    return within([directory, ...project], geminiFileNames(new Plan(), host, projectRoot(host.cwd)));
  if (client === 'codex')
    return [directory, ...project].flatMap(
      (each) => within([each], ['AGENTS.override.md', 'AGENTS.md']).find((file) => textAt(file)?.trim()) ?? [],
    );
  const names = ['CLAUDE.md', '.claude/CLAUDE.md'];
  const own = path.join(directory, 'CLAUDE.md');
  const hasOwnName = within(project, names).some((file) => file !== own);
  return [
    own,
    ...claudeRules(directory),
    ...within(lineage(host.cwd, '/'), [...names, 'CLAUDE.local.md']),
    ...(hasOwnName ? [] : within(project, ['AGENTS.md'])),
    ...project.flatMap((each) => claudeRules(path.join(each, '.claude'))),
  ];
}

/** `@path` outside code. */
function importsIn(host: Host, file: string, text: string): string[] {
  const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, '');
  return [...prose.matchAll(/(?:^|\s)@((?:\\ |\S)+)/g)].map(([, name = '']) =>
    path.resolve(
      path.dirname(file),
      name.replaceAll('\\ ', ' ').replace(/^~(?=\/)/, () => host.userHome),
    ),
  );
}

/** A file that is reached twice, by links or imports, is loaded once. */
export function instructions(host: Host, client: Client): Load[] {
  const loads = new Map<string, Load>();
  const visit = (file: string, depth: number) => {
    const text = textAt(file);
    if (text === undefined || loads.has(realPath(file))) return;
    loads.set(realPath(file), { kind: depth === 0 ? 'instructions' : 'import', source: file, text });
    if (client !== 'codex' && depth < DEEPEST_IMPORT)
      for (const imported of importsIn(host, file, text)) visit(imported, depth + 1);
  };
  for (const file of instructionFiles(host, client)) visit(file, 0);
  return [...loads.values()];
}
