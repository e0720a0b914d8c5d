import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { write } from '../../../dashboard/actions/write.ts';
import type { FieldSpec } from '../../../dashboard/dialogs/open.ts';
import { form, pickTask } from '../../../dashboard/dialogs/open.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Form, Outcome } from '../../../dashboard/state/types.ts';
import { LOCAL } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import { Draft } from '../../../model/state/draft.ts';
import { changeSettings } from '../../../model/state/settings.ts';
import { isOpen } from '../../../model/tasks/tree.ts';
import { branchOf, ratesOf, setTerms, setterOf, termOf } from '../model/terms.ts';
import { billingSettings } from '../settings.ts';
import type { TypedTerms } from '../terms-words.ts';
import { formatRate, parseTerms, TERMS } from '../terms-words.ts';

/** A field of the form, with its key in `TypedTerms`. */
type TermField = FieldSpec & { readonly key: string };

/** A field has the task's own term. While it is empty, it shows what is inherited, or else an example. */
function fieldsOf(task: Task, above: readonly Task[], today: CalendarDate, withRare: boolean): TermField[] {
  const latest = task.terms?.rates?.at(-1);
  const shown = TERMS.filter(({ isRare, name }) => withRare || !isRare || task.terms?.[name] !== undefined);
  return shown.flatMap(({ key, name, label, example, hasLines, choices, typed }): TermField[] => {
    const inherited = typed({ branch: above, today });
    const placeholder = inherited
      ? `${inherited.replaceAll('\n', ', ')}, from ${setterOf(above, name)?.title}`
      : example;
    const complete = (text: string) => choices?.filter((each) => text && each !== text && each.startsWith(text)) ?? [];
    const field = { key, label, hasLines, placeholder, complete, value: typed({ branch: [task], today }) };
    if (name !== 'rates') return [field];
    return [
      { ...field, value: latest?.rate },
      { key: 'from', label: 'From', value: latest?.from, placeholder: 'the beginning, or a date' },
    ];
  });
}

/** The form shows the latest rate. A new date alone moves it. */
function applyTerms(draft: Draft, task: Task, typed: TypedTerms): void {
  const latest = task.terms?.rates?.at(-1);
  const isMoved = latest !== undefined && typed.rate === undefined && typed.from !== undefined;
  const edit = parseTerms(isMoved ? { ...typed, rate: latest.rate } : typed, draft.now);
  if (isMoved) setTerms(draft, task.id, { rate: { rate: null, from: latest.from ?? null } });
  if (Object.values(edit).some((each) => each !== undefined)) setTerms(draft, task.id, edit);
}

export function askTerms(dash: Dash, task: Task, withRare = false): Form {
  const { state, now } = dash.model;
  const fields = fieldsOf(task, state.ancestors(task), dateAt(now), withRare);
  const typedIn = (changed: readonly (string | undefined)[]): TypedTerms =>
    Object.fromEntries(fields.map(({ key }, index) => [key, changed[index]]));
  const ratesAfter = (values: string[]) => {
    const draft = new Draft(state, now, LOCAL);
    const { rate, from, currency } = typedIn(
      values.map((value, index) => (value === (fields[index]?.value ?? '') ? undefined : value)),
    );
    try {
      applyTerms(draft, task, { rate, from, currency });
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
    const branch = branchOf(draft, draft.task(task.id));
    return ratesOf(branch).map((each) => formatRate(each, termOf(branch, 'currency')));
  };
  const submit = (changed: (string | undefined)[]) => {
    if (changed.every((each) => each === undefined)) return;
    return write(
      (draft) => applyTerms(draft, task, typedIn(changed)),
      () => `Set the terms of ${quoted(task)}.${withRare ? '' : ' E has more.'}`,
    );
  };
  const note = task.terms?.rates && 'A new rate holds from today, unless you change From too.';
  return form(`Terms of ${quoted(task)}`, fields, submit, { note, understand: ratesAfter });
}

export function askOwnDetails(dash: Dash): Form {
  const { settings } = dash.model.state;
  const details = Object.values(billingSettings);
  const fields = details.map(({ label, example, hasLines, show }) => ({
    label,
    hasLines,
    placeholder: example,
    value: show(settings),
  }));
  return form('Your details on invoices', fields, (changed) => {
    const changes = details.flatMap(({ parse }, index) =>
      changed[index] === undefined ? [] : parse(changed[index], settings),
    );
    if (changes.length === 0) return;
    return write(
      (draft) => changeSettings(draft, Object.assign({}, ...changes)),
      () => 'Set your details.',
    );
  });
}

export function askClient(dash: Dash): Outcome {
  if (dash.ui.data.isEmpty) return 'A client is a folder or a task, and there is none yet. Press 1, then a.';
  return pickTask(dash, { title: 'Set the terms of', accepts: isOpen, run: ({ task }) => askTerms(dash, task) });
}
