import { isoDate } from '../../../base/dates/format.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { joined, plural } from '../../../base/text/text.ts';
import type { Group, Reply } from '../../../cli/command.ts';
import { HELP_HEADINGS } from '../../../cli/declare.ts';
import { type StoreView, taskNamed } from '../../../cli/view.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Terms } from '../../../model/records/terms.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { budgetUseOf } from '../model/budget.ts';
import { placesOf, withPlaces } from '../model/money.ts';
import { lineOf, priceFor, ratesOf, setTerms, setterOf, termOf } from '../model/terms.ts';
import { formatBudget, formatRate, formatRounding, parseTerms, type TypedTerms } from '../terms-words.ts';

const BUDGET_NOTES = { fine: '', warning: '; nearly used up', over: '; over it' };

function show({ state, now }: StoreView, task: Task): Reply {
  const line = lineOf(state, task);
  const { rate, currency, rounding } = priceFor(line, isoDate(now));
  const [tax, address, note] = [termOf(line, 'tax'), termOf(line, 'address'), termOf(line, 'note')];
  const dueDays = termOf(line, 'dueDays');
  const budgeted = setterOf(line, 'budget');
  const use = budgeted && budgetUseOf(state, budgeted, now);
  const money = (amount: string | undefined, code = currency) =>
    amount === undefined ? null : withPlaces(amount, placesOf(code));
  const said = (name: keyof Terms, label: string, text: string | undefined) => {
    const setter = setterOf(line, name);
    return text
      ? [
          joined(
            ' ',
            `${label}: ${text.replaceAll('\n', ', ')}`,
            setter && setter !== task && `(from ${nameOf(setter)})`,
          ),
        ]
      : [];
  };
  const lines = [
    ...said(
      'rates',
      'rate',
      ratesOf(line)
        .map((each) => formatRate(each, currency))
        .join('; '),
    ),
    ...said('currency', 'currency', currency),
    ...said('rounding', 'rounding', rounding && formatRounding(rounding)),
    ...said('budget', 'budget', use && formatBudget(use) + BUDGET_NOTES[use.level]),
    ...said('tax', 'tax', tax && `${tax}%`),
    ...said('dueDays', 'due', dueDays === undefined ? undefined : `in ${plural(dueDays, 'day')}`),
    ...said('address', 'address', address),
    ...said('note', 'note', note),
  ];
  return {
    warnings:
      Number(rate) > 0 && !currency
        ? [`It needs a currency before it can be billed: todo terms set ${task.id} --currency EUR`]
        : [],
    json: () => ({
      task: task.id,
      rate: money(rate),
      rates: ratesOf(line).map((each) => ({ from: each.from ?? null, rate: money(each.rate) })),
      currency: currency ?? null,
      rounding: rounding ? { stepSeconds: rounding.step, up: rounding.up } : null,
      budget: use
        ? {
            task: budgeted.id,
            seconds: use.budget.seconds ?? null,
            amount: money(use.budget.amount, use.currency),
            monthly: use.budget.monthly ?? false,
            usedSeconds: use.seconds,
            usedAmount: use.amount ?? null,
          }
        : null,
      tax: tax ?? null,
      dueDays,
      address: address ?? null,
      note: note ?? null,
    }),
    lines: () =>
      lines.length > 0
        ? [`Terms of ${nameOf(task)}`, ...lines]
        : [`${nameOf(task)} has no terms. Set some: todo terms set ${task.id} --rate 95 --currency EUR`],
  };
}

const GOES_WITH = { from: 'rate', up: 'round', monthly: 'budget' } as const;

function requireComplete(typed: TypedTerms): void {
  if (Object.keys(typed).length === 0)
    throw new BadInput('usage', 'There is nothing to set.', 'For example: --rate 95 --currency EUR');
  for (const [extra, main] of Object.entries(GOES_WITH))
    if (extra in typed && !(main in typed))
      throw new BadInput('usage', `--${extra} goes with --${main}.`, 'Give both.');
}

export const termsGroup: Group = (program, cli) => {
  const terms = program
    .command('terms')
    .helpGroup(HELP_HEADINGS.billing)
    .summary("a client's rate, currency, budget and tax")
    .description("a client's rate, currency, budget and tax; each is inherited by all that is in the folder");
  terms
    .command('set <id>')
    .canBeForced()
    .description('set terms on a folder or a task; none clears one')
    .option('--rate <amount>', 'for an hour; 0 is not billed')
    .option(
      '--from <date>',
      'the first day of that rate, or none for the beginning; a first rate holds from the beginning, a later one from today',
    )
    .option('--currency <code>', 'such as EUR')
    .option('--round <step>', "round each task's day to the nearest step; off stops a folder's rounding")
    .option('--up', 'round upward')
    .option('--budget <limit>', 'hours such as 40h, or money such as 4000')
    .option('--monthly', 'the budget is for each month')
    .option('--tax <percent>', 'such as 19')
    .option('--due-days <days>', 'within how many days an invoice is to be paid')
    .option('--address <text>', String.raw`the client's name, address and tax id; \n starts a line`)
    .option('--note <text>', 'printed on each invoice, such as when and where to pay')
    .examples(
      'todo terms set 1 --rate 95 --currency EUR --round 15m --tax 19',
      'todo terms set 1 --rate 105 --from 2026-07-01',
    )
    .action((id: string, typed: TypedTerms) =>
      cli.write((view) => {
        requireComplete(typed);
        return show(view, setTerms(view.state, taskNamed(view, id).id, parseTerms(typed, view.now)));
      }),
    );
  terms
    .command('show <id>')
    .description('the terms that hold for a folder or a task')
    .action((id: string) => cli.read((view) => show(view, taskNamed(view, id))));
};
