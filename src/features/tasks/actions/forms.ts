import { MARKS } from '../../../../components/ui/marks.tsx';
import { formatAmount } from '../../../base/dates/duration.ts';
import { formatNearDate } from '../../../base/dates/format.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { joined } from '../../../base/text/text.ts';
import { reveal } from '../../../dashboard/actions/navigate.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { completeFrom, completeTags, folderPaths, namesLike } from '../../../dashboard/dialogs/completion.ts';
import type { FieldSpec } from '../../../dashboard/dialogs/open.ts';
import { form, pickFrom } from '../../../dashboard/dialogs/open.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Form, Outcome } from '../../../dashboard/state/types.ts';
import { folderPath, formatPath, typeLabel } from '../../../format/task.ts';
import type { Shape } from '../../../model/records/shapes.ts';
import type { Task } from '../../../model/records/task.ts';
import type { EditableField } from '../../../model/tasks/edit.ts';
import { editableFields, editTask, parseEdit, type TaskEdit, typedValue } from '../../../model/tasks/edit.ts';
import { Paths, splitPath } from '../../../model/tasks/path.ts';
import { addTask, type Placed, TYPES } from '../../../model/tasks/task.ts';
import { isOpen, pathOf, type TreeNode } from '../../../model/tasks/tree.ts';
import { readShorthand } from '../../planning/words.ts';

const TYPE = { label: 'Type', placeholder: `${TYPES.slice(0, 3).join(', ')}…` };

export function announce(dash: Dash, verb: string, { task, workChild }: Placed, then = ''): string {
  reveal(dash, task.id);
  const moved = workChild && `The folder's own time is now in a task of the same title.`;
  return joined(
    ' ',
    `${verb} ${quoted(task)} to ${folderPath(dash.model.state, task) || 'the top level'}.`,
    moved,
    then,
  );
}

const planInWords = ({ tag = [], priority, estimateSeconds, due, planned, every }: TaskEdit, now: number): string[] =>
  [
    ...tag.map((each) => `tag ${each}`),
    priority && `${priority} priority`,
    estimateSeconds && `estimate ${formatAmount(estimateSeconds)}`,
    due && `due ${formatNearDate(due, now)}`,
    planned && `planned for ${formatNearDate(planned, now)}`,
    every && `every ${every}`,
  ].filter((words) => typeof words === 'string');

