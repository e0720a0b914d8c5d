import { dateAt } from '../../../base/dates/calendar-date.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { joined } from '../../../base/text/text.ts';
import type { Group, Reply } from '../../../cli/command.ts';
import { HELP_HEADINGS } from '../../../cli/declare.ts';
import { type StoreView, taskNamed } from '../../../cli/view.ts';
import type { Task } from '../../../model/records/task.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { budgetUseOf } from '../model/budget.ts';
import { branchOf, priceFor, setTerms, setterOf } from '../model/terms.ts';
import { optionKey, parseTerms, TERMS, type TypedTerms, wordFor } from '../terms-words.ts';

function show({ state, now }: StoreView, task: Task): Reply {
  const branch = branchOf(state, task);
  const budgeted = setterOf(branch, 'budget');
  const view = { branch, today: dateAt(now), budgetUse: budgeted && budgetUseOf(state, budgeted, now) };
  const { rate, currency } = priceFor(branch, view.today);
  const lines = TERMS.flatMap((term) => {
    const [text, setter] = [term.words(view), setterOf(branch, term.name)];
    const source = setter && setter !== task && `(from ${nameOf(setter)})`;
    return text ? joined(' ', `${wordFor(term)}: ${text.replaceAll('\n', ', ')}`, source) : [];
  });
  return {
    warnings: Number(rate) > 0 && !currency ? [needsCurrency(task)] : [],
    json: () => Object.assign({ task: task.id }, ...TERMS.map((term) => term.json(view))),
    lines: () =>
      lines.length > 0
        ? [`Terms of ${nameOf(task)}`, ...lines]
        : [`${nameOf(task)} has no terms. Set some: todo terms set ${task.id} --rate 95 --currency EUR`],
  };
}

export const needsCurrency = ({ id }: Task): string =>
  `It needs a currency before it can be billed: todo terms set ${id} --currency EUR`;

function requireComplete(typed: TypedTerms): void {
  for (const { key, companion } of TERMS) {
    const extra = companion && optionKey(companion[0]);
    if (extra && extra in typed && !(key in typed))
      throw new BadInput('usage', `--${extra} goes with --${key}.`, 'Give both.');
  }
  if (!TERMS.some(({ key }) => key in typed))
    throw new BadInput('usage', 'There is nothing to set.', 'For example: --rate 95 --currency EUR');
}

export const termsGroup: Group = (program, cli) => {
  const terms = program
    .command('terms')
    .helpGroup(HELP_HEADINGS.billing)
    .summary("a client's rate, currency, budget and tax")
    .description("a client's rate, currency, budget and tax; each is inherited by all that is in the folder");
  const set = terms.command('set <id>').canBeForced().description('set terms on a folder or a task; none clears one');
  for (const { flags, help, companion } of TERMS) {
    set.option(flags, help);
    if (companion) set.option(...companion);
  }
  set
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
