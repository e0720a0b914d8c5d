import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dateAt } from '../../src/base/dates/calendar-date.ts';
import { ChargeCoverage } from '../../src/features/billing/model/charge-coverage.ts';
import { datesOf } from '../../src/features/billing/model/charge-dates.ts';
import { addCharge, chargesIn, removeCharge } from '../../src/features/billing/model/charges.ts';
import { Coverage, isLive, numbersAdjustedBy } from '../../src/features/billing/model/coverage.ts';
import { guardBilled } from '../../src/features/billing/model/guard.ts';
import { issueInvoice, voidInvoice } from '../../src/features/billing/model/invoices.ts';
import { setTerms } from '../../src/features/billing/model/terms.ts';
import { daysBeside, differencesOf, uncoveredDays } from '../../src/features/billing/model/unbilled.ts';
import { workIdOf } from '../../src/model/records/task.ts';
import { buildReport } from '../../src/model/reports/report.ts';
import { changeSettings } from '../../src/model/state/settings.ts';
import { addTask, moveTask, removeTask } from '../../src/model/tasks/task.ts';
import { buildTree } from '../../src/model/tasks/tree.ts';
import { addTime, editPeriod, removePeriod } from '../../src/model/timeline/edit.ts';
import { undoStep } from '../../src/model/undo/undo.ts';
import { instant } from '../support/instants.ts';
import { outcomeOf } from '../support/moves.ts';
import { runs } from '../support/sampling.ts';
import { World } from '../support/world.ts';

const DAY = 86_400;
const DAYS = { start: instant('00:00') - 4 * DAY, end: instant('00:00') };

const OPERATIONS = {
  add: (draft, { task, range }) => addTime(draft, task, range),
  edit: (draft, { period, range }) => editPeriod(draft, period, range),
  give: (draft, { period, task }) => editPeriod(draft, period, { task }),
  rmTime: (draft, { period }) => removePeriod(draft, period),
  child: (draft, { task }) => addTask(draft, { title: 'New', parent: task }),
  mv: (draft, { task, other }) => moveTask(draft, task, other),
  rm: (draft, { task }) => removeTask(draft, task),
  terms: (draft, { task, pick }) =>
    setTerms(draft, task, { rate: { rate: `${(pick % 4) * 50}` }, rounding: { step: pick % 2 ? 900 : 1, up: true } }),
  retainer: (draft, { task, pick }) => setTerms(draft, task, { included: (pick % 3) * 3600 }),
  charge: (draft, { task, pick }) =>
    addCharge(draft, task, {
      text: 'Fee',
      amount: `${pick * 2 - 9}`,
      date: dateAt(DAYS.start + (pick % 4) * DAY).replace('-06-', pick % 3 ? '-06-' : '-05-'),
      monthly: pick % 3 === 0,
    }),
  rmCharge: (draft, { charge }) => removeCharge(draft, charge),
  issue: (draft, { task, days }) => issueInvoice(draft, task, days),
  void: (draft, { invoice }) => voidInvoice(draft, invoice),
  undo: (draft, { step }) => step && undoStep(draft, step, () => undefined),
};

const choices = fc.array(
  fc.record({
    kind: fc.constantFrom(
      ...Object.keys(OPERATIONS),
      'add',
      'add',
      'add',
      'add',
      'charge',
      'issue',
      'issue',
      'issue',
      'issue',
    ),
    pick: fc.nat(23),
    other: fc.nat(23),
    hour: fc.constantFrom(9, 10, 23, 33, 34, 57, 58, 81),
    seconds: fc.integer({ min: 1, max: 9000 }),
    isForced: fc.boolean(),
  }),
  { maxLength: 40, size: 'max' },
);

function moveOf({ pick, other, hour, seconds }, world) {
  const tasks = world.state.tasks();
  const oneOf = (list, index = pick) => list[index % list.length];
  const start = DAYS.start + hour * 3600;
  return {
    pick,
    task: oneOf(tasks)?.id ?? 0,
    other: oneOf(tasks, other)?.id ?? null,
    period:
      oneOf(
        tasks.flatMap(({ periods }) => periods),
        other,
      )?.id ?? 0,
    range: { start, end: start + seconds },
    days: { start: DAYS.start + (other % 2) * DAY, end: DAYS.end - (other % 3) * DAY },
    invoice: oneOf(world.state.invoices())?.number ?? '',
    charge: oneOf(chargesIn(world.state))?.charge.uid ?? '',
    step: world.stepsOf('local').at(-1),
  };
}

function sumByWork(parts) {
  const sums = {};
  for (const [work, seconds] of parts) sums[work] = (sums[work] ?? 0) + seconds;
  return Object.fromEntries(Object.entries(sums).filter(([, seconds]) => seconds !== 0));
}

