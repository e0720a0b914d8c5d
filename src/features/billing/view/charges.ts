import { span } from '../../../../components/ui/Line.tsx';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { parseFirstDay } from '../../../base/dates/when.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { write } from '../../../dashboard/actions/write.ts';
import { confirm, form, pickFrom } from '../../../dashboard/dialogs/open.ts';
import { quoted } from '../../../dashboard/state/model.ts';
import type { Dash, Form, Outcome, Question } from '../../../dashboard/state/types.ts';
import type { Task } from '../../../model/records/task.ts';
import { formatCharge, formatChargeDates, formatChargeStanding, removalText } from '../charge-words.ts';
import { isRecurring } from '../model/charge-dates.ts';
import type { TaskCharge } from '../model/charges.ts';
import { addCharge, chargesIn, removeCharge } from '../model/charges.ts';
import { Coverage } from '../model/coverage.ts';
import { parseSignedAmount } from '../money-words.ts';

// Adding and removing a client's charges.

function askNewCharge(task: Task, usualDate: CalendarDate): Form {
  const fields = [
    { label: 'Text', placeholder: 'as the client reads it' },
    { label: 'Amount', placeholder: 'net; -200 is a discount' },
    { label: 'Date', value: usualDate },
    { label: 'Monthly', placeholder: 'no, or yes' },
  ];
  return form(`Charge ${quoted(task)}`, fields, ([text = '', amount = '', date = usualDate, monthly = '']) =>
    write(
      (draft) => {
        if (!/^(y|yes|n|no|)$/i.test(monthly.trim()))
          throw new BadInput('usage', `"${monthly}" is neither yes nor no.`, 'Give one of those under Monthly.');
        const added = addCharge(draft, task.id, {
          text,
          amount: parseSignedAmount(amount),
          date: parseFirstDay(date, draft.now),
          monthly: /y/i.test(monthly),
        });
        return `Added ${formatCharge(draft, added)}, ${formatChargeDates(added.charge)}.`;
      },
      (words) => words,
    ),
  );
}

function askRemoval(dash: Dash, each: TaskCharge): Question {
  const { state, now } = dash.model;
  const { charge } = each;
  const facts = `${formatCharge(state, each)}, ${formatChargeDates(charge)}; ${formatChargeStanding(new Coverage(state, now), each)}.`;
  const removal = write(
    (draft) => removalText(draft, removeCharge(draft, charge.uid)),
    (words) => words,
  );
  const verb = isRecurring(charge) ? 'End' : 'Remove';
  return confirm(`${verb} "${charge.text}"?`, [facts], `${verb.toLowerCase()} it`, removal);
}

/** Lists a client's charges, latest first, under a row that adds one. `usualDate` is offered for that. */
export function askCharges(dash: Dash, client: Task, usualDate: CalendarDate): Outcome {
  const { state } = dash.model;
  const charges = chargesIn(state, client.id).reverse();
  const add = () => askNewCharge(client, usualDate);
  if (charges.length === 0) return add();
  const options = [
    { label: 'Add a charge', run: add },
    ...charges.map((each) => ({
      label: `${formatCharge(state, each)} ${each.charge.text}`,
      mark: span(each.charge.monthly ? '↻' : ' '),
      run: () => askRemoval(dash, each),
    })),
  ];
  return pickFrom(`Charges of ${quoted(client)}`, '', (query) =>
    options.filter(({ label }) => label.toLowerCase().includes(query.trim().toLowerCase())),
  );
}
