import { isoDate } from '../../../base/dates/format.ts';
import { parseDays } from '../../../base/dates/span.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import type { Range } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import { csvFields, csvNote, saveCsv } from '../../../dashboard/dialogs/csv-file.ts';
import { ask, type Field } from '../../../dashboard/dialogs/pick.ts';
import { describeFailure } from '../../../dashboard/state/failure.ts';
import type { Dash } from '../../../dashboard/state/state.ts';
import type { Task } from '../../../model/records/task.ts';
import type { ClientSummary } from '../model/clients.ts';
import { monthToBill } from '../model/due.ts';
import { timesheetOf } from '../model/timesheet.ts';
import type { Paper } from '../pdf/documents.ts';
import { savePdf } from '../pdf/save.ts';
import { timesheetCsv } from '../timesheet-csv.ts';
import { billingChoice } from './clients.ts';

// Saving invoices, credit notes and timesheets.

const LONGEST_PART = 40;

/** A title or a number may hold anything, such as a slash. */
const fileName = (extension: string, ...parts: string[]) =>
  `${parts
    .map((part) => [...part.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')].slice(0, LONGEST_PART).join(''))
    .join('-')
    .replace(/-+/g, '-')
    .replace(/-$/, '')}.${extension}`;

/** A font that has been needed is kept for the next paper that needs one. */
async function saveWithFont(dash: Dash, paper: Paper, name: string, font?: string): Promise<void> {
  dash.say('Writing the PDF…');
  try {
    await savePdf(dash.context, paper, name.trim(), font?.trim() || undefined);
    dash.say(`Wrote ${name.trim()}`);
    if (font) billingChoice.set(dash, { font });
  } catch (error) {
    const needsFont = font !== undefined || (error instanceof Refusal && error.code === 'missing-character');
    askAgain(dash, paper, name, needsFont ? (font ?? billingChoice.get(dash.ui).font ?? '') : undefined, error);
  }
}

const save = (dash: Dash, paper: Paper, name: string, font?: string) =>
  dash.meanwhile(saveWithFont(dash, paper, name, font), { isWaitedFor: true });

function askAgain(dash: Dash, paper: Paper, name: string, font: string | undefined, error: unknown): void {
  const fonts: Field[] = font === undefined ? [] : [{ label: 'Font', value: font, placeholder: 'a .ttf or .otf file' }];
  ask(dash, 'Save the PDF', [{ label: 'File', value: name }, ...fonts], ([newName = name, newFont = font]) =>
    save(dash, paper, newName, newFont),
  );
  const { modes } = dash.ui;
  const form = modes.at(-1);
  const focus = error instanceof Refusal && error.code === 'cannot-write' ? 0 : fonts.length;
  if (form?.kind === 'form')
    dash.set({ notice: undefined, modes: modes.with(-1, { ...form, focus, error: describeFailure(error) }) });
}

export function askInvoiceFile(dash: Dash, paper: Exclude<Paper, { kind: 'timesheet' }>, news?: string): void {
  const { kind, invoice } = paper;
  const number = kind === 'invoice' ? invoice.number : (invoice.creditNote?.number ?? '');
  const suggested = fileName('pdf', kind, number, invoice.title);
  ask(
    dash,
    `Save ${kind.replace('-', ' ')} ${number}`,
    [{ label: 'File', value: suggested }],
    ([name = suggested]) => save(dash, paper, name),
    joined(' ', news, `The PDF goes in ${dash.context.cwd}`),
  );
}

function askSheetFile(dash: Dash, client: Task, range: Range, format: 'pdf' | 'csv'): void {
  const [first, last] = [isoDate(range.start), isoDate(range.end - 1)];
  const nameFor = (from: string, to: string) => fileName(format, 'timesheet', client.title, from, 'to', to);
  const fields = [
    { label: 'From', value: first },
    { label: 'To', value: last },
    { label: 'File', value: nameFor(first, last) },
    ...(format === 'csv' ? csvFields(dash.ui) : []),
  ];
  const submit = ([from = first, to = last, typedName, ...style]: (string | undefined)[]) => {
    const { state, now } = dash.model;
    const sheet = timesheetOf(state, state.task(client.id), parseDays(from, to, now), now);
    const name = typedName ?? nameFor(sheet.from, sheet.to);
    if (format === 'pdf') save(dash, { kind: 'timesheet', sheet }, name);
    else saveCsv(dash, name, style, (each) => timesheetCsv(sheet, each));
  };
  ask(dash, `Timesheet of ${client.title}`, fields, submit, csvNote(dash));
}

export function askTimesheet(dash: Dash, client: Task, range: Range): void {
  dash.open({
    kind: 'menu',
    title: `Timesheet of ${client.title}`,
    choices: [
      { key: 'p', label: 'as a PDF', run: () => askSheetFile(dash, client, range, 'pdf') },
      { key: 'c', label: 'as CSV', run: () => askSheetFile(dash, client, range, 'csv') },
    ],
  });
}

export const askClientTimesheet = (dash: Dash, client: ClientSummary): void =>
  askTimesheet(dash, client.task, monthToBill(dash.model.state, client, dash.model.now));
