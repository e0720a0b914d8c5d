import { FRAME, type Sheet, sheetHeight } from '../../components/Dialog.tsx';
import { type Notice, noticeLines } from '../../components/Footer.tsx';
import type { Size } from '../../components/Lines.tsx';
import { describeFailure } from './failure.ts';
import { modelOf } from './model.ts';
import type { UiState } from './state.ts';
import { headerRemarks } from './views/header.ts';

export const LEAST = { columns: 24, rows: 7 };
/** From this width a pane stands beside the tree. */
const SPLIT_AT = 90;
const DIALOG_WIDTH = 56;

export interface Layout {
  readonly width: number;
  readonly header: number;
  readonly tabs: number;
  readonly main: Size;
  /** The pane beside the tree. A dialog takes its place. */
  readonly side?: Size;
  readonly dialog?: Size;
  readonly footer: number;
  readonly notice?: Notice;
}

/** The last row is left alone: writing to its last cell would scroll some terminals. */
export const frameHeight = (ui: Pick<UiState, 'rows'>): number => ui.rows - 1;

function sideWidth({ columns, view, modes, data }: UiState): number {
  const hasSide = columns >= SPLIT_AT && view === 'tasks' && modes.at(-1)?.kind !== 'help' && data.tasks.length > 0;
  return hasSide ? Math.min(64, Math.max(42, Math.floor(columns * 0.38))) : 0;
}

function noticeOf({ notice, fault, data }: UiState): Notice | undefined {
  const warning = fault ?? data.tree.warnings.slice(0, 1).map(describeFailure)[0];
  return notice ?? (warning === undefined ? undefined : { text: warning, tone: 'error' });
}

const extraHeaderRows = ({ data, now, pinned }: UiState) =>
  Number(data.waiting.length > 0) + headerRemarks(modelOf(data, now, pinned)).length;

/** The room inside a dialog's frame. */
export function dialogRoom(ui: UiState): Size {
  const width = sideWidth(ui) > 0 ? sideWidth(ui) - 1 : Math.min(ui.columns, DIALOG_WIDTH);
  return { width: width - FRAME.width, height: frameHeight(ui) - FRAME.height - (ui.rows >= 20 ? 5 : 0) };
}

/** Every pane's size. A dialog is served first, then the footer, then the header; the list gets the rest. */
export function layoutOf(ui: UiState, sheet?: Sheet): Layout {
  const height = frameHeight(ui);
  const notice = noticeOf(ui);
  const dialogHeight = sheet ? Math.min(height, sheetHeight(sheet)) : 0;
  const said = Math.min(noticeLines(notice, ui.columns).length, Math.max(1, height - 5));
  const footer = Math.min(height - dialogHeight, said + (sheet ? 0 : height >= 10 ? 2 : 1));
  const spare = height - footer - dialogHeight;
  const header = Math.min(
    spare,
    (height >= 18 ? 4 : height >= 12 ? 3 : height >= 9 ? 2 : 1) + (height >= 12 ? extraHeaderRows(ui) : 0),
  );
  const tabs = spare > header ? 1 : 0;
  const body = height - header - tabs - footer;
  const side = sideWidth(ui);
  return {
    width: ui.columns,
    header,
    tabs,
    footer,
    notice,
    main: { width: ui.columns - side, height: side > 0 ? body : body - dialogHeight },
    side: side > 0 ? { width: side - 1, height: body } : undefined,
    dialog: sheet && { width: dialogRoom(ui).width + FRAME.width, height: dialogHeight },
  };
}
