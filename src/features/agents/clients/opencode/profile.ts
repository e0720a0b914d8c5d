import path from 'node:path';
import { addOwnFiles, markdownFile, type OwnFile, removeOwnFiles } from '../../config-files/own-file.ts';
import { listAt } from '../../config-files/settings.ts';
import { HANDOFF_DESCRIPTION, HANDOFF_STEPS } from '../../profile/handoff.ts';
import { configToDeny, KIT_RULES_TOPIC } from '../../profile/permissions.ts';
import type { Profile, SetupPart } from '../../profile/profile.ts';
import { existingFiles, joinAll, parseIfPossible, pathsIn, projectDirectories } from '../../profile/search.ts';
import { commandIn, kitPluginText, pluginText } from './plugin-file.ts';
import { opencodeUsage } from './usage.ts';

const kitFile = (text = ''): OwnFile[] => [{ name: 'plugins/todo-tui-kit.js', text }];

/** opencode falls back to this file when it has no AGENTS.md of its own. */
const claudeFile = (userHome: string) => path.join(userHome, '.claude/CLAUDE.md');

/** Warns when the AGENTS.md that setup creates will replace that fallback. */
const hiddenRulesWarning: SetupPart = {
  add({ host, plan, place }) {
    const [own, hidden] = [path.join(place.directory, 'AGENTS.md'), claudeFile(host.userHome)];
    if (place.project === undefined && plan.read(own) === undefined && plan.read(hidden) !== undefined)
      plan.notes.push(`opencode now reads ${own} in place of ${hidden}. Copy over what it should still know.`);
  },
  remove() {},
};

export const opencodeProfile: Profile = {
  homeName: '.config/opencode',
  directoryFromEnv: ({ XDG_CONFIG_HOME: base }) =>
    base && path.isAbsolute(base) ? path.join(base, 'opencode') : undefined,
  hooks: {
    file: 'plugins/todo-tui.js',
    isGeneric: true,
    events: ['start', 'prompt', 'tool', 'permission', 'stop', 'end'],
    promptEvent: 'prompt',
    text: (command, job) => pluginText(job.host, command, configToDeny(job)),
    commandIn,
  },
  // Its permission rules are in the plugin.
  parts: [hiddenRulesWarning],
  kitRules: {
    add: ({ host, plan, place }) => addOwnFiles(plan, place.directory, KIT_RULES_TOPIC, kitFile(kitPluginText(host))),
    remove: ({ plan, place }) => removeOwnFiles(plan, place.directory, KIT_RULES_TOPIC, kitFile()),
  },
  rulesName: 'AGENTS.md',
  rulesNames({ isProject, read }) {
    const isClaudes = isProject && read('AGENTS.md') === undefined && read('CLAUDE.md') !== undefined;
    return [isClaudes ? 'CLAUDE.md' : 'AGENTS.md', ...(isProject ? ['AGENTS.md', 'CLAUDE.md'] : [])];
  },
  handoff: [{ name: 'commands/handoff.md', text: markdownFile({ description: HANDOFF_DESCRIPTION }, HANDOFF_STEPS) }],
  subAgentFile({ name, description, may, prompt }) {
    const tools = { bash: may.includes('run'), edit: may.includes('write'), webfetch: may.includes('web') };
    const denied = Object.entries(tools).flatMap(([tool, isAllowed]) => (isAllowed ? [] : `${tool}: deny`));
    const fields = { description, mode: 'subagent', permission: `{ ${denied.join(', ')} }` };
    return { name: `agents/${name}.md`, text: markdownFile(fields, prompt) };
  },
  launch: {
    start: (prompt) => ['--prompt', prompt],
    resume: (session) => ['--session', session],
  },
  usage: opencodeUsage,
  audit: {
    instructionFiles({ host, userDirectory: directory }) {
      const [own = claudeFile(host.userHome)] = existingFiles([directory], ['AGENTS.md']);
      const project = existingFiles(projectDirectories(host), ['AGENTS.md']);
      return [own, ...(project.length > 0 ? project : existingFiles(projectDirectories(host), ['CLAUDE.md']))];
    },
    readsSharedSkills: true,
    sources({ userDirectory, projectDirectory, root }) {
      const settings = joinAll([userDirectory, root], 'opencode.json', 'opencode.jsonc');
      const files = joinAll([userDirectory, projectDirectory], 'plugins').flatMap(pathsIn);
      const packages = settings.flatMap((file) => listAt(parseIfPossible(file), 'plugin').map(String));
      return {
        settings,
        serverKeys: [['mcp']],
        programs: [...files.filter((file) => !path.basename(file).startsWith('todo-tui')), ...packages],
      };
    },
  },
};
