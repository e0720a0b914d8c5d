import path from 'node:path';
import { projectDirectories, textAt, within } from '../../audit/load.ts';
import { markdownFile } from '../../config-files/own-file.ts';
import { valueAt } from '../../config-files/settings.ts';
import { frontMatter } from '../../profile/front-matter.ts';
import { handoffSkill } from '../../profile/handoff.ts';
import type { Profile } from '../../profile/profile.ts';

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

export const copilot: Profile = {
  projectName: '.github',
  movedDirectory: (env) => env.COPILOT_HOME,
  hooks: { file: 'hooks/todo-tui.json', events: EVENTS, promptEvent: 'UserPromptSubmit', text: hooksText },
  rulesName: RULES_NAME,
  rulesNames: ({ isProject }) => [isProject ? `.github/${RULES_NAME}` : RULES_NAME],
  handoff: [handoffSkill({ 'disable-model-invocation': 'true' })],
  subAgentFile: ({ name, description, may, prompt }) => ({
    name: `agents/${name}.agent.md`,
    text: markdownFile({ name, description, tools: `[${may.map((each) => TOOLS[each]).join(', ')}]` }, prompt),
  }),
  audit: {
    instructionFiles: ({ host, directory }) => [
      path.join(directory, RULES_NAME),
      ...within(projectDirectories(host), [`.github/${RULES_NAME}`, 'AGENTS.md', 'CLAUDE.md', 'GEMINI.md']),
    ],
    followsImports: false,
    readsSharedSkills: true,
    isSkillHidden: (file) => valueAt(frontMatter(textAt(file) ?? ''), 'disable-model-invocation') === true,
    subAgentExtension: '.md',
    whyNotAgentsMd: 'it cannot be read',
  },
};
