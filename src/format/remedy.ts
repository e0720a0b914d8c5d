import type { Refusal } from '../base/errors/refusal.ts';
import type { Wording } from '../base/errors/remedy.ts';
import { worded } from '../base/errors/remedy.ts';
import { runLineOf } from './command.ts';

const CREDITS = '--credit all | none | later | 45m | last:45m | until:17:30';

const COMMANDS: Wording = {
  'list-tasks': 'List the tasks with: todo task ls --all',
  'list-items': 'List them with: todo item ls --all',
  'list-periods': 'List them with: todo time ls',
  'list-gaps': 'List them with: todo gap ls --all',
  'list-invoices': 'List them with: todo invoice ls',
  'force-billed': 'Nothing was changed. With --force it goes through, and the difference goes on the next invoice.',
  'force-amount': 'Nothing was changed. Check the times, and if they are right, add --force',
  'give-font': 'No file was written. Name a font that has it: --font FILE',
  'name-task': 'Name one by its id; list them with: todo task ls',
  'name-receiver': 'Name one with --to TASK',
  'pick-own-item': ({ task }) => `An item waits on items of its own task: todo task show ${task}`,
  reopen: ({ task }) => `Reopen it first: todo task reopen ${task}`,
  'move-to-top': ({ task }) => `Mend it with: todo task mv ${task} --parent none`,
  'close-with-contents': 'Close them first, or close them with it: --force',
  'close-unproven': ({ task }) => `See what is missing with todo task ledger ${task}, or close it as unproven: --force`,
  'answer-silence': `Say how much of it was work: ${CREDITS}`,
  'ask-about-silence': `Ask the person, then repeat with ${CREDITS}`,
  'settle-as-gap': 'Leave out --credit. A silence that a beat has ended is now a gap: todo gap ls',
  'skip-undo': 'Change it by hand, or pass over this step: todo undo --skip',
  'export-all': 'A full resync is needed: run todo export without --since and --store-id.',
  'give-allocation': 'For example: --turns 5 --for 30m',
  'give-action-command': 'For example: --verify action --expect "npm test"',
  'run-proof': ({ item, command }) => `Run it through: ${runLineOf({ id: item, expect: command })}`,
  'reuse-proof': ({ item }) => `Inspect it with todo task ledger. If it still holds: todo item done i${item} --reuse`,
  'cite-proof': ({ item }) => `Cite a file: todo item cite i${item} --source FILE --quote TEXT`,
  'give-analysis': ({ item }) => `Give both: todo item done i${item} --result TEXT --from ITEM...`,
  'finish-sources': 'Finish those, or name others with --from.',
  'prove-or-block': ({ item }) =>
    `Prove it, or block it with a reason: todo item block i${item} --reason TEXT. The person can change or override it in the dashboard.`,
};

/** A failure's remedy, worded for the command line. */
export const hintOf = ({ remedy }: Pick<Refusal, 'remedy'>): string => worded(remedy, COMMANDS);

export const withHint = (refusal: Refusal): string => `${refusal.message} ${hintOf(refusal)}`;
