import type { SheetLine } from '../../../../components/ui/Sheet.tsx';
import type { Bill, InvoiceLine } from '../../../model/records/invoice.ts';
import { formatTax, labelOf, lineNote, notesOf, printedTexts } from '../invoice-words.ts';
import { isIncluded } from '../model/lines.ts';
import { formatDecimal, formatMoney } from '../money-words.ts';

// The lines that a preview and an issued invoice both show.

export const BLANK: SheetLine = { text: '' };

function quantityOf(line: InvoiceLine): string {
  const { hours, rate } = line;
  if (hours === undefined || rate === undefined) return lineNote({ ...line, adjusts: undefined });
  return `${formatDecimal(hours)} h ${isIncluded(line) ? 'included' : `x ${formatDecimal(rate)}`}`;
}

/** The lines and totals, and then the texts that are printed with them. */
export function billLines(bill: Bill): SheetLine[] {
  const printed = (label: string, text: string | undefined): SheetLine[] =>
    text ? [{ mark: label.padEnd(5), text: text.replaceAll('\n', ', '), tone: 'dim' }] : [];
  const texts = [
    ...printedTexts(bill).flatMap(([label, text]) => printed(`${label} `, text)),
    ...notesOf(bill).flatMap((entry) => printed(`${entry.date.slice(5)} `, entry.description)),
  ];
  return [
    ...bill.lines.flatMap((line): SheetLine[] => [
      { text: labelOf(line) },
      ...(line.adjusts ? [{ mark: '  ', text: `Adjusts invoice ${line.adjusts}`, tone: 'warn' as const }] : []),
      {
        mark: '  ',
        text: quantityOf(line),
        figure: formatDecimal(line.amount),
        tone: 'dim',
        figureTone: 'plain',
      },
    ]),
    BLANK,
    { text: 'Net', figure: formatDecimal(bill.net) },
    bill.taxGround
      ? { text: `No tax: ${formatTax(bill.taxGround)}` }
      : { text: `Tax ${formatTax(bill.taxRate)}`, figure: formatDecimal(bill.tax) },
    { text: 'Total', figure: formatMoney(bill.total, bill.currency), tone: 'strong' },
    ...(texts.length > 0 ? [BLANK, ...texts] : []),
  ];
}
