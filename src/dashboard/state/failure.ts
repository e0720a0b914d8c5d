import { Refusal } from '../../base/errors/refusal.ts';
import type { Wording } from '../../base/errors/remedy.ts';
import { worded } from '../../base/errors/remedy.ts';
import { ArchiveGone, missing } from '../../store/faults.ts';

const GONE = 'It has just been removed elsewhere.';
const OVERRIDE = "In the task's detail, Enter on the item ticks it without its proof.";

/** What to do about a refusal, in the dashboard's keys and not the command's flags. */
const REMEDIES: Wording = {
  'list-tasks': GONE,
  'list-items': GONE,
  'list-periods': GONE,
  'list-gaps': 'It has just been settled elsewhere.',
  'list-invoices': GONE,
  'force-billed': 'Nothing was changed.',
  'force-amount': 'Nothing was changed.',
  'give-font': 'No file was written. Name a font that has it under Font.',
  'name-task': 'Pick one with /.',
  'name-receiver': 'Pick one with m.',
  'pick-own-item': 'An item waits on items of its own task.',
  reopen: 'In Tasks, c shows closed tasks and x reopens one.',
  'move-to-top': 'In Tasks, m moves it out.',
  'close-with-contents': 'x on the folder closes them with it.',
  'close-unproven': 'x closes it as unproven.',
  'answer-silence': 'p on the task asks about it.',
  'ask-about-silence': 'p on the task asks about it.',
  'settle-as-gap': 'It has become a gap; g asks about it.',
  'skip-undo': 'Change it by hand, or press u again and pass over this step.',
  'export-all': 'Export everything again.',
  'give-allocation': 'Give a number of turns, a time or a number of tokens.',
  'give-action-command': 'Give the action its command.',
  'run-proof': OVERRIDE,
  'reuse-proof': OVERRIDE,
  'cite-proof': OVERRIDE,
  'give-analysis': OVERRIDE,
  'finish-sources': 'Tick those first.',
  'prove-or-block': "In the task's detail, b blocks it with a reason.",
};

export function describeFailure(thrown: unknown): string {
  const error = thrown instanceof ArchiveGone ? missing(thrown.message) : thrown;
  return error instanceof Refusal
    ? `${error.message} ${worded(error.remedy, REMEDIES)}`
    : `Unexpected failure: ${error}. This is a bug in todo-tui; please report it.`;
}
