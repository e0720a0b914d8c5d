import { MARKS } from '../../../../components/ui/marks.tsx';
import type { SheetLine } from '../../../../components/ui/Sheet.tsx';
import { isoDate } from '../../../base/dates/format.ts';
import { deepEqual } from '../../../base/equal.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import type { Range } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import type { SheetDocument } from '../../../dashboard/screen/sheet-view.tsx';
import { describeFailure } from '../../../dashboard/state/failure.ts';
import { selector, viewState } from '../../../dashboard/state/selector.ts';
import type { UiState, View } from '../../../dashboard/state/types.ts';
import type { State } from '../../../model/state/state.ts';
import { sharing } from '../../machines/view.ts';
import { checkText, formatPeriod } from '../invoice-words.ts';
import { type Preview, previewOf } from '../model/bill.ts';
import type { Surroundings } from '../model/checks.ts';
import { type Check, isAboutGaps, isBlocking } from '../model/checks.ts';
import type { Issuing } from '../model/invoices.ts';
import { formatMoney } from '../money-words.ts';
import { BLANK, billLines } from './bill-lines.ts';
import { billingNow } from './clients.ts';

/** `seen` is the preview after the person's last action. A preview that differs from it is never issued. */
export const previewChoice = viewState<
  { client: number; range: Range; seen?: Preview } & Pick<Issuing, 'font' | 'unprintableIn'>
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
): { preview?: Preview; refusal?: Refusal } {
  try {
    return { preview: previewOf(state, client, range, now, { others, unprintableIn }) };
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
  'no-sender': 'e sets them',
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

export function previewSheet(
  { preview, refusal }: ReturnType<typeof tryPreview>,
  range: Range,
  title = '',
  hasChanged = false,
): SheetDocument {
  const { bill, checks = [] } = preview ?? {};
  const days = bill ?? { from: isoDate(range.start), to: isoDate(range.end - 1) };
  const hasLines = bill !== undefined && bill.lines.length > 0;
  return {
    heading: [
      ...(hasChanged ? [CHANGED] : []),
      { text: `Preview: ${title}`, figure: hasLines ? formatMoney(bill.total, bill.currency) : '', tone: 'strong' },
      { text: formatPeriod(days), tone: 'dim' },
    ],
    body: [
      ...checks.map(checkLine),
      BLANK,
      ...(hasLines ? billLines(bill) : refusal ? [{ text: describeFailure(refusal), tone: 'error' as const }] : []),
      ...(bill && !hasLines && !checks.some(isBlocking) ? [NOTHING] : []),
    ],
  };
}

export const previewLines = selector(
  (ui) => [currentPreview(ui), previewChoice.get(ui), clientInPreview(ui)?.title],
  (current, { range, seen }, title) =>
    previewSheet(current, range, title, current.preview && !isAsSeen(current.preview, seen)),
);
