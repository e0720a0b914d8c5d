import type { FormField } from '../../../components/dialogs/Form.tsx';
import type { OptionRow } from '../../../components/dialogs/Picker.tsx';
import { isMisspelling } from '../../base/text/nearest.ts';
import { searchTasks } from '../../model/tasks/search.ts';
import { isFolder, isOpen, type TreeNode } from '../../model/tasks/tree.ts';
import { wholeTreeOf } from '../state/data.ts';
import { foldersOf, nodeState } from '../state/model.ts';
import type { Choice, Dash, Options } from '../state/state.ts';
import { linesOf, textOf } from './text-field.ts';

export interface Pick {
  readonly title: string;
  accepts(node: TreeNode): boolean;
  /** What is typed is looked for among the tasks that were closed long ago too. */
  readonly withClosed?: boolean;
  /** While nothing is typed, this one leads the list. */
  readonly first?: number | null;
  /** An option that is not a task. It leads while nothing is typed, and otherwise follows the tasks. */
  extra?(query: string): { label: string; run(): void } | undefined;
  run(node: TreeNode): void;
}

export const isWorkable = (node: TreeNode): boolean => !isFolder(node) && isOpen(node);

/** Opens a fuzzy list of tasks. It is the list as of now: it does not shift under the cursor. */
export function pickTask(dash: Dash, { title, accepts, withClosed, first, extra, run }: Pick): void {
  const { ui } = dash;
  const { tree, now } = dash.model;
  const search = (query: string): Options => {
    const isBlank = !query.trim();
    const nodes = (withClosed && !isBlank ? wholeTreeOf(ui) : tree).order.filter(accepts);
    const matches = searchTasks(nodes, query);
    // Otherwise the offer to create would lead, and Enter would make a task of the slip.
    const found = matches.length > 0 ? matches : nodes.filter(({ task }) => isMisspelling(query, task.title));
    if (isBlank) found.sort((a, b) => Number(b.task.id === first) - Number(a.task.id === first));
    const other = [extra?.(query.trim()) ?? []].flat();
    const all = isBlank ? [...other, ...found] : [...found, ...other];
    const rowOf = (option: (typeof all)[number]): OptionRow =>
      'task' in option
        ? { label: option.task.title, state: nodeState(option, now), folders: foldersOf(option) }
        : option;
    return {
      count: all.length,
      rowAt: (index) => rowOf(all[index] as (typeof all)[number]),
      pick(index) {
        const option = all[index];
        if (option && 'task' in option) run(option);
        else option?.run();
      },
    };
  };
  dash.open({ kind: 'picker', title, query: textOf(), index: 0, options: search(''), search });
}

export interface Option extends OptionRow {
  run(): void;
}

/** Opens a list of anything, which `find` narrows as one types. */
export function pickFrom(
  dash: Dash,
  title: string,
  typed: string,
  find: (query: string) => readonly Option[],
  isPalette = false,
): void {
  const search = (query: string): Options => {
    const found = find(query);
    return { count: found.length, rowAt: (index) => found[index] as Option, pick: (index) => found[index]?.run() };
  };
  dash.open({ kind: 'picker', title, query: textOf(typed), index: 0, options: search(typed), search, isPalette });
}

/** Offers up to nine things, by one digit each. */
export const byDigit = <T>(things: readonly T[], choice: (thing: T) => Omit<Choice, 'key'>): Choice[] =>
  things.slice(0, 9).map((thing, index) => ({ key: String(index + 1), ...choice(thing) }));

export const confirm = (dash: Dash, title: string, notes: readonly string[], label: string, run: () => void): void =>
  dash.open({ kind: 'menu', title, notes, choices: [{ key: 'y', label, run }] });

export type Field = Omit<FormField, 'value' | 'cursor'> & { readonly value?: string };

/** Opens a form. A field that was left as it was comes back as undefined, so that nothing is rewritten needlessly. */
export function ask(
  dash: Dash,
  title: string,
  fields: readonly Field[],
  submit: (changed: (string | undefined)[]) => void,
  note?: string,
  understand?: (values: string[]) => string[],
): void {
  const shown = fields.map((field) => ({ ...field, ...(field.hasLines ? linesOf : textOf)(field.value) }));
  dash.open({
    kind: 'form',
    title,
    note,
    fields: shown,
    focus: 0,
    understand,
    understood: understand?.(shown.map(({ value }) => value)),
    submit: (values) => submit(values.map((value, index) => (value === shown[index]?.value ? undefined : value))),
  });
}
