import { WEEKDAYS } from '../../../base/dates/calendar.ts';
import { isNone } from '../../../base/text/clearable.ts';
import type { Completer } from '../../../cli/declare.ts';
import { type Declaration, repeatable } from '../../../cli/declare.ts';
import type { EditableField, TaskEdit } from '../../../model/tasks/edit.ts';
import { parseEdit } from '../../../model/tasks/edit.ts';
import { tagsOf } from '../../../model/tasks/tags.ts';

// The options of `task add` and `task edit` that follow from the table of fields, and those for tags.

export interface FieldOptions {
  /** Each may hold several, with commas between them. */
  readonly tag?: readonly string[];
  readonly untag?: readonly string[];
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
    .completes({ tag: tags, untag: tags });
}

export function editIn(options: FieldOptions, now: number): TaskEdit {
  const { tag = [], untag = [] } = options;
  const words = (list: readonly string[]) => list.flatMap((each) => each.split(',')).filter((each) => !isNone(each));
  return { ...parseEdit(options, now), untag: tag.some(isNone) ? 'all' : words(untag), tag: words(tag) };
}
