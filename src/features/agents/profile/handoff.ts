import { markdownFile, type OwnFile } from '../config-files/own-file.ts';

export const HANDOFF_DESCRIPTION = 'Write down where the work stands, so that the next conversation starts there';

export const HANDOFF_STEPS = `Hand this work over to the next conversation.

1. Run \`todo task current\`. Bring the items up to date: mark what is done, block what is stuck with its reason, and add what is left.
2. Put where things stand, in a sentence or two, in the task's note: \`todo task edit --note "TEXT"\`.
3. Run \`todo handoff\`. If it refuses because the status page was edited, show the person the difference and ask before you use \`--force\`.
4. Show the person the first next move and the commit message that it printed. Never commit.`;

export const handoffSkill = (fields: Record<string, string> = {}): OwnFile => ({
  name: 'skills/handoff/SKILL.md',
  text: markdownFile({ name: 'handoff', description: HANDOFF_DESCRIPTION, ...fields }, HANDOFF_STEPS),
});
