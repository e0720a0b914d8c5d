import fs from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { INPUT_LIMITS } from '../../src/base/input-limits.ts';
import { contents, importFile, importText, outline, sample } from '../support/importing.ts';
import { Sandbox } from '../support/sandbox.ts';

const july = () => new Sandbox().at('2026-07-01T09:00Z');
const kind = (name) => sample(`kinds/${name}`);
const june = async (box) =>
  (await contents(box)).map((line) => line.replace(/2026-06-(\d\d)T(.{5})-\S{11}/g, '$1 $2-'));

test.each([
  ['german.csv', '', { Angebot: 150, Besprechung: 60 }],
  ['foreign-total.md', '', { 'Cart page': 180, Receipts: 90 }],
  ['weekday-grid.csv', '', { 'Cart page': 1650, Receipts: 150 }],
  ['name-column.csv', '', { 'Stand-up': 15, 'Cart page': 180 }],
  ['no-header.csv', '--map start=1,hours=2,task=3', { Meeting: 120, 'Cart page': 60 }],
  ['compact-date.csv', '', { Setup: 90, Reading: 120 }],
  ['frames', '', { shop: 40, admin: 60 }],
  ['hours.xlsx', '', { 'Cart page': 180, Receipts: 270 }],
  ['hours.xlsx', '--sheet june', { 'Cart page': 90, Receipts: 135 }],
])('%s %s comes in, and only once', async (name, flags, minutes) => {
  const box = july();
  await box.ok(`import ${kind(name)} ${flags}`);
  expect(await box.minutes()).toEqual(minutes);
  expect(await box.ok(`import ${kind(name)} ${flags}`)).toContain('Nothing new');
});

test.each([
  'Tag;Datum;Aufgabe;Von;Bis\nMo;15.06.2026;A;9:00;10:30\nSumme Juni;;;;1:30',
  'Date;Tâche;Durée (en heures)\nlun. 15 juin 2026;A;1,5\nSous-total;;1,5',
  'Fecha,Tarea,Horas trabajadas\n15 de junio de 2026,A,1.5\n,Suma,1.5',
  'Data;Atividade;Início;Fim\n15/06/2026;A;09:00;10:30\nTotais;;;',
  'Data;Attività;Ore\n15/06/2026;A;1,5\nTotale;;1,5',
  'Datum;Taak;Tijd\n15-06-2026;A;1,5 uur\n;Totaal;1,5 uur',
  'Data;Zadanie;Liczba godzin\n15.06.2026;A;1,5\n;Łącznie;1,5',
  'Datum;Uppgift;Timmar\n2026-06-15;A;1,5\nSumma;;1,5',
  'Dato;Opgave;Timer\n15.06.2026;A;1,5\n;I alt;1,5',
  'Dato;Oppgave;Fra;Til\n15.06.2026;A;9:00;10:30\nTotalt;;;',
  'päivä | aika | mitä tein\n:--:|:--|:--\nma 15.6.2026 | 1,5 | A\nyht | 1,5 |',
  'Dagsetning;Verk;Klst\n15.6.2026;A;1,5\nSamtals;;1,5',
])('the foreign sheet %j', async (text) => {
  const box = july();
  expect((await importText(box, 'csv', text)).error).toBeUndefined();
  expect(await june(box)).toEqual(['A 15 09:00-10:30']);
});

test.each([
  ['Date,Task,Hours\n15.6.,A,1\n16.6,A,2', '--year 2026'],
  ['Date,Task,Hours\nJun 15,A,1\nTue 16 Jun,A,2', '--year 2026'],
  ['Start,Task,Hours\n6/15 9:00,A,1\n6/16 9:00,A,2', '--year 2026'],
  ['Date,Task,Hours\n150626,A,1\n160626,A,2', '--date-order dmy'],
  ['When,What for,How long\n2026-06-15,A,1\n2026-06-16,A,2', '--map date=1,task=2,hours=3'],
  ['My hours\n2026-06-15;A;1\n2026-06-16;A;2,0', '--map date=1,task=2,hours=3'],
  [',2026-06-15,2026-06-16,Total\nA,1,2,3\nTotal,1,2,3', ''],
  ['Task,Mon 6/15,Tue 6/16\nA,1:00,2:00', '--year 2026'],
  ['Week ending,Task,Sun,Mon,Tue,Sat\n2026-06-20,A,,1,-,\n,A,,,2,', ''],
  ['Woche;Aufgabe;Mo;Di;Mi;Summe\n15.06.2026;A;1;2;;3\n;Summe;1;2;;3', ''],
])('the days of %j', async (text, flags) => {
  const box = july();
  expect((await importText(box, 'csv', text, flags)).error).toBeUndefined();
  expect(await june(box)).toEqual(['A 15 09:00-10:00 16 09:00-11:00']);
});

