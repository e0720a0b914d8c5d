import path from 'node:path';
import { lineage, namesIn, projectDirectories, textAt, within } from '../../audit/load.ts';
import { markdownFile } from '../../config-files/own-file.ts';
import { valueAt } from '../../config-files/settings.ts';
import { frontMatter } from '../../profile/front-matter.ts';
import { handoffSkill } from '../../profile/handoff.ts';
import type { InstructionsSearch, Profile, RulesSearch } from '../../profile/profile.ts';
import { sandboxList } from '../../profile/sandbox.ts';
import { claudeKitRules, claudePermissions } from './permissions.ts';

const OWN_NAMES = ['CLAUDE.md', '.claude/CLAUDE.md'];

/** Aliases, which outlive a model. */
const MODELS = { small: 'haiku', middle: 'sonnet' };
const TOOLS = { read: 'Read, Grep, Glob', web: 'WebFetch, WebSearch', run: 'Bash', write: 'Edit, Write' };

function rulesNames({ isProject, read }: RulesSearch): [string, ...string[]] {
  if (!isProject) return ['CLAUDE.md'];
  // Claude reads a project's AGENTS.md only while there is no CLAUDE.md, or when that imports it.
  const names = [...OWN_NAMES, 'AGENTS.md'];
  const has = (name: string) => read(name) !== undefined;
  const isImported = has('AGENTS.md') && /(^|\s)@(\.\/)?AGENTS\.md(\s|$)/.test(read('CLAUDE.md') ?? '');
  return [isImported ? 'AGENTS.md' : (names.find(has) ?? 'CLAUDE.md'), ...names];
}

/** A rule with `paths` is loaded only once such a file is touched. */
const rulesIn = (directory: string) =>
  namesIn(path.join(directory, 'rules'), true)
    .filter((name) => name.endsWith('.md'))
    .map((name) => path.join(directory, 'rules', name))
    .filter((file) => valueAt(frontMatter(textAt(file) ?? ''), 'paths') === undefined);

function instructionFiles({ host, directory }: InstructionsSearch): string[] {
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

export const claude: Profile = {
  movedDirectory: (env) => env.CLAUDE_CONFIG_DIR,
  hooks: {
    file: 'settings.json',
    events: 'SessionStart UserPromptSubmit PostToolUse PermissionRequest Stop SessionEnd PostToolUseFailure'.split(' '),
    laterEvents: ['StopFailure'],
    asyncEvents: ['PostToolUse', 'PostToolUseFailure'],
    promptEvent: 'UserPromptSubmit',
    timeout: 5,
    offSwitch: { key: 'disableAllHooks', value: true },
  },
  permissions: claudePermissions,
  kitRules: claudeKitRules,
  sandbox: sandboxList(['sandbox', 'filesystem', 'allowWrite'], '~'),
  rulesName: 'CLAUDE.md',
  rulesNames,
  handoff: [handoffSkill({ 'disable-model-invocation': 'true', 'allowed-tools': 'Bash(todo handoff)' })],
  subAgentFile: ({ name, description, size, may, prompt }) => ({
    name: `agents/${name}.md`,
    text: markdownFile(
      { name, description, model: MODELS[size], tools: may.map((each) => TOOLS[each]).join(', ') },
      prompt,
    ),
  }),
  audit: {
    instructionFiles,
    followsImports: true,
    readsSharedSkills: false,
    isSkillHidden: (file) => valueAt(frontMatter(textAt(file) ?? ''), 'disable-model-invocation') === true,
    subAgentExtension: '.md',
    whyNotAgentsMd: 'a CLAUDE.md hides it; add the line @AGENTS.md there',
  },
};
