import type { SheetLine } from '../../../../components/ui/Sheet.tsx';
import type { Bill } from '../../../model/records/invoice.ts';
import { adjustmentNote, labelOf, notesOf } from '../invoice-words.ts';
import { formatDecimal, formatMoney } from '../money-words.ts';

// The lines that a preview and an issued invoice both show.

export const BLANK: SheetLine = { text: '' };

/** The lines and totals, and then the texts that are printed with them. */
export function billLines(bill: Bill): SheetLine[] {
  const printed = (label: string, text: string | undefined): SheetLine[] =>
    text ? [{ mark: label.padEnd(5), text: text.replaceAll('\n', ', '), tone: 'dim' }] : [];
  const texts = [
    ...printed('To', bill.address),
    ...printed('From', bill.sender),
    ...printed('Note', bill.note),
    ...notesOf(bill).flatMap((entry) => printed(`${entry.date.slice(5)} `, entry.description)),
  ];
  return [
    ...bill.lines.flatMap((line): SheetLine[] => [
      { text: labelOf(line) },
      ...(line.adjusts ? [{ mark: '  ', text: adjustmentNote(line), tone: 'warn' as const }] : []),
      {
        mark: '  ',
        text: `${formatDecimal(line.hours)} h x ${formatDecimal(line.rate)}`,
        figure: formatDecimal(line.amount),
        tone: 'dim',
        figureTone: 'plain',
      },
    ]),
    BLANK,
    { text: 'Net', figure: formatDecimal(bill.net) },
    { text: `Tax ${bill.taxRate}%`, figure: formatDecimal(bill.tax) },
    { text: 'Total', figure: formatMoney(bill.total, bill.currency), tone: 'strong' },
    ...(texts.length > 0 ? [BLANK, ...texts] : []),
  ];
}
