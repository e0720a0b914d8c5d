import type { Client } from '../clients.ts';
import { commentedFile, markdownFile, type OwnFile } from './own-file.ts';

const description = 'Write down where the work stands, so that the next conversation starts there';

const STEPS = `Hand this work over to the next conversation.

1. Run \`todo task current\`. Bring the items up to date: mark what is done, block what is stuck with its reason, and add what is left.
2. Put where things stand, in a sentence or two, in the task's note: \`todo task edit --note "TEXT"\`.
3. Run \`todo handoff\`. If it refuses because the status page was edited, show the person the difference and ask before you use \`--force\`.
4. Show the person the first next move and the commit message that it printed. Never commit.`;

/** Each client has its own way to keep a command from the model. Gemini has none for skills, so it gets a command. */
export const HANDOFF: Record<Client, readonly OwnFile[]> = {
  claude: [
    {
      name: 'skills/handoff/SKILL.md',
      text: markdownFile({ name: 'handoff', description, 'disable-model-invocation': 'true' }, STEPS),
    },
  ],
  codex: [
    { name: 'skills/handoff/SKILL.md', text: markdownFile({ name: 'handoff', description }, STEPS) },
    { name: 'skills/handoff/agents/openai.yaml', text: commentedFile('policy:', '  allow_implicit_invocation: false') },
  ],
  gemini: [
    {
      name: 'commands/handoff.toml',
      text: commentedFile(`description = "${description}"`, `prompt = '''\n${STEPS}\n'''`),
    },
  ],
};
