import { MARKS } from '../../../../components/ui/marks.tsx';
import type { SheetLine } from '../../../../components/ui/Sheet.tsx';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { isoDate } from '../../../base/dates/format.ts';
import { deepEqual } from '../../../base/equal.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import type { Range } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import type { SheetDocument } from '../../../dashboard/screen/sheet-view.tsx';
import { describeFailure } from '../../../dashboard/state/failure.ts';
import { selector, viewState } from '../../../dashboard/state/selector.ts';
import type { UiState, View } from '../../../dashboard/state/types.ts';
import type { Bill } from '../../../model/records/invoice.ts';
import type { State } from '../../../model/state/state.ts';
import { sharing } from '../../machines/view.ts';
import { checkText, formatPeriod, missingText, tailText } from '../invoice-words.ts';
import { type Preview, previewOf } from '../model/bill.ts';
import type { Surroundings } from '../model/checks.ts';
import { type Check, isAboutGaps, isBlocking } from '../model/checks.ts';
import { missingForElectronic } from '../model/electronic.ts';
import type { Issuing } from '../model/invoices.ts';
import { dueOnOf } from '../model/invoices.ts';
import { formatMoney } from '../money-words.ts';
import { BLANK, billLines } from './bill-lines.ts';
import { billingNow } from './clients.ts';

/** `seen` is the preview after the person's last action. A preview that differs from it is never issued. */
export const previewChoice = viewState<
  { client: number; range: Range; seen?: Preview } & Pick<Issuing, 'font' | 'unprintableIn' | 'date' | 'reference'>
>({
  client: 0,
  range: { start: 0, end: 0 },
});

/** A preview, or why there can be none. */
export function tryPreview(
  state: State,
  client: number,
  range: Range,
  now: number,
  others: Surroundings['others'],
  unprintableIn?: Surroundings['unprintableIn'],
  reference?: string,
): { preview?: Preview; refusal?: Refusal } {
  try {
    return { preview: previewOf(state, client, range, now, { others, unprintableIn, reference }) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error };
    throw error;
  }
}

export const currentPreview = selector(
  (ui) => [
    ui.data.state,
    previewChoice.get(ui).client,
    previewChoice.get(ui).range,
    billingNow(ui),
    sharing.get(ui).shared?.others,
    previewChoice.get(ui).unprintableIn,
    previewChoice.get(ui).reference,
  ],
  tryPreview,
);

const comparedPartsOf = ({ bill, checks }: Preview) => [bill, checks.filter(isBlocking).map(checkText)];

export const isAsSeen = (preview: Preview, seen: Preview | undefined): boolean =>
  seen !== undefined && deepEqual(comparedPartsOf(preview), comparedPartsOf(seen));

export const gapsInPreview: NonNullable<View['gaps']> = (ui) =>
  (currentPreview(ui).preview?.checks ?? []).filter(isAboutGaps).flatMap((check) => check.gaps);

export const clientInPreview = (ui: UiState) => ui.data.state.find(previewChoice.get(ui).client);

const FIX_HINTS: Partial<Record<Check['kind'], string>> = {
  gaps: 'g settles',
  unassigned: 'g settles',
  clock: 'i can stop it',
  'no-rate': 'e sets one',
  'no-currency': 'e sets one',
  earlier: 'd changes the days',
  'no-sender': 'm sets them',
  'no-ground': 'E sets one',
  'other-charges': 'd changes the days',
  'no-address': 'e sets it',
  'no-tax': 'e sets it',
  'other-address': 'f picks one client',
  unprintable: 'i asks for a font',
  'by-agent': 'i can accept it',
  'not-billable': 'i can bill it',
};

const checkLine = (check: Check): SheetLine => ({
  mark: isBlocking(check) ? `${MARKS.problem.text} ` : '· ',
  text: joined('; ', checkText(check), FIX_HINTS[check.kind]),
  tone: isBlocking(check) ? 'error' : 'warn',
});

const CHANGED: SheetLine = { text: 'This has just changed. Look again:', tone: 'error' };
const NOTHING: SheetLine = { text: 'Nothing to bill on these days. [ and ] go to other months, and d to any days.' };

function remarksOn({ bill, tailSeconds }: Preview): SheetLine[] {
  const missing = missingForElectronic(bill);
  const texts = [tailText(tailSeconds), missing.length > 0 && `${missingText(missing)}; m and E set them`];
  return texts.flatMap((text) => (text ? { mark: '· ', text, tone: 'dim' } : []));
}

const datesLine = (bill: Bill, date: CalendarDate): SheetLine => ({
  text: joined(', due ', `Dated ${date}`, dueOnOf(bill, date)),
  tone: 'dim',
});

export function previewSheet(
  { preview, refusal }: ReturnType<typeof tryPreview>,
  range: Range,
  title: string | undefined,
  date: CalendarDate,
  hasChanged = false,
): SheetDocument {
  const { bill, checks = [] } = preview ?? {};
  const days = bill ?? { from: isoDate(range.start), to: isoDate(range.end - 1) };
  const hasLines = bill !== undefined && bill.lines.length > 0;
  return {
    heading: [
      ...(hasChanged ? [CHANGED] : []),
      {
        text: `Preview: ${title ?? ''}`,
        figure: hasLines ? formatMoney(bill.total, bill.currency) : '',
        tone: 'strong',
      },
      { text: formatPeriod(days), tone: 'dim' },
    ],
    body: [
      ...checks.map(checkLine),
      ...(preview && hasLines ? remarksOn(preview) : []),
      BLANK,
      ...(hasLines ? billLines(bill) : refusal ? [{ text: describeFailure(refusal), tone: 'error' as const }] : []),
      ...(hasLines ? [datesLine(bill, date)] : []),
      ...(bill && !hasLines && !checks.some(isBlocking) ? [NOTHING] : []),
    ],
  };
}

export const previewLines = selector(
  (ui) => [currentPreview(ui), previewChoice.get(ui), clientInPreview(ui)?.title, dateAt(ui.now)],
  (current, { range, seen, date }, title, today) =>
    previewSheet(current, range, title, date ?? today, current.preview && !isAsSeen(current.preview, seen)),
);
