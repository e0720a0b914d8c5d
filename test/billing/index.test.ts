import fs from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { monthOf } from '../../src/base/dates/calendar.ts';
import { previewOf } from '../../src/features/billing/model/bill.ts';
import { clientSummaries } from '../../src/features/billing/model/clients.ts';
import { Coverage } from '../../src/features/billing/model/coverage.ts';
import { pastMonths } from '../../src/features/billing/model/past.ts';
import { State } from '../../src/model/state/state.ts';
import { twoClients, worked } from '../support/billing.ts';
import { runs } from '../support/sampling.ts';

const LINES = {
  add: ({ task, month, day }) => `${worked(task, `0${month}-1${day} 15:00`, '16:07')} --force`,
  set: ({ task, month, day }) => `time set ${task} 20m --date 2026-0${month}-1${day} --force`,
  issue: ({ client, month }) =>
    `invoice issue --task ${client} --from 2026-0${month}-01 --to 2026-0${month}-30 --force`,
  void: ({ day }) => `invoice void 2026-00${day + 1}`,
  rate: ({ task, month, day }) => `terms set ${task} --rate ${day * 50} --from 2026-0${month}-01 --force`,
  round: ({ client }) => `terms set ${client} --round 15m`,
  retainer: ({ client, day }) => `terms set ${client} --included ${day}h`,
  tail: ({ client, day }) => `terms set ${client} --tail ${day * 5}m`,
  charge: ({ task, month }) => `charge add ${task} Fee --amount 10 --date 2026-0${month}-15 --monthly`,
  mv: ({ task, client }) => `task mv ${task} --parent ${client} --force`,
  undo: () => 'undo --force',
};

const choices = fc.array(
  fc.record({
    kind: fc.constantFrom(...Object.keys(LINES), 'add', 'add', 'issue', 'issue'),
    task: fc.constantFrom(2, 3, 5),
    client: fc.constantFrom(1, 4),
    month: fc.integer({ min: 4, max: 6 }),
    day: fc.nat(2),
    /** The index is put back as it was, as if the writer had been killed before saving it. */
    isOutdated: fc.boolean(),
  }),
  { minLength: 15, maxLength: 15 },
);

/** A charge keeps its currency, so moving its task can leave a client with two. */
function previewOrRefusal(state, client, now) {
  try {
    return previewOf(state, client, monthOf(now, -1), now);
  } catch (error) {
    if (error.code !== 'mixed-terms') throw error;
    return error.message;
  }
}

const accountsOf = (state, now) => ({
  summaries: clientSummaries(state, now),
  previews: [1, 4].map((client) => previewOrRefusal(state, client, now)),
});

test('what is left to bill is the same from the index, whether new or outdated, as from the tasks', async () => {
  const flush = vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {});
  onTestFinished(() => flush.mockRestore());
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(choices, async (sequence) => {
      const box = await twoClients();
      await box.ok('2026-07-02T09:00Z', worked(2, '04-10 09:00', '10:00'), worked(5, '05-10 09:00', '10:00'));
      await box.ok(
        '2026-05-12T09:00Z',
        'task bind 3',
        '2026-05-12T09:18Z',
        'task pause',
        '2026-07-02T09:00Z',
        'task edit 3 --title Tail',
      );
      for (const choice of sequence) {
        const old = fs.readFileSync(box.path('index/billing'));
        if ((await box.todo(LINES[choice.kind](choice))).code === 0) seen.add(choice.kind);
        if (choice.isOutdated) fs.writeFileSync(box.path('index/billing'), old);
        const { store, now } = box.context();
        store.read((state) => {
          const accounts = accountsOf(state, now());
          expect(accounts).toEqual(accountsOf(new State({ ...state.head, summed: undefined }, state.archive), now()));
          if (pastMonths(new Coverage(state, now())).length === 3) seen.add('indexed');
          if (accounts.summaries.some(({ hasAdjustments }) => hasAdjustments)) seen.add('adjustments');
        });
      }
      box.remove();
    }),
    runs(20, 8),
  );
  expect([...seen].sort()).toEqual([...Object.keys(LINES), 'indexed', 'adjustments'].sort());
});
