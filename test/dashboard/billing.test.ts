import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { linesIn, twoClients, worked } from '../support/billing.ts';
import { dashboardAfter, type HeadlessDashboard } from '../support/headless-dashboard.ts';
import { type Line, Sandbox } from '../support/sandbox.ts';

const NOW = '2026-07-01T09:00Z';
const ISSUE = 'invoice issue --task 1';
const open = async (...lines: Line[]) => dashboardAfter(await twoClients(), lines, { columns: 40, rows: 36 });
const invoices = (tui: HeadlessDashboard) => tui.box.json('invoice ls');
const saved = async (tui: HeadlessDashboard) => {
  await tui.dash.settled();
  return fs.readdirSync(tui.box.home).filter((name) => name !== 'store');
};
const GAP = ['2026-06-12T09:00Z', 'task bind 2', '2026-06-12T11:00Z', 'beat', 'task pause 2', NOW];

test('billing has no tab and no help until it is used, and its empty view leads to the first terms', async () => {
  const tui = await dashboardAfter(new Sandbox(), ['task add acme'], { columns: 60, rows: 300 });
  expect(tui.text + tui.press('? ?').text).not.toMatch(/money|terms|budget|preview/i);
  expect(tui.press('escape :').type('money').press('enter').body[0]).toBe('No client has terms yet.');
  expect(tui.press('escape').text).not.toContain('Money');
  tui.press('4 a enter').type('95').press('tab tab').type('eur').press('enter');
  expect([tui.body, tui.press('j').facts]).toEqual([['─ unbilled', '❯ acme'], 'nothing unbilled']);
  expect(tui.press('1 ? ?').text).toMatch(/Hours Money.*Money ⏎ bill/);
});

describe('closing a month', () => {
  test.each(['1', '2', '3', '4'])('takes five keys from tab %s, for the second client', async (view) => {
    const tui = (await open()).press(view).press('4 j enter i enter');
    expect(await saved(tui)).toEqual(['invoice-2026-001-globex.pdf']);
    expect(await invoices(tui)).toMatchObject([{ from: '2026-06-01', to: '2026-06-30', total: '80.00' }]);
    expect([tui.selected, tui.dialog]).toEqual(['acme 2h 20m 233.00 EUR', []]);
  });

  test('shows lines and totals, scrolls in a low pane, and is no step to undo', async () => {
    const tui = (await open()).press('4 enter');
    expect(tui.text).toMatch(/Login 2.00 h x 100.00 200.00.*Tax 19% 44.27 Total 277.27 EUR/);
    expect(tui.resize(40, 16).text).not.toContain('Total');
    expect(tui.press('end').text).toMatch(/Preview: acme.*Total 277.27 EUR/);
    expect(await invoices(tui.press('i escape u escape'))).toHaveLength(1);
  });

  test('begins with the gaps, which can be settled', async () => {
    const tui = (await open(...GAP)).press('4 enter');
    expect(tui.dialog[0]).toBe('Gap in "Login"');
    expect(linesIn((await invoices(tui.press('c i')))[0])[0]).toBe('Login 4 x 100.00 = 400.00');
  });

  test("offers to accept an agent's time", async () => {
    const tui = (await open(`${worked(2, '06-12 09:00', '10:00')} --session a`)).press('4 enter i');
    expect([tui.dialog[0], await invoices(tui)]).toEqual(['Issue it as it is?', []]);
    expect(await invoices(tui.press('a i'))).toMatchObject([{ net: '333.00' }]);
  });

  test('passes over gaps only by choice', async () => {
    const tui = (await open(...GAP)).press('4 enter escape i');
    expect([tui.dialog[0], await invoices(tui)]).toEqual(['Settle the gaps first?', []]);
    expect([await invoices(tui.press('I')), tui.press('escape').dialog]).toMatchObject([[{ net: '267.00' }], []]);
  });

  test.each([true, false])('issues nothing that was not seen (the screen has noticed: %s)', async (hasNoticed) => {
    const tui = (await open()).press('4 enter');
    await tui.box.ok(worked(2, '06-11 09:00', '10:00'));
    if (hasNoticed) tui.dash.reload();
    expect([await invoices(tui.press('i')), tui.body[0]]).toEqual([[], 'Preview: acme 396.27 EUR']);
    expect(await invoices(tui.press('i'))).toMatchObject([{ total: '396.27' }]);
  });

  test('offers to stop a clock, and to set a missing rate', async () => {
    const tui = await open('terms set 1 --rate none', '2026-06-30T23:50Z', 'task bind 2', '2026-07-01T00:05Z');
    expect(tui.press('4 enter i').dialog).toContain('1 pause Login esc cancel');
    expect(tui.press('1 i').text).toContain('has no rate');
    tui.press('y').type('60').press('enter i');
    expect(await invoices(tui)).toMatchObject([{ net: '150.00' }]);
  });

  test('starts from the last month that has time, and takes other days', async () => {
    const tui = (await open('2026-09-03T09:00Z', worked(2, '09-01 09:00', '10:00'))).press('4 enter');
    expect(tui.body[1]).toBe('2026-06-01 to 2026-06-30');
    expect(tui.press(']').text).toContain('Nothing to bill on these days.');
    expect(tui.press('[ i escape k enter').body[1]).toBe('2026-09-01 to 2026-09-02');
    expect(tui.press('d tab ctrl-u').type('2026-09-01').press('enter').body[1]).toBe('2026-09-01');
  });

  test('asks for a font where the usual one lacks a character', async () => {
    const tui = (await open('task edit 2 --title 日本')).press('4 enter i');
    expect(tui.press('y').dialog.join(' ')).toMatch(/Not ready to issue.*Font/);
    expect([await invoices(tui.type('none.ttf').press('enter')), tui.text]).toEqual([
      [],
      expect.stringContaining('日'),
    ]);
    expect(tui.text).toContain('cannot be used as a font');
  });

  test('does not quit before the PDF is written', async () => {
    const tui = (await open()).press('4 enter i enter q');
    expect(tui.hasQuit).toBe(false);
    expect(await saved(tui)).toHaveLength(1);
    await expect.poll(() => tui.hasQuit).toBe(true);
  });
});

