import path from 'node:path';
import { markdownFile } from '../../config-files/own-file.ts';
import { COMMON_PLUGIN_FORMAT } from '../../profile/audit.ts';
import { disablesInvocation } from '../../profile/front-matter.ts';
import { handoffSkill } from '../../profile/handoff.ts';
import type { Profile } from '../../profile/profile.ts';
import { existingFiles, joinAll, pathsIn, projectDirectories } from '../../profile/search.ts';
import { copilotTranscript } from './logs.ts';
import { copilotUsage } from './usage.ts';

const EVENTS = 'SessionStart UserPromptSubmit PermissionRequest Notification PostToolUse Stop SessionEnd'.split(' ');
const RULES_NAME = 'copilot-instructions.md';
const TOOLS = { read: 'read, search', web: 'web', run: 'execute', write: 'edit' };

function hooksText(bash: string): string {
  const hookFor = (event: string) => ({
    type: 'command',
    bash,
    timeoutSec: 5,
    matcher: event === 'PermissionRequest' ? 'bash|Bash' : undefined,
  });
  const hooks = Object.fromEntries(EVENTS.map((event) => [event, [hookFor(event)]]));
  return `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`;
}

export const copilotProfile: Profile = {
  projectName: '.github',
  directoryFromEnv: (env) => env.COPILOT_HOME,
  hooks: { file: 'hooks/todo-tui.json', events: EVENTS, promptEvent: 'UserPromptSubmit', text: hooksText },
  // Its allow rules are in the adapter, and it has no deny rules.
  parts: [],
  rulesName: RULES_NAME,
  rulesNames: ({ isProject }) => [isProject ? `.github/${RULES_NAME}` : RULES_NAME],
  handoff: [handoffSkill({ 'disable-model-invocation': 'true' })],
  subAgentFile: ({ name, description, may, prompt }) => ({
    name: `agents/${name}.agent.md`,
    text: markdownFile({ name, description, tools: `[${may.map((each) => TOOLS[each]).join(', ')}]` }, prompt),
  }),
  launch: {
    start: (prompt) => ['-i', prompt],
    resume: (session) => [`--resume=${session}`],
    worktree: (name) => ['--worktree', name],
  },
  usage: copilotUsage,
  audit: {
    instructionFiles: ({ host, userDirectory: directory }) => [
      path.join(directory, RULES_NAME),
      ...existingFiles(projectDirectories(host), [`.github/${RULES_NAME}`, 'AGENTS.md', 'CLAUDE.md', 'GEMINI.md']),
    ],
    readsSharedSkills: true,
    isSkillHidden: disablesInvocation,
    promptEventAlias: 'userPromptSubmitted',
    sources: ({ userDirectory, projectDirectory, root }) => ({
      settings: [
        ...joinAll([userDirectory, projectDirectory], 'hooks').flatMap(pathsIn),
        ...joinAll([userDirectory], 'settings.json', 'mcp-config.json'),
        path.join(root, '.mcp.json'),
      ],
      plugins: pathsIn(path.join(userDirectory, 'installed-plugins')).flatMap(pathsIn),
    }),
    plugin: COMMON_PLUGIN_FORMAT,
  },
  transcript: copilotTranscript,
};
