import path from 'node:path';
import { valueAt } from '../../config-files/settings.ts';
import type { AddOnSources, AuditProfile, AuditSearch } from '../../profile/audit.ts';
import { COMMON_PLUGIN_FORMAT } from '../../profile/audit.ts';
import { disablesInvocation, frontMatter } from '../../profile/front-matter.ts';
import {
  directoriesDownTo,
  existingFiles,
  joinAll,
  namesIn,
  parseIfPossible,
  projectDirectories,
  readIfPossible,
} from '../../profile/search.ts';
import { sentLastTime } from './last-conversation.ts';

export const CLAUDE_MD_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md'];

/** Leaves out rules with `paths`, which load only when a matching file is touched. */
const rulesIn = (directory: string) =>
  namesIn(path.join(directory, 'rules'), true)
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.join(directory, 'rules', name))
    .filter((file) => valueAt(frontMatter(readIfPossible(file) ?? ''), 'paths') === undefined);

function instructionFiles({ host, userDirectory: directory }: AuditSearch): string[] {
  const project = projectDirectories(host);
  const userFile = path.join(directory, 'CLAUDE.md');
  const hasClaudeMd = existingFiles(project, CLAUDE_MD_NAMES).some((file) => file !== userFile);
  return [
    userFile,
    ...rulesIn(directory),
    ...existingFiles(directoriesDownTo(host.cwd, '/'), [...CLAUDE_MD_NAMES, 'CLAUDE.local.md']),
    ...(hasClaudeMd ? [] : existingFiles(project, ['AGENTS.md'])),
    ...project.flatMap((each) => rulesIn(path.join(each, '.claude'))),
  ];
}

function sources({ host, userDirectory, projectDirectory, root }: AuditSearch): AddOnSources {
  const settings = [
    path.join(userDirectory, 'settings.json'),
    ...joinAll([projectDirectory], 'settings.json', 'settings.local.json'),
  ];
  const enabled = Object.assign({}, ...settings.map((file) => valueAt(parseIfPossible(file), 'enabledPlugins')));
  const installed = valueAt(parseIfPossible(path.join(userDirectory, 'plugins/installed_plugins.json')), 'plugins');
  const plugins = Object.keys(enabled)
    .filter((name) => enabled[name] === true)
    .map((name) => [valueAt(installed, name)].flat().find((each) => (valueAt(each, 'projectPath') ?? root) === root))
    .map((each) => valueAt(each, 'installPath'))
    .filter((directory) => typeof directory === 'string');
  const state = path.join(host.env.CLAUDE_CONFIG_DIR ? userDirectory : host.userHome, '.claude.json');
  return {
    settings: [...settings, state, path.join(root, '.mcp.json')],
    serverKeys: [['projects', root, 'mcpServers']],
    plugins,
  };
}

export const claudeAudit: AuditProfile = {
  instructionFiles,
  followsImports: true,
  whyNotAgentsMd: 'a CLAUDE.md hides it; add the line @AGENTS.md there',
  isSkillHidden: disablesInvocation,
  listsCommands: true,
  sources,
  plugin: COMMON_PLUGIN_FORMAT,
  sentLastTime,
};
