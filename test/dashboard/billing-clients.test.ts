import { expect, test } from 'vitest';
import { linesIn, worked } from '../support/billing.ts';
import { dashboardAfter } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

test('a freelancer in Germany bills four ordinary clients from Money, at 40 columns', async () => {
  const clients = ['Nordwind', 'Fabrikam', 'Lumiere', 'Tailspin'];
  const lines = clients.flatMap((name, index) => [
    `task add ${name}`,
    worked(index + 1, `06-1${index} 09:00`, '19:00'),
  ]);
  const tui = await dashboardAfter(new Sandbox().at('2026-07-01T09:00Z'), lines, { columns: 40, rows: 36 });
  /** Types each value into the next field of the open form, and submits it. */
  const fill = (...values: string[]) => {
    for (const value of values) (value ? tui.press('ctrl-u').type(value) : tui).press('tab');
    expect(tui.press('enter').dialog).toEqual([]);
  };
  const addClient = (name: string, rate: string, currency: string, tax: string, country: string) => {
    tui.press('a').type(name).press('enter');
    fill(rate, '', currency, tax, '14', name, country);
  };
  tui.press('4 m');
  fill('Studio Nord', 'DE', 'DE123456789', 'DE02 1203 0000 0000 2020 51');
  addClient('Nordwind', '95', 'EUR', '19', 'DE');
  addClient('Fabrikam', '110', 'EUR', '19', 'DE');
  addClient('Lumiere', '0', 'EUR', 'reverse-charge', 'FR');
  addClient('Tailspin', '130', 'USD', 'outside', 'US');

  tui.click('Fabrikam').press('E');
  fill('', '', '', '', '', '8h');
  tui.press('+');
  fill('Retainer', '800', '2026-06-30', 'yes');
  tui.click('Lumiere').press('enter +');
  fill('Relaunch', '1500');
  tui.press('+ enter');
  fill('Train', '189,90');
  tui.press('+ enter');
  fill('Discount', '-100');
  expect(tui.text).toContain("Factur-X needs the client's VAT id");
  tui.press('E');
  fill(...Array(11).fill(''), 'FR40303265045', 'fr');
  expect(tui.press('escape').text).toMatch(/158.99\/h 1,589.90 EUR.*in all 3,559.90 EUR in all 1,300.00 USD/);

  tui.press('home enter r');
  fill('2026-06-30', 'PO 7');
  tui.press('i escape');
  for (const name of clients.slice(1)) tui.click(name).press('enter i escape');
  const invoices = await tui.box.json('invoice ls');
  expect(invoices.map((each) => [...linesIn(each), each.total, each.dueOn, each.reference, each.electronic])).toEqual([
    ['Nordwind 10 x 95.00 = 950.00', '1130.50', '2026-07-14', 'PO 7', true],
    [
      'Retainer = 800.00',
      'Fabrikam 8 x 0.00 = 0.00',
      'Fabrikam 2 x 110.00 = 220.00',
      '1213.80',
      '2026-07-15',
      undefined,
      true,
    ],
    ['Relaunch = 1500.00', 'Train = 189.90', 'Discount = -100.00', '1589.90', '2026-07-15', undefined, true],
    ['Tailspin 10 x 130.00 = 1300.00', '1300.00', '2026-07-15', undefined, true],
  ]);

  expect(tui.at('2026-07-15T09:00Z').text).toMatch(
    /late.*1,130.50 EUR.*Nordwind 1 day late.*due.*2,803.70 EUR.*1,300.00 USD/,
  );
  expect(tui.press('2').text).toContain('2026-001 Nordwind 1 day late');
  tui.press('4').click('2026-001').press('X');
  fill('2026-07-10');
  expect(await tui.box.json('invoice show 2026-001')).toMatchObject({ paidOn: '2026-07-10', overdue: false });
});