test.each([
  ['Date,Hours\n15.6.,1', '', /line 2: "15.6." has no year.*--year 2026/],
  ['Date,Hours\n30.12.,1\n2.1.,1', '--year 2025', /line 3: .*New Year/],
  ['Date,Hours\n260615,1', '', /could be 2015-06-26 or 2026-06-15/],
  ['Task,Mon,Tue,Wed\nA,1,2,3', '', /no column says which week/],
  ['Week,Task,Mon,Tue,Wed\n2026-06-17,A,1,2,3', '', /line 2: a week from Mon to Wed does not begin on 2026-06-17/],
  ['Name,Task,Date,Hours\nAda,A,2026-06-15,1\nBo,A,2026-06-15,1', '', /several people/],
])('%j is ambiguous, and refused', async (text, flags, cause) => {
  const { error } = await importText(july(), 'csv', text, flags);
  expect(`${error.message} ${error.hint}`).toMatch(cause);
});

test('the 64 tasks of a sheet from 2023 come in closed, and newer time reopens one', async () => {
  const box = july();
  await box.ok('task add Mine');
  const rows = Array.from({ length: 64 }, (_, at) => `2023-03-${(at % 16) + 10},acme,Task ${at},1`);
  const old = ['Date,Client,Task,Hours', ...rows, '2023-04-03,,Mine,1'].join('\n');
  expect(await importText(box, 'csv', old)).toMatchObject({ tasks: 65, closedAsOld: 64, totalSeconds: 65 * 3600 });
  expect((await box.json('task next')).map(({ title }) => title)).toEqual(['Mine']);
  await box.ok('task reopen 3');
  await importText(box, 'csv', `${old}\n2026-06-15,acme,Task 1,1`);
  expect(outline(box).filter((line) => !line.endsWith(' x'))).toEqual([
    'Mine',
    'acme',
    'acme / Task 0',
    'acme / Task 1',
  ]);
});

test('a task is old after 90 days, and stays open if it was made open', async () => {
  const box = july();
  const sheet = 'Task,Start,End\nA,2026-04-02 07:00,08:59\nB,2026-04-02 08:59,09:00';
  await importText(box, 'csv', sheet);
  await importText(box.at('2027-01-01T09:00Z'), 'csv', sheet);
  expect(outline(box)).toEqual(['A x', 'B']);
});

test("Watson's frames, its log and its CSV are the same time", async () => {
  const box = july();
  await box.ok(['import', kind('frames')]);
  const log = [
    {
      id: '0a1b2c3d4e5f60718293a4b5c6d7e8f9',
      project: 'shop',
      start: '2026-06-15T11:00:00+02:00',
      stop: '2026-06-15T11:40:00+02:00',
      tags: ['cart'],
    },
  ];
  const csv = 'id,start,stop,project,tags\n1a1b2c3,2026-06-16 09:00:00,2026-06-16 10:00:00,admin,';
  expect(await importFile(box, 'hours.csv', csv)).toMatchObject({ tasks: 0, totalSeconds: 0 });
  expect(await importFile(box, 'log.json', JSON.stringify(log))).toMatchObject({
    source: 'watson',
    tasks: 0,
    totalSeconds: 0,
  });
  expect(await box.minutes()).toEqual({ shop: 40, admin: 60 });
});

/** The sample workbook, with other cells in its first sheet. */
function workbook(rows: Record<string, string>[]) {
  const cellOf = ([at, text]) => `<c r="${at}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const xml = rows.map(
    (row) => `<row r="${Object.keys(row)[0].replace(/\D+/, '')}">${Object.entries(row).map(cellOf).join('')}</row>`,
  );
  const sheet = strToU8(`<worksheet><sheetData>${xml.join('')}</sheetData></worksheet>`);
  return zipSync(
    { ...unzipSync(fs.readFileSync(kind('hours.xlsx'))), 'xl/worksheets/sheet1.xml': sheet },
    { level: 1 },
  );
}

/** An archive whose one part claims to be a single byte. */
function overLimit() {
  const packed = deflateRawSync(Buffer.alloc(INPUT_LIMITS.importBytes + 1), { level: 1 });
  const archive = Buffer.from(zipSync({ 'a.xml': packed }, { level: 0 }));
  const [methodAt, sizeAt, deflated] = [8, 22, 8];
  archive.writeUInt16LE(deflated, methodAt);
  archive.writeUInt32LE(1, sizeAt);
  return archive;
}

test('sheets with different columns are refused until one is named', async () => {
  const box = july();
  const book = workbook([
    { A1: 'Task', B1: 'Status' },
    { A2: 'A', B2: 'done' },
  ]);
  expect((await importFile(box, 'a.xlsx', book)).error.message).toContain(
    'sheets "May", "June" have different columns',
  );
  expect((await importFile(box, 'a.xlsx', book, '--sheet July')).error.hint).toContain('"May", "June", "Notes"');
  await importFile(box, 'a.xlsx', book, '--sheet May');
  expect(outline(box)).toEqual(['A x']);
});

test.each([
  ['larger than 128 MiB when unpacked', () => overLimit()],
  ['more than 10,000,000 cells', () => workbook([{ XFD900000: 'a' }])],
  ['not an .xlsx workbook', () => workbook([]).subarray(0, 900)],
  ['not an .xlsx workbook', () => 'Date,Hours'],
])('a workbook is refused as %s', async (cause, bytes) => {
  const box = july();
  expect((await importFile(box, 'a.xlsx', bytes())).error.message).toContain(cause);
  expect(box.files()).toEqual({});
});
