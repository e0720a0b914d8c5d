import type { Size } from '../../../../components/ui/layout.tsx';
import { Sheet, type SheetLine, sheetRows } from '../../../../components/ui/Sheet.tsx';
import { cursorOf } from '../../../dashboard/state/cursor.ts';
import { useUi } from '../../../dashboard/state/hooks.ts';
import { layoutOf } from '../../../dashboard/state/layout.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { UiState, View } from '../../../dashboard/state/types.ts';
import type { Bill } from '../../../model/records/invoice.ts';
import { adjustmentNote, labelOf, notesOf } from '../invoice-words.ts';
import { formatDecimal, formatMoney } from '../money-words.ts';

// What a preview and an issued invoice have in common on the screen.

export interface SheetDocument {
  readonly heading: readonly SheetLine[];
  readonly body: readonly SheetLine[];
}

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

/** The parts of a view that shows a document. Its heading stays while the rest scrolls, and the cursor is the first row. */
export function sheetView(linesOf: (ui: UiState) => SheetDocument): Pick<View, 'Main' | 'stops' | 'status'> {
  const rowsOf = selector(
    (ui) => [linesOf(ui), ui.columns],
    ({ heading, body }, width) => ({ heading: sheetRows(heading, width), body: sheetRows(body, width) }),
  );
  const lengthOf = (ui: UiState) => rowsOf(ui).heading.length + rowsOf(ui).body.length;
  const firstRow = (ui: UiState) => Number(cursorOf(ui));
  return {
    Main(size: Size) {
      const { heading, body } = useUi(rowsOf);
      const rows = [...heading, ...body];
      const first = useUi(firstRow);
      // In a very low pane, the heading would leave no room for the rest.
      const kept = heading.length * 2 <= size.height ? heading.length : 0;
      return <Sheet rows={rows.toSpliced(kept, first)} {...size} />;
    },
    stops: selector(
      (ui) => [lengthOf(ui) - layoutOf(ui).main.height],
      (hidden) => Array.from({ length: Math.max(0, hidden) + 1 }, (_, row) => String(row)),
    ),
    status: (ui, height) =>
      lengthOf(ui) > height ? `${Math.min(lengthOf(ui), firstRow(ui) + height)}/${lengthOf(ui)}` : '',
  };
}
