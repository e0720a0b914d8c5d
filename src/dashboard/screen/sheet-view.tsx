import type { Size } from '../../../components/ui/layout.tsx';
import { Sheet, type SheetLine, sheetRows } from '../../../components/ui/Sheet.tsx';
import { cursorOf } from '../state/cursor.ts';
import { useUi } from '../state/hooks.ts';
import { layoutOf } from '../state/layout.ts';
import { selector } from '../state/selector.ts';
import type { UiState, View } from '../state/types.ts';

export interface SheetDocument {
  readonly heading: readonly SheetLine[];
  readonly body: readonly SheetLine[];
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
