import { expect, test } from 'vitest';
import { linesIn } from '../support/billing.ts';
import { dashboardAfter } from '../support/headless-dashboard.ts';
import { instant } from '../support/instants.ts';
import { Sandbox } from '../support/sandbox.ts';

// The amounts were worked out apart from the product, by giving each second to the nearest of these beats.

const DAYS = ['08', '09', '16', '17', '30'];

/** Three agents overlap on each day. Each has its task, its first beat after 09:00, its minutes between beats, and their number. */
const agentsOn = (index: number) => [
  { session: 'a', task: 2 + (index % 2), first: 0, every: 12, beats: 12 + index },
  { session: 'b', task: 5, first: 65, every: 17, beats: 7 + index },
  { session: 'c', task: 7, first: 91, every: 14, beats: 13 + index },
];

async function june(): Promise<Sandbox> {
  const box = new Sandbox().at('2026-06-01T08:00Z');
  await box.ok(
    ...[
      'acme',
      'Login --parent 1',
      'Search --parent 1',
      'globex',
      'Export --parent 4',
      'initech',
      'Guide --parent 6',
    ].map((task) => `task add ${task}`),
    'terms set 1 --rate 95 --currency EUR --tax 19 --address Acme',
    'config set sender Studio',
    'terms set 4 --rate 120.50 --currency USD --round 15m --up --tax 0 --address Globex',
    'terms set 6 --rate 80 --currency GBP --budget 14h --tax 0 --address Initech',
  );
  for (const [index, day] of DAYS.entries()) {
    const steps = agentsOn(index).flatMap(({ session, task, first, every, beats }) => [
      ...Array.from({ length: beats }, (_, beat) => ({
        minute: first + beat * every,
        line: `--session ${session} ${beat === 0 ? `task bind ${task}` : 'beat'}`,
      })),
      { minute: first + (beats - 1) * every + 3, line: `task pause ${task}` },
    ]);
    for (const { minute, line } of steps.sort((a, b) => a.minute - b.minute))
      await box.at(instant(`2026-06-${day}T09:00Z`) + minute * 60).ok(line);
  }
  return box.at('2026-07-01T09:00Z');
}

test('a month of parallel agents for three clients, with a new rate and a late correction, is billed to the cent', async () => {
  const tui = await dashboardAfter(await june(), []);
  tui.press('4 e ctrl-u').type('105').press('tab').type('2026-06-15').press('enter');
  tui.press('enter i escape enter i escape enter i escape');
  // Forty minutes that went to acme's agent were a call with globex.
  tui.press('3 G').type('2026-06-16').press('enter enter a').type('Export').press('enter');
  tui.type('9:10').press('tab').type('9:50').press('enter');
  expect(tui.text).toContain('billed on invoices 2026-001, 2026-002.');
  tui.press('y 4 enter i escape enter i escape');

  const invoices = await tui.box.json('invoice ls');
  expect(
    invoices.map((each) => [...linesIn(each), `${each.net} + ${each.tax} = ${each.total} ${each.currency}`]),
  ).toEqual([
    [
      'Login 1.73 x 95.00 = 164.35',
      'Login 4.03 x 105.00 = 423.15',
      'Search 1.85 x 95.00 = 175.75',
      'Search 2 x 105.00 = 210.00',
      '973.25 + 184.92 = 1158.17 EUR',
    ],
    ['Export 4.5 x 120.50 = 542.25', '542.25 + 0.00 = 542.25 USD'],
    ['Guide 10.73 x 80.00 = 858.40', '858.40 + 0.00 = 858.40 GBP'],
    ['Login -0.67 x 105.00 = -70.35 for 2026-001', '-70.35 + -13.37 = -83.72 EUR'],
    ['Export 0.5 x 120.50 = 60.25 for 2026-002', '60.25 + 0.00 = 60.25 USD'],
  ]);
  await tui.dash.settled();
  expect(tui.click('initech').facts).toContain('10h 43m of 14h (76%)');
});
