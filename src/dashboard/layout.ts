import { BORDER, type DialogRoom } from '../../components/dialogs/Dialog.tsx';
import { type Notice, noticeHeight } from '../../components/shell/Footer.tsx';
import { tabsHeight } from '../../components/shell/Tabs.tsx';
import type { Size } from '../../components/ui/layout.tsx';
import { headerRemarks } from './screen/header.ts';
import { describeFailure } from './state/failure.ts';
import { modelOf } from './state/model.ts';
import type { UiState } from './state/state.ts';
import { tabsOf } from './state/view.ts';

export const LEAST = { columns: 24, rows: 7 };
/** From this width a pane stands beside the main one. */
const SPLIT_AT = 90;
const DIALOG_WIDTH = 56;

/** The header, the tabs and the footer have the full width, so only their heights are given. */
export interface Layout extends Size {
  readonly header: number;
  readonly tabs: number;
  readonly main: Size;
  /** The pane beside the main one. A dialog takes its place. */
  readonly side?: Size;
  readonly footer: number;
}

/** The last row is left alone: writing to its last cell would scroll some terminals. */
export const frameHeight = (ui: Pick<UiState, 'rows'>): number => ui.rows - 1;

function sideWidth({ columns, view, modes, data }: UiState): number {
  const hasSide = columns >= SPLIT_AT && view.Side && modes.at(-1)?.kind !== 'help' && !data.isEmpty;
  return hasSide ? Math.min(64, Math.max(42, Math.floor(columns * 0.38))) : 0;
}

export function noticeOf({ notice, fault, data }: UiState): Notice | undefined {
  const warning = fault ?? data.tree.warnings.slice(0, 1).map(describeFailure)[0];
  return notice ?? (warning === undefined ? undefined : { text: warning, tone: 'error' });
}

export const hasDialog = ({ modes }: UiState): boolean => modes.length > 0 && modes.at(-1)?.kind !== 'help';

const extraHeaderRows = (ui: UiState) => Number(modelOf(ui).waiting.length > 0) + headerRemarks(ui).length;

export function dialogRoom(ui: UiState): DialogRoom {
  const width = sideWidth(ui) > 0 ? sideWidth(ui) - 1 : Math.min(ui.columns, DIALOG_WIDTH);
  const maxHeight = frameHeight(ui);
  return { width: width - BORDER.width, height: maxHeight - BORDER.height - (ui.rows >= 20 ? 5 : 0), maxHeight };
}

/** The rule and the keys. A narrow pane that is tall has two rows of keys, and a notice takes the place of one. */
function footerRows(ui: UiState): number {
  const height = frameHeight(ui);
  if (height >= 26 && ui.columns < 50 && !noticeOf(ui) && ui.modes.length === 0 && !ui.data.isEmpty) return 3;
  return height >= 10 ? 2 : 1;
}

/** Every pane's size. A dialog gets its rows first, then the footer, then the header; the main pane has the rest. */
export function layoutOf(ui: UiState, measuredDialog = 0): Layout {
  const height = frameHeight(ui);
  const dialogHeight = hasDialog(ui) ? Math.min(height, measuredDialog) : 0;
  const noticeRows = Math.min(noticeHeight(noticeOf(ui), ui.columns), Math.max(1, height - 5));
  const footer = Math.min(height - dialogHeight, noticeRows + (hasDialog(ui) ? 0 : footerRows(ui)));
  const spare = height - footer - dialogHeight;
  const header = Math.min(
    spare,
    (height >= 18 ? 4 : height >= 12 ? 3 : height >= 9 ? 2 : 1) + (height >= 12 ? extraHeaderRows(ui) : 0),
  );
  const names = tabsOf(ui.views).map(({ name }) => name);
  const tabs = Math.min(spare - header, height >= 14 ? tabsHeight(names, ui.columns) : 1);
  const body = height - header - tabs - footer;
  const side = sideWidth(ui);
  return {
    width: ui.columns,
    height,
    header,
    tabs,
    footer,
    main: { width: ui.columns - side, height: side > 0 ? body : body - dialogHeight },
    side: side > 0 ? { width: side - 1, height: body } : undefined,
  };
}
