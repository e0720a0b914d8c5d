import { WEEKDAYS } from '../../../base/dates/calendar.ts';
import { isNone } from '../../../base/text/clearable.ts';
import type { Completer } from '../../../cli/declare.ts';
import { type Declaration, repeatable } from '../../../cli/declare.ts';
import { openTaskIds } from '../../../cli/view.ts';
import { parseTaskId } from '../../../format/id.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { EditableField } from '../../../model/tasks/edit.ts';
import { editTask, parseEdit } from '../../../model/tasks/edit.ts';
import { neededBy, setNeeds } from '../../../model/tasks/needs.ts';
import { tagsOf } from '../../../model/tasks/tags.ts';

// The options of `task add` and `task edit` that follow from the table of fields, and those for tags and needs.

export interface FieldOptions {
  /** Each may hold several, with commas between them. */
  readonly tag?: readonly string[];
  readonly untag?: readonly string[];
  readonly needs?: readonly string[];
}

const dates = () => ['today', 'tomorrow', ...WEEKDAYS, 'none'];
const tags: Completer = ({ state }) => tagsOf(state.openTasks());

export function withFieldOptions(command: Declaration, fields: readonly EditableField[]): Declaration {
  for (const { option, value, help, shape, unset, isText } of fields) {
    command.option(`--${option} <${value}>`, isText && unset ? `${help}; "" removes it` : help);
    if (shape.is === 'date') command.completes({ [option]: dates });
    if (shape.is === 'text' && shape.oneOf) command.completes({ [option]: () => shape.oneOf ?? [] });
  }
  return command
    .option('--tag <tag>', 'add a tag; may be repeated', repeatable)
    .option('--untag <tag>', 'remove a tag', repeatable)
    .option('--needs <id>', 'a task that must be closed first; may be repeated', repeatable)
    .completes({ tag: tags, untag: tags, needs: openTaskIds });
}

/** Applies the options to a task. Tags and needs are added, after `none` has cleared those that it had. */
export function applyOptions(draft: Draft, id: number, options: FieldOptions): Task {
  const { tag = [], untag = [], needs } = options;
  const words = (list: readonly string[]) => list.flatMap((each) => each.split(',')).filter((each) => !isNone(each));
  const fields = parseEdit(options, draft.now, draft.settings.weekStart);
  const task = editTask(draft, id, { ...fields, untag: tag.some(isNone) ? 'all' : words(untag), tag: words(tag) });
  if (!needs) return task;
  const kept = needs.some(isNone) ? [] : neededBy(draft, task).map((each) => each.id);
  const typed = needs
    .flatMap((each) => (/^[\d,\s]+$/.test(each) ? each.split(',') : each))
    .filter((each) => !isNone(each));
  return setNeeds(draft, id, [...kept, ...typed.map((each) => parseTaskId(draft, each))]);
}
