import type { FormField } from '../../../components/dialogs/Form.tsx';
import type { OptionRow } from '../../../components/dialogs/Picker.tsx';
import { isMisspelling } from '../../base/text/nearest.ts';
import type { Task } from '../../model/records/task.ts';
import { searchTasks } from '../../model/tasks/search.ts';
import type { TreeNode } from '../../model/tasks/tree.ts';
import { isFolder, isOpen } from '../../model/tasks/tree.ts';
import type { Model } from '../state/model.ts';
import { foldersOf } from '../state/model.ts';
import { wholeTreeOf } from '../state/selector.ts';
import type { Choice, Dash, Form, Options, Outcome, Picker, Question, QuestionContent } from '../state/types.ts';
import { linesOf, textOf } from './text-field.ts';

// The dialogs that an action can return.

export const question = (ask: Question['ask']): Question => ({ kind: 'question', ask });

/** A question about a task, which closes if the task is removed. */
export const questionAbout = (
  { id }: Pick<Task, 'id'>,
  ask: (node: TreeNode, model: Model) => QuestionContent | undefined,
): Question =>
  question((model) => {
    const node = model.tree.byId.get(id);
    return node && ask(node, model);
  });

export const yes = (label: string, answer: Choice['answer']): Choice[] => [{ key: 'y', label, answer }];

/** A question whose words do not depend on the store. */
export const confirm = (title: string, notes: readonly string[], label: string, answer: Choice['answer']): Question =>
  question(() => ({ title, notes, choices: yes(label, answer) }));

/** Offers up to nine things, by one digit each. */
export const byDigit = <T>(things: readonly T[], choice: (thing: T) => Omit<Choice, 'key'>): Choice[] =>
  things.slice(0, 9).map((thing, index) => ({ key: String(index + 1), ...choice(thing) }));

export type FieldSpec = Omit<FormField, 'value' | 'cursor'> & { readonly value?: string };

/** A field that was left as it was comes back as undefined, so that nothing is rewritten needlessly. */
export function form(
  title: string,
  fields: readonly FieldSpec[],
  submit: (changed: (string | undefined)[]) => Outcome,
  { note, understand }: Pick<Form, 'note' | 'understand'> = {},
): Form {
  const shown = fields.map((field) => ({ ...field, ...(field.hasLines ? linesOf : textOf)(field.value) }));
  return {
    kind: 'form',
    title,
    note,
    fields: shown,
    focus: 0,
    understand,
    understood: understand?.(shown.map(({ value }) => value)),
    submit: (values) => submit(values.map((value, index) => (value === shown[index]?.value ? undefined : value))),
  };
}

export interface Option extends OptionRow {
  run(): Outcome;
}

function picker<T>(
  title: string,
  typed: string,
  find: (query: string) => readonly T[],
  optionOf: (found: T, index: number) => Option,
): Picker {
  const search = (query: string): Options => {
    const found = find(query);
    const rowAt = (index: number) => optionOf(found[index] as T, index);
    return { count: found.length, rowAt, pick: (index) => rowAt(index).run() };
  };
  return { kind: 'picker', title, query: textOf(typed), index: 0, options: search(typed), search };
}

/** A list of anything, which `find` narrows as one types. */
export const pickFrom = (title: string, typed: string, find: (query: string) => readonly Option[]): Picker =>
  picker(title, typed, find, (option) => option);

export interface TaskPick {
  readonly title: string;
  accepts(node: TreeNode): boolean;
  /** The search also covers tasks that were closed long ago. */
  readonly withClosed?: boolean;
  /** The id of the task that comes first while nothing is typed. */
  readonly first?: number | null;
  /** An option that is not a task. It leads while nothing is typed, and otherwise follows the tasks. */
  extra?(query: string): Option | undefined;
  run(node: TreeNode): Outcome;
}

export const isWorkable = (node: TreeNode): boolean => !isFolder(node) && isOpen(node);

/** How many of the latest tasks have a digit. Typing the digit puts that task first. */
const NUMBERED = 5;

/** A searchable list of tasks, the latest first. It ignores later writes, so that rows do not shift under the cursor. */
export function pickTask({ ui, model }: Dash, { title, accepts, withClosed, first, extra, run }: TaskPick): Picker {
  const latest = searchTasks(model.tree.order.filter(accepts), '').sort(
    (a, b) => Number(b.task.id === first) - Number(a.task.id === first),
  );
  const numbered = latest.slice(0, NUMBERED);
  const find = (typed: string): (TreeNode | Option)[] => {
    const query = typed.trim();
    const other = [extra?.(query) ?? []].flat();
    if (!query) return [...other, ...latest];
    const nodes = (withClosed ? wholeTreeOf(ui) : model.tree).order.filter(accepts);
    const matches = searchTasks(nodes, query);
    // Without this, a typo would put the offer to create first, and Enter would add a task.
    const found = matches.length > 0 ? matches : nodes.filter(({ task }) => isMisspelling(query, task.title));
    const byNumber = numbered.filter((_, index) => query === String(index + 1));
    return [...byNumber, ...found.filter(({ task }) => task.id !== byNumber[0]?.task.id), ...other];
  };
  return picker(title, '', find, (each) =>
    'task' in each
      ? {
          label: each.task.title,
          mark: ui.views[0].markOf?.(ui, each),
          folders: foldersOf(each),
          key: numbered.includes(each) ? String(numbered.indexOf(each) + 1) : ' ',
          run: () => run(each),
        }
      : { key: ' ', ...each },
  );
}