const secondsOf = (entries) => entries.map(({ work, exactSeconds }) => [work, exactSeconds]);

/** The amounts for each charge and day. A charge's key stands where the work does for time. */
function chargeAccountsOf(coverage, live, roots) {
  const charges = new ChargeCoverage(coverage);
  const ofLines = (lines) =>
    lines.filter(({ charge }) => charge).map(({ charge, from, amount }) => [`${charge} ${from}`, Number(amount)]);
  const ofCharge = ({ uid, amount }, date) => [`${uid} ${date}`, Number(amount)];
  return {
    billed: ofLines(live.flatMap(({ lines }) => lines)),
    differences: ofLines(live.flatMap((invoice) => charges.differencesOf(invoice))),
    unbilled: roots.flatMap(({ task }) => charges.unbilled(task.id)).map(({ charge, date }) => ofCharge(charge, date)),
    all: chargesIn(coverage.state).flatMap(({ charge }) =>
      datesOf(charge, dateAt(coverage.now)).map((date) => ofCharge(charge, date)),
    ),
  };
}

function accountsOf({ state, now }) {
  const coverage = new Coverage(state, now);
  const live = state.invoices().filter(isLive);
  const tree = buildTree(state.tasks());
  const uncovered = tree.roots.flatMap(({ task }) => uncoveredDays(coverage, task.id, daysBeside(live, DAYS).days));
  return {
    charges: chargeAccountsOf(coverage, live, tree.roots),
    balances: live.flatMap((invoice) => [...coverage.balancesOf(invoice).values()]),
    billed: secondsOf(live.flatMap(({ entries }) => entries)),
    differences: live.flatMap((invoice) => differencesOf(coverage, invoice)),
    uncovered: uncovered.map(({ task, seconds }) => [workIdOf(task), seconds]),
    yours: buildReport(state, { range: DAYS, split: 'focus' }, now).rows.map(({ node, figures }) => [
      workIdOf(state.task(node.task.id)),
      figures.focus,
    ]),
  };
}

test('over any edits, invoices and voids, no hour or charge is billed twice or lost, and only force makes a difference', () => {
  const seen = new Set();
  fc.assert(
    fc.property(choices, (sequence) => {
      const world = new World();
      world.do((draft) => changeSettings(draft, { sender: 'Studio' }), 'local', false);
      for (const client of [world.add('A'), world.add('B')]) {
        world.do(
          (draft) => setTerms(draft, client, { rate: { rate: '100' }, currency: 'EUR', tax: '0', address: 'Here' }),
          'local',
          false,
        );
        for (const title of ['One', 'Two']) world.add(title, client);
      }
      const differing = () => {
        const { differences, charges } = accountsOf(world);
        return [
          ...differences.map(({ adjusts, work, date, exactSeconds }) => `${adjusts} ${work} ${date} ${exactSeconds}`),
          ...charges.differences.map(String),
        ];
      };
      for (const choice of sequence) {
        const before = differing();
        const change = (draft) => {
          draft.isForced = choice.isForced;
          OPERATIONS[choice.kind](draft, moveOf(choice, world));
          guardBilled(draft);
        };
        const outcome = outcomeOf(() => world.do(change, 'local', !['issue', 'void'].includes(choice.kind)));
        seen.add(outcome);
        const { billed, differences, uncovered, yours, charges, balances } = accountsOf(world);
        expect(sumByWork([...charges.billed, ...charges.differences, ...charges.unbilled])).toEqual(
          sumByWork(charges.all),
        );
        // Voiding the first of two adjustments can leave a balance below zero, until the next invoice corrects it.
        if (world.state.invoices().every((each) => isLive(each) || numbersAdjustedBy(each).length === 0))
          expect(
            balances.filter(({ seconds, includedSeconds }) => includedSeconds < 0 || includedSeconds > seconds),
          ).toEqual([]);
        if (charges.differences.length > 0) seen.add('credited charge');
        if (balances.some(({ includedSeconds }) => includedSeconds > 0)) seen.add('included');
        expect(sumByWork([...billed, ...secondsOf(differences), ...uncovered])).toEqual(sumByWork(yours));
        if (choice.kind === 'issue' || (!choice.isForced && choice.kind !== 'void'))
          expect(before).toEqual(expect.arrayContaining(differing()));
      }
    }),
    // Fewer runs do not reach every outcome that is expected below.
    runs(300, 300),
  );
  expect([...seen]).toEqual(
    expect.arrayContaining(['billed', 'adjusted', 'nothing-to-bill', 'credited charge', 'included']),
  );
});