test('an invoice is shown, paid, found again, and voided after a question', async () => {
  const tui = (await open(ISSUE)).press('4 end enter');
  expect(tui.text).toMatch(/2026-001 acme 277.27 EUR.*unpaid/);
  expect(tui.press('x escape').body.join()).not.toContain('2026-001');
  expect(tui.press('c end d').dialog[0]).toBe('Void 2026-001?');
  expect(await invoices(tui)).toMatchObject([{ status: 'paid' }]);
  expect(await saved(tui.press('y enter'))).toEqual(['credit-note-CN-1-acme.pdf']);
  expect([await saved(tui.press('w i enter')), tui.dialog]).toEqual([expect.objectContaining({ length: 2 }), []]);
  expect(tui.text).toMatch(/acme .*233.00 EUR.*void, CN-1/);
});

test('a timesheet has the note of the day, and any CSV takes a delimiter and a decimal comma', async () => {
  const tui = (await open()).press('3 G').type('2026-06-10').press('enter enter n').type('Tokens').press('enter');
  expect(tui.body).toContain('Note: Tokens');
  tui.press('4 t c up ctrl-u , up ctrl-u ; enter t p enter 3 v w enter');
  const [report, sheet, pdf] = await saved(tui);
  const read = (name: string) => fs.readFileSync(path.join(tui.box.home, name), 'utf8');
  expect(read(sheet)).toContain('Login;09:00;11:00;2,00;Tokens');
  expect(read(report)).toContain(';2,00;2,00');
  expect(pdf).toBe('timesheet-acme-2026-06-01-to-2026-06-30.pdf');
});

describe('the terms form', () => {
  const termsOf = (tui: HeadlessDashboard) => tui.box.json('terms show 1');

  test('writes nothing that was left as it was, even if it has changed elsewhere', async () => {
    const tui = await open();
    const files = tui.box.files();
    expect(tui.press('4 e enter').box.files()).toEqual(files);
    await tui
      .press('E tab tab tab')
      .type('15m up')
      .press('tab tab tab')
      .type('40h monthly')
      .todo('terms set 1 --tax 7');
    expect(await termsOf(tui.press('enter m ctrl-u').type('Jo').press('enter'))).toMatchObject({
      rate: '100.00',
      tax: '7',
      rounding: { stepSeconds: 900, up: true },
      budget: { seconds: 144_000, monthly: true },
    });
    expect(await tui.box.ok('config get sender')).toBe('Jo');
  });

  test('adds a rate, corrects it and moves it', async () => {
    const tui = (await open()).press('4 e ctrl-u').type('110').press('tab').type('2026-06-15');
    expect(tui.text).toContain('100.00 EUR an hour · 110.00 EUR an hour from 2026-06-15');
    tui.press('enter e backspace 5 enter e tab backspace 6 enter');
    expect((await termsOf(tui)).rates).toEqual([
      { from: null, rate: '100.00' },
      { from: '2026-06-16', rate: '115.00' },
    ]);
  });

  test('shows a rare term only on request, or once it is set', async () => {
    const tui = await open('terms set 4 --language fr');
    const labels = (keys: string) =>
      tui
        .press(keys)
        .dialog.join('\n')
        .match(/^(Tail|Language|Due days)/gm);
    expect([labels('4 e'), labels('escape E'), labels('escape j e')]).toEqual([
      ['Due days'],
      ['Tail', 'Due days', 'Language'],
      ['Due days', 'Language'],
    ]);
  });

  test('shows what is inherited', async () => {
    expect((await open()).press('4 a').type('Login').press('enter').dialog).toContain('Currency EUR, from acme');
  });
});

test('a billed charge is removed only after two questions, and is then credited', async () => {
  const tui = (await open('charge add 1 Train --amount 50 --date 2026-06-12', ISSUE)).press('4 home + down enter');
  expect(tui.dialog.join(' ')).toMatch(/Remove "Train"\?.*billed on 2026-001/);
  expect(tui.press('y').text).toContain('a charge that is billed on invoice 2026-001');
  expect(tui.press('y').selected).toMatch(/acme .*-50.00 EUR/);
});

