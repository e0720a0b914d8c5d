import { markdownFile } from '../../config-files/own-file.ts';
import { handoffSkill } from '../../profile/handoff.ts';
import type { Profile, RulesSearch } from '../../profile/profile.ts';
import { sandboxList } from '../../profile/sandbox.ts';
import { CLAUDE_MD_NAMES, claudeAudit } from './audit.ts';
import { claudeHistory, claudeTranscript } from './logs.ts';
import { claudeKitRules, claudePermissions } from './permissions.ts';
import { statusLinePart } from './status-line.ts';
import { claudeUsage } from './usage.ts';

/** Aliases, so that they keep working when a model is retired. */
const MODELS = { small: 'haiku', middle: 'sonnet' };
const TOOLS = { read: 'Read, Grep, Glob', web: 'WebFetch, WebSearch', run: 'Bash', write: 'Edit, Write' };

function rulesNames({ isProject, read }: RulesSearch): [string, ...string[]] {
  if (!isProject) return ['CLAUDE.md'];
  // Claude reads a project's AGENTS.md only while there is no CLAUDE.md, or when that imports it.
  const names = [...CLAUDE_MD_NAMES, 'AGENTS.md'];
  const has = (name: string) => read(name) !== undefined;
  const isImported = has('AGENTS.md') && /(^|\s)@(\.\/)?AGENTS\.md(\s|$)/.test(read('CLAUDE.md') ?? '');
  return [isImported ? 'AGENTS.md' : (names.find(has) ?? 'CLAUDE.md'), ...names];
}

export const claudeProfile: Profile = {
  directoryFromEnv: (env) => env.CLAUDE_CONFIG_DIR,
  hooks: {
    file: 'settings.json',
    events: [
      'SessionStart',
      'UserPromptSubmit',
      'PostToolUse',
      'PermissionRequest',
      'Stop',
      'SessionEnd',
      'PostToolUseFailure',
      'StopFailure',
    ],
    asyncEvents: ['PostToolUse', 'PostToolUseFailure'],
    promptEvent: 'UserPromptSubmit',
    timeout: 5,
    offSwitch: { key: 'disableAllHooks', value: true },
  },
  parts: [statusLinePart, claudePermissions, sandboxList(['sandbox', 'filesystem', 'allowWrite'], '~')],
  kitRules: claudeKitRules,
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
  launch: {
    start: (prompt) => ['--', prompt],
    resume: (session) => ['--resume', session],
    worktree: (name) => ['--worktree', name],
  },
  usage: claudeUsage,
  audit: claudeAudit,
  transcript: claudeTranscript,
  history: claudeHistory,
};
