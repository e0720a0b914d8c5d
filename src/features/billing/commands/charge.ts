import { parseFirstDay } from '../../../base/dates/when.ts';
import type { Group, Reply } from '../../../cli/command.ts';
import { HELP_HEADINGS } from '../../../cli/declare.ts';
import { tableLines } from '../../../cli/table.ts';
import type { StoreView } from '../../../cli/view.ts';
import { taskNamed } from '../../../cli/view.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import {
  formatCharge,
  formatChargeDates,
  formatChargeStanding,
  removalText,
  standingOfCharge,
} from '../charge-words.ts';
import { amountOfCharge } from '../model/charge-coverage.ts';
import type { TaskCharge } from '../model/charges.ts';
import { addCharge, chargeId, chargesIn, currencyOfCharge, removeCharge } from '../model/charges.ts';
import { Coverage } from '../model/coverage.ts';
import { parseSignedAmount } from '../money-words.ts';
import { needsCurrency } from './terms.ts';

interface Asked {
  readonly amount: string;
  readonly date?: string;
  readonly monthly?: true;
}

function chargeJson(coverage: Coverage, each: TaskCharge) {
  const { uid, text, date, monthly = false, keptDates } = each.charge;
  const currency = currencyOfCharge(coverage.state, each);
  return {
    id: chargeId(uid),
    task: each.task.id,
    text,
    amount: amountOfCharge({ ...each, currency }),
    currency: currency ?? null,
    date,
    monthly,
    lastDate: keptDates?.at(-1) ?? null,
    ...standingOfCharge(coverage, each),
  };
}

function list(view: StoreView, id: string | undefined): Reply {
  const { state, now } = view;
  const charges = chargesIn(state, id === undefined ? undefined : taskNamed(view, id).id);
  const coverage = new Coverage(state, now);
  const row = (each: TaskCharge) => [
    chargeId(each.charge.uid),
    formatCharge(state, each),
    `${each.charge.text}, on ${nameOf(each.task)}, ${formatChargeDates(each.charge)} (${formatChargeStanding(coverage, each)})`,
  ];
  return {
    json: () => charges.map((each) => chargeJson(coverage, each)),
    lines: () =>
      charges.length > 0 ? tableLines(charges.map(row)) : ['No charges. Add one: todo charge add ID TEXT --amount 500'],
  };
}

function add(view: StoreView & { state: Draft }, id: string, text: string, { amount, date, monthly }: Asked): Reply {
  const { state, now } = view;
  const added = addCharge(state, taskNamed(view, id).id, {
    text,
    amount: parseSignedAmount(amount),
    date: date === undefined ? undefined : parseFirstDay(date, now),
    monthly,
  });
  const { task, charge } = added;
  return {
    json: () => chargeJson(new Coverage(state, now), added),
    lines: () => [
      `Added ${chargeId(charge.uid)} "${charge.text}" to ${nameOf(task)}: ${formatCharge(state, added)}, ${formatChargeDates(charge)}.`,
    ],
    warnings: charge.currency ? [] : [needsCurrency(task)],
  };
}

export const chargeGroup: Group = (program, cli) => {
  const charge = program
    .command('charge')
    .helpGroup(HELP_HEADINGS.billing)
    .completes({ charge: ({ state }) => chargesIn(state).map(({ charge: { uid, text } }) => [chargeId(uid), text]) })
    .description('bill a fixed price, a retainer, an expense or a discount');
  charge
    .command('add <id> <text>')
    .description("put a line on the client's invoice for a date")
    .requiredOption('--amount <amount>', 'before tax; negative for a discount')
    .option('--date <date>', 'today by default')
    .option('--monthly', 'once for each month from that date, until it is removed')
    .examples(
      'todo charge add 1 "Train to Hamburg" --amount 89.90 --date 2026-06-12',
      'todo charge add 1 Retainer --amount 2000 --date 2026-06-01 --monthly',
    )
    .action((id: string, text: string, asked: Asked) => cli.write((view) => add(view, id, text, asked)));
  charge
    .command('ls [id]')
    .alias('list')
    .description('every charge, or those of one client')
    .action((id: string | undefined) => cli.read((view) => list(view, id)));
  charge
    .command('rm <charge>')
    .canBeForced()
    .description('remove a charge; a monthly one ends, and its past months stay')
    .action((id: string) =>
      cli.write(({ state, now }) => {
        const removed = removeCharge(state, id);
        return {
          json: () => ({
            ...chargeJson(new Coverage(state, now), { ...removed, charge: removed.left ?? removed.charge }),
            removed: !removed.left,
          }),
          lines: () => [removalText(state, removed)],
        };
      }),
    );
};
