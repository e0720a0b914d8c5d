import { isoDate } from '../../../base/dates/format.ts';
import { parseDays } from '../../../base/dates/span.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import type { Range } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import { csvFields, csvNote, saveCsv } from '../../../dashboard/actions/csv-file.ts';
import { form, question } from '../../../dashboard/dialogs/open.ts';
import { describeFailure } from '../../../dashboard/state/failure.ts';
import type { Dash, Form, Question } from '../../../dashboard/state/types.ts';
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

/** A font that worked is offered for the next PDF that needs one. */
async function saveWithFont(dash: Dash, paper: Paper, name: string, font?: string): Promise<void> {
  dash.perform('Writing the PDF…');
  try {
    await savePdf(dash.context, paper, name.trim(), font?.trim() || undefined);
    dash.perform(`Wrote ${name.trim()}`);
    if (font) billingChoice.set(dash, { font });
  } catch (error) {
    const needsFont = font !== undefined || (error instanceof Refusal && error.code === 'missing-character');
    dash.set({ notice: undefined });
    dash.perform(
      retryForm(dash, paper, name, needsFont ? (font ?? billingChoice.get(dash.ui).font ?? '') : undefined, error),
    );
  }
}

const save = (dash: Dash, paper: Paper, name: string, font?: string) =>
  dash.runInBackground(saveWithFont(dash, paper, name, font), { isWaitedFor: true });

function retryForm(dash: Dash, paper: Paper, name: string, font: string | undefined, error: unknown): Form {
  const fonts = font === undefined ? [] : [{ label: 'Font', value: font, placeholder: 'a .ttf or .otf file' }];
  const submit = ([newName = name, newFont = font]: (string | undefined)[]) => save(dash, paper, newName, newFont);
  const focus = error instanceof Refusal && error.code === 'cannot-write' ? 0 : fonts.length;
  return {
    ...form('Save the PDF', [{ label: 'File', value: name }, ...fonts], submit),
    focus,
    error: describeFailure(error),
  };
}

export function askInvoiceFile(dash: Dash, paper: Exclude<Paper, { kind: 'timesheet' }>, news?: string): Form {
  const { kind, invoice } = paper;
  const number = kind === 'invoice' ? invoice.number : (invoice.creditNote?.number ?? '');
  const suggested = fileName('pdf', kind, number, invoice.title);
  return form(
    `Save ${kind.replace('-', ' ')} ${number}`,
    [{ label: 'File', value: suggested }],
    ([name = suggested]) => save(dash, paper, name),
    { note: joined(' ', news, `The PDF goes in ${dash.context.cwd}`) },
  );
}

function askSheetFile(dash: Dash, client: Task, range: Range, format: 'pdf' | 'csv'): Form {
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
    if (format === 'pdf') return save(dash, { kind: 'timesheet', sheet }, name);
    return saveCsv(dash, name, style, (each) => timesheetCsv(sheet, each));
  };
  return form(`Timesheet of ${client.title}`, fields, submit, { note: csvNote(dash) });
}

export function askTimesheet(dash: Dash, client: Task, range: Range): Question {
  return question(() => ({
    title: `Timesheet of ${client.title}`,
    choices: [
      { key: 'p', label: 'as a PDF', answer: () => askSheetFile(dash, client, range, 'pdf') },
      { key: 'c', label: 'as CSV', answer: () => askSheetFile(dash, client, range, 'csv') },
    ],
  }));
}

export const askClientTimesheet = (dash: Dash, client: ClientSummary): Question =>
  askTimesheet(dash, client.task, monthToBill(dash.model.state, client, dash.model.now));
