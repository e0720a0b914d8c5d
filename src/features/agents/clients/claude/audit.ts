import path from 'node:path';
import { valueAt } from '../../config-files/settings.ts';
import type { AddOnSources, AuditProfile, AuditSearch } from '../../profile/audit.ts';
import { COMMON_PLUGIN_FORMAT } from '../../profile/audit.ts';
import { disablesInvocation, frontMatter } from '../../profile/front-matter.ts';
import { joinAll, lineage, namesIn, projectDirectories, textAt, valuesIn, within } from '../../profile/search.ts';
import { sentLastTime } from './last-conversation.ts';

export const OWN_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md'];

/** A rule with `paths` is loaded only once such a file is touched. */
const rulesIn = (directory: string) =>
  namesIn(path.join(directory, 'rules'), true)
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.join(directory, 'rules', name))
    .filter((file) => valueAt(frontMatter(textAt(file) ?? ''), 'paths') === undefined);

function instructionFiles({ host, userDirectory: directory }: AuditSearch): string[] {
  const project = projectDirectories(host);
  const own = path.join(directory, 'CLAUDE.md');
  const hasOwnName = within(project, OWN_NAMES).some((file) => file !== own);
  return [
    own,
    ...rulesIn(directory),
    ...within(lineage(host.cwd, '/'), [...OWN_NAMES, 'CLAUDE.local.md']),
    ...(hasOwnName ? [] : within(project, ['AGENTS.md'])),
    ...project.flatMap((each) => rulesIn(path.join(each, '.claude'))),
  ];
}

function sources({ host, userDirectory, projectDirectory, root }: AuditSearch): AddOnSources {
  const settings = [
    path.join(userDirectory, 'settings.json'),
    ...joinAll([projectDirectory], 'settings.json', 'settings.local.json'),
  ];
  const enabled = Object.assign({}, ...settings.map((file) => valueAt(valuesIn(file), 'enabledPlugins')));
  const installed = valueAt(valuesIn(path.join(userDirectory, 'plugins/installed_plugins.json')), 'plugins');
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