/** Warns of a date that was not understood, once a space shows that it is complete. */
const unreadDates = (title: string): string[] =>
  [...title.matchAll(/(?:^|\s)(due|plan):([^\s"]+)(?=\s)/gi)]
    .slice(0, 1)
    .map(([, name, date]) => `"${date}" is no date: try ${name}:fri or ${name}:jun12`);

/** Text that is half typed is often wrong, so its fault is shown only on Enter. */
function unlessRefused(read: () => string[]): string[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function isNewFolder({ model }: Dash, path: string): boolean {
  const wanted = formatPath(splitPath(path)).toLowerCase();
  const isIt = (node: TreeNode) => isOpen(node) && formatPath(pathOf(node)).toLowerCase() === wanted;
  return wanted !== '' && !model.tree.order.some(isIt);
}

/** A new path that is close to an existing one may be a typo, so that folder is offered first. */
function settleFolder(dash: Dash, path: string, use: (path: string) => Outcome): Outcome {
  const near = isNewFolder(dash, path) ? namesLike(path, folderPaths(dash)) : [];
  if (near.length === 0) return use(path);
  return pickFrom('Which folder?', path, (typed) => [
    ...namesLike(typed, folderPaths(dash)).map((label) => ({ label, mark: MARKS.folder, run: () => use(label) })),
    { label: typed.trim() ? `new folder "${typed.trim()}"` : 'the top level', run: () => use(typed) },
  ]);
}

/** `preset` is the plan that the task has unless its title says otherwise. */
export function askNewTask(dash: Dash, folder: TreeNode | null, preset: TaskEdit = {}): Form {
  const tags = completeTags(dash);
  const fields: FieldSpec[] = [
    {
      label: 'Title',
      placeholder: '+tag !high ~2h due:fri',
      complete: (typed) => (/(^|\s)\+\S+$/.test(typed.slice(-50)) ? tags(typed) : []),
    },
    TYPE,
    {
      label: 'Folder',
      value: folder ? formatPath(pathOf(folder)) : '',
      placeholder: 'none, or client / project',
      complete: completeFrom(folderPaths(dash)),
    },
  ];
  const read = (typed: string) => {
    const { title, plan } = readShorthand(typed, dash.model.now, dash.model.state.settings.weekStart);
    return { title, plan: { ...preset, ...plan, tag: [...(preset.tag ?? []), ...(plan.tag ?? [])] } };
  };
  const understand = ([typed = '', , path = '']: string[]) => [
    ...unlessRefused(() => [...planInWords(read(typed).plan, dash.model.now), ...unreadDates(read(typed).title)]),
    ...(isNewFolder(dash, path) && namesLike(path, folderPaths(dash)).length === 0 ? ['in a new folder'] : []),
  ];
  const submit = ([typed = '', type, path]: (string | undefined)[]) => {
    const { title, plan } = read(typed);
    const add = (chosen?: string) =>
      write(
        (draft) => {
          const parent = chosen === undefined ? folder?.task.id : new Paths(draft).ensure(splitPath(chosen));
          const added = addTask(draft, { title, type: type?.trim() || undefined, parent });
          return { ...added, task: editTask(draft, added.task.id, plan) };
        },
        (placed) => announce(dash, 'Added', placed, 'Enter starts it.'),
      );
    return path === undefined ? add() : settleFolder(dash, path, add);
  };
  return form('New task', fields, submit, { understand });
}

/** Only the tags that the person added or removed, so that one given elsewhere meanwhile stays. */
function tagChanges({ tags = [] }: Task, typed: string | undefined): TaskEdit {
  const words = typed?.split(/[\s,]+/).filter(Boolean) ?? tags;
  return { untag: tags.filter((tag) => !words.includes(tag)), tag: words.filter((word) => !tags.includes(word)) };
}

const EXAMPLES: Partial<Record<Shape['is'], string>> = {
  date: 'today, fri, in 3 days',
  seconds: '2h, 45m',
  repeat: 'day, week, month, fri',
};

function formFieldOf(task: Task, field: EditableField): FieldSpec {
  const { name, label, shape } = field;
  if (name === 'type') return { ...TYPE, value: typeLabel(task) };
  const choices = shape.is === 'text' ? shape.oneOf : undefined;
  return {
    label,
    value: typedValue(task, field),
    placeholder: choices?.join(', ') ?? EXAMPLES[shape.is],
    complete: choices && completeFrom(choices),
    hasLines: name === 'note',
  };
}

/** A form with every editable field, and the tags. */
export function askEditTask(dash: Dash, { task }: TreeNode): Form {
  const editable = editableFields();
  const tags = {
    label: 'Tags',
    value: task.tags?.join(' '),
    placeholder: 'one word each',
    complete: completeTags(dash),
  };
  const read = (values: readonly (string | undefined)[], fields = editable) =>
    parseEdit(
      Object.fromEntries(fields.map((field) => [field.option, values[editable.indexOf(field)]])),
      dash.model.now,
      dash.model.state.settings.weekStart,
    );
  const dates = editable.filter(({ shape }) => shape.is === 'date');
  const understand = (values: string[]) => unlessRefused(() => planInWords(read(values, dates), dash.model.now));
  const submit = (changed: (string | undefined)[]) => {
    const edit = read(changed);
    // The form shows a task with no type as an empty field.
    const type = edit.type?.trim() === '' ? null : edit.type;
    return write((draft) => editTask(draft, task.id, { ...edit, type, ...tagChanges(task, changed.at(-1)) }));
  };
  const fields = [...editable.map((field) => formFieldOf(task, field)), tags];
  return form(`Edit task ${task.id}`, fields, submit, { understand });
}

export const askNote = (_: Dash, { task }: TreeNode): Form =>
  form(`Note on ${quoted(task)}`, [{ label: 'Note', value: task.note, hasLines: true }], ([note]) =>
    note === undefined
      ? undefined
      : write(
          (draft) => editTask(draft, task.id, { note }),
          () => (note.trim() ? "Saved the note; it is in the task's detail." : 'Removed the note.'),
        ),
  );
