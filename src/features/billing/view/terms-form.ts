import type { Rounding } from '../../../base/dates/duration.ts';
import { formatAmount } from '../../../base/dates/duration.ts';
import { isoDate } from '../../../base/dates/format.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { MINUTE } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import { write } from '../../../dashboard/actions/write.ts';
import type { FieldSpec } from '../../../dashboard/dialogs/open.ts';
import { form, pickTask } from '../../../dashboard/dialogs/open.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Form, Outcome } from '../../../dashboard/state/types.ts';
import { optionalText } from '../../../model/records/limits.ts';
import { LOCAL } from '../../../model/records/session.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Budget, Terms } from '../../../model/records/terms.ts';
import { Draft } from '../../../model/state/draft.ts';
import { changeSettings } from '../../../model/state/settings.ts';
import { isOpen } from '../../../model/tasks/tree.ts';
import { lineOf, priceFor, ratesOf, setTerms, setterOf, termOf } from '../model/terms.ts';
import { formatRate, parseTerms, withLineBreaks } from '../terms-words.ts';

const UP = /\s*\bup\s*$/i;
const MONTHLY = /\s*(monthly|(a|per|each|\/) ?month)\s*$/i;

const roundingText = ({ step, up }: Rounding) => (step < MINUTE ? 'off' : joined(' ', `${step / MINUTE}m`, up && 'up'));

const budgetText = ({ seconds, amount, monthly }: Budget) =>
  joined(' ', seconds ? formatAmount(seconds) : amount, monthly && 'monthly');

/** A field has the task's own term. While it is empty, it shows what is inherited, or else an example. */
function fieldsOf(task: Task, above: readonly Task[], sender: string | undefined, today: string): FieldSpec[] {
  const field = <K extends keyof Terms>(
    label: string,
    name: K,
    example: string,
    textOf: (term: NonNullable<Terms[K]>) => string | undefined,
  ): FieldSpec => {
    const [own, inherited] = [termOf([task], name), termOf(above, name)];
    const source = inherited && `${textOf(inherited)?.replaceAll('\n', ', ')}, from ${setterOf(above, name)?.title}`;
    return { label, value: own && textOf(own), placeholder: source || example };
  };
  const latest = task.terms?.rates?.at(-1);
  const inheritedRate = () => priceFor(above, today).rate ?? ratesOf(above)[0]?.rate;
  return [
    { ...field('Rate', 'rates', 'for an hour, such as 95', inheritedRate), value: latest?.rate },
    { label: 'From', value: latest?.from, placeholder: 'the beginning, or a date' },
    field('Currency', 'currency', 'such as EUR', String),
    field('Round', 'rounding', 'such as 15m, or 15m up', roundingText),
    field('Budget', 'budget', 'such as 4000, 40h monthly', budgetText),
    field('Tax %', 'tax', 'such as 19', String),
    { ...field('Address', 'address', "the client's", String), hasLines: true },
    { ...field('Note', 'note', 'such as how to pay', String), hasLines: true },
    { label: 'Sender', value: sender, placeholder: 'your name and address', hasLines: true },
  ];
}

/** The form shows the latest rate. A new date alone moves it. */
function applyTerms(draft: Draft, task: Task, changed: readonly (string | undefined)[]): void {
  const [rate, from, currency, round, budget, tax, address, note, sender] = changed;
  const latest = task.terms?.rates?.at(-1);
  const isMoved = latest !== undefined && rate === undefined && from !== undefined;
  const edit = parseTerms(
    {
      rate: isMoved ? latest.rate : rate,
      from,
      currency,
      round: round?.replace(UP, ''),
      up: UP.test(round ?? ''),
      budget: budget?.replace(MONTHLY, ''),
      monthly: MONTHLY.test(budget ?? ''),
      tax,
      address,
      note,
    },
    draft.now,
  );
  if (sender !== undefined) changeSettings(draft, { sender: optionalText('sender', withLineBreaks(sender)) });
  if (isMoved) setTerms(draft, task.id, { rate: { rate: null, from: latest.from ?? null } });
  if (Object.values(edit).some((each) => each !== undefined)) setTerms(draft, task.id, edit);
}

export function askTerms(dash: Dash, task: Task): Form {
  const { state, now } = dash.model;
  const fields = fieldsOf(task, state.ancestors(task), state.settings.sender, isoDate(now));
  const ratesAfter = (values: string[]) => {
    const draft = new Draft(state, now, LOCAL);
    const changed = values.map((value, index) => (value === (fields[index]?.value ?? '') ? undefined : value));
    try {
      applyTerms(draft, task, changed.slice(0, 3));
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
    const line = lineOf(draft, draft.task(task.id));
    return ratesOf(line).map((each) => formatRate(each, termOf(line, 'currency')));
  };
  const submit = (changed: (string | undefined)[]) => {
    if (changed.every((each) => each === undefined)) return;
    return write(
      (draft) => applyTerms(draft, task, changed),
      () => `Set the terms of ${quoted(task)}.`,
    );
  };
  const note = task.terms?.rates && 'A new rate holds from today, unless you change From too.';
  return form(`Terms of ${quoted(task)}`, fields, submit, { note, understand: ratesAfter });
}

export function askClient(dash: Dash): Outcome {
  if (dash.ui.data.isEmpty) return 'A client is a folder or a task, and there is none yet. Press 1, then a.';
  return pickTask(dash, { title: 'Set the terms of', accepts: isOpen, run: ({ task }) => askTerms(dash, task) });
}
