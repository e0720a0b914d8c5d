import type { DialogRoom } from '../../../components/dialogs/Dialog.tsx';
import { BORDER } from '../../../components/dialogs/Dialog.tsx';
import type { Notice } from '../../../components/shell/Footer.tsx';
import { noticeRows } from '../../../components/shell/Footer.tsx';
import type { Size } from '../../../components/ui/layout.tsx';
import { describeFailure } from './failure.ts';
import { topRowsOf } from './top-rows.ts';
import type { HelpScreen, UiState } from './types.ts';

export const MIN_SIZE = { columns: 24, rows: 7 };
/** From this width the detail stands beside the list. */
const WIDE = 100;
const DIALOG_WIDTH = 56;
const SUMMARY_ROWS = 2;

/** The top and the footer have the full width, so only their heights are given. */
export interface Layout extends Size {
  /** From the tabs to the rule above the list. */
  readonly top: {
    readonly height: number;
    readonly hasStrip: boolean;
    readonly alerts: number;
    readonly hasRule: boolean;
  };
  readonly main: Size;
  /** The detail beside the list. An open dialog takes its place. */
  readonly side?: Size;
  readonly footer: { readonly height: number; readonly hasRule: boolean };
}

/** The last row is left alone: writing to its last cell would scroll some terminals. */
export const frameHeight = (ui: Pick<UiState, 'rows'>): number => ui.rows - 1;

export const helpOnShow = ({ dialogs }: UiState): HelpScreen | undefined =>
  dialogs.find((each) => each.kind === 'help');
export const hasDialog = (ui: UiState): boolean => ui.dialogs.length > 0 && !helpOnShow(ui);

function sideWidth(ui: UiState): number {
  const hasSide = ui.columns >= WIDE && ui.view.Side && !helpOnShow(ui) && !ui.data.isEmpty;
  return hasSide ? Math.min(64, Math.max(42, Math.floor(ui.columns * 0.36))) : 0;
}

export function noticeOf({ notice, fault, data }: UiState): Notice | undefined {
  const warning = fault ?? data.tree.warnings.slice(0, 1).map(describeFailure)[0];
  return notice ?? (warning === undefined ? undefined : { text: warning, tone: 'error' });
}

export function dialogRoom(ui: UiState): DialogRoom {
  const side = sideWidth(ui);
  const width = (side > 0 ? side - 1 : Math.min(ui.columns, DIALOG_WIDTH)) - BORDER.width;
  const maxHeight = frameHeight(ui);
  return { width, height: maxHeight - BORDER.height - (ui.rows >= 20 ? 7 : 0), maxHeight };
}

/** A notice takes the rows of the summary, and more if it needs them. */
function footerOf(ui: UiState, room: number): Layout['footer'] {
  const height = frameHeight(ui);
  const notice = Math.min(noticeRows(noticeOf(ui), ui.columns).length, Math.max(1, height - 5));
  if (hasDialog(ui)) return { height: Math.min(room, notice), hasRule: false };
  const hasSummary = height >= 15 && ui.view.summary && !sideWidth(ui) && !helpOnShow(ui) && !ui.data.isEmpty;
  const hasRule = height >= 10;
  return { height: Number(hasRule) + Math.max(notice, hasSummary ? SUMMARY_ROWS : 0) + 1, hasRule };
}

/** The tabs get their row first, then the alerts, the rule and the strip. The help leaves only the tabs. */
function topOf(ui: UiState, room: number): Layout['top'] {
  const [height, isHelp] = [frameHeight(ui), helpOnShow(ui) !== undefined];
  const alerts = isHelp ? 0 : Math.max(0, Math.min(topRowsOf(ui).length, room - 1));
  const hasRule = !isHelp && height >= 8 && room > alerts + 1 && !ui.view.hasSections?.(ui);
  const hasStrip = !isHelp && height >= 13 && room > alerts + 2 && !ui.data.isEmpty;
  return { height: Math.min(room, 1 + alerts + Number(hasRule) + Number(hasStrip)), alerts, hasRule, hasStrip };
}

/** A dialog gets its rows first, then the footer, then the top. The main pane has the rest. */
export function layoutOf(ui: UiState, measuredDialog = 0): Layout {
  const height = frameHeight(ui);
  const dialog = hasDialog(ui) ? Math.min(height, measuredDialog) : 0;
  const footer = footerOf(ui, height - dialog);
  const top = topOf(ui, height - footer.height - dialog);
  const body = height - top.height - footer.height;
  const side = sideWidth(ui);
  return {
    width: ui.columns,
    height,
    top,
    footer,
    main: { width: ui.columns - side, height: side > 0 ? body : body - dialog },
    side: side > 0 ? { width: side - 1, height: body } : undefined,
  };
}