describe('a budget', () => {
  const shown = async (tui: HeadlessDashboard) => {
    await tui.dash.settled();
    return tui.text;
  };

  test('comes after the first frame, warns from 80%, and follows the past and the clock', async () => {
    const tui = await open('terms set 1 --budget 3h');
    expect(tui.text).not.toContain('budget');
    expect(await shown(tui)).toContain('77% of budget');
    // A task inside names the budget only once it is nearly spent.
    expect(tui.press('j').text).not.toContain('budget');
    expect(await shown(await tui.todo(worked(2, '06-11 09:00', '09:04')))).toContain('80% of budget');
    expect(await shown((await tui.todo('task bind 2')).at('2026-07-01T09:18Z'))).toContain('90% of budget');
    expect(await shown((await tui.todo('task mv 3 --parent 4')).press('home'))).toContain('78% of budget');
    expect(tui.press('home j i').text).toContain('Budget acme: 2h 22m of 3h (78%)');
  });

  test('that is new counts time that is then added to yesterday', async () => {
    const tui = await open('task add New', 'terms set 6 --budget 2h');
    tui.press('end');
    expect(await shown(tui)).toContain('0% of budget');
    expect(await shown(await tui.todo(worked(6, '06-30 09:00', '10:00')))).toContain('50% of budget');
  });

  test('that is monthly starts again', async () => {
    const tui = await open('2026-06-30T23:00Z', 'terms set 1 --budget 200 --monthly');
    expect(await shown(tui.press('4'))).toContain('budget: 116% used');
    expect(await shown(tui.resize(60, 30))).toContain('budget: 233.00 of 200.00 EUR this month (116%)');
    expect(await shown(tui.at(NOW))).toContain('0.00 of 200.00 EUR this month (0%)');
  });
});

describe('billed time', () => {
  const onBilledDay = async () => (await open(ISSUE)).press('3 G').type('2026-06-10').press('enter enter');
  const login = async (tui: HeadlessDashboard) => (await tui.box.minutes()).Login;

  test("is marked in the day's lanes", async () => {
    const tui = await onBilledDay();
    expect(tui.text).toMatch(/\$ Login.* Export.* \$ Search.*\$ billed on 2026-001.*\$ billed/);
    expect(tui.press('l').text).not.toMatch(/\$ Export|billed on/);
  });

  test('changes after a yes, and Esc leads back to the form', async () => {
    const tui = (await onBilledDay()).press('e ctrl-u').type('8:00').press('enter');
    expect([tui.text, await login(tui)]).toEqual([expect.stringContaining('billed on invoice 2026-001.'), 120]);
    expect(tui.press('escape').dialog).toContain('From 8:00');
    expect([await login(tui.press('enter y')), tui.dialog]).toEqual([180, []]);
    expect(tui.text).toContain('The period now lasts 3h 00m.');
    expect(tui.press('d').dialog[0]).toBe('Change billed time?');
  });

  test('is asked about after a question of the action itself, while an agent beats', async () => {
    const tui = (await open(ISSUE, '--session a task bind 5')).press('home j d y');
    expect((await tui.todo('2026-07-01T09:01Z', '--session a beat')).dialog[0]).toBe('Change billed time?');
    expect([await login(tui.press('y')), tui.dialog]).toEqual([undefined, []]);
  });

  test('is asked about for undo and redo too', async () => {
    const tui = (await open(worked(2, '06-11 09:00', '10:00'), ISSUE)).press('u');
    expect([tui.dialog[0], await login(tui), await login(tui.press('y'))]).toEqual(['Change billed time?', 180, 120]);
    await tui.todo(ISSUE);
    expect([tui.press('U').dialog[0], await login(tui.press('y'))]).toEqual(['Change billed time?', 180]);
  });

  test("never stops Space, though its clock takes a little of the billed day's end", async () => {
    const late = ['2026-06-30T23:45Z', 'task bind 2', '2026-06-30T23:50Z', '--session b task bind 5'];
    const tui = await open(...late, '2026-07-01T00:01Z', 'task pause 5', 'invoice issue --task 4');
    expect(tui.press('home j space').text).toContain('Still on "Login".');
  });

  test('is not forced past a refusal other than the one that was read', async () => {
    const tui = (await onBilledDay()).press('e tab ctrl-u').type('11:30').press('enter');
    await tui.box.ok('invoice issue --task 4');
    expect([tui.press('y').text, await login(tui)]).toEqual([expect.stringContaining('2026-001, 2026-002'), 120]);
    expect(await login(tui.press('y'))).toBeGreaterThan(120);
  });

  test('is left alone if the row has gone while the question was open', async () => {
    const tui = (await onBilledDay()).press('d');
    await tui.todo('task rm 2 --force');
    const files = tui.box.files();
    expect(tui.press('y').box.files()).toEqual(files);
  });
});
