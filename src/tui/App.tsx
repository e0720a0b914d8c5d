import { Box } from 'ink';
import { useStore } from 'zustand';
import { Detail } from '../../components/Detail.tsx';
import { Dialog, type Sheet } from '../../components/Dialog.tsx';
import { Footer, noticeLines } from '../../components/Footer.tsx';
import { gapSheet } from '../../components/gap-sheet.ts';
import { Header } from '../../components/Header.tsx';
import { formSheet, menuSheet, pickerSheet } from '../../components/input-sheets.ts';
import { Lines } from '../../components/Lines.tsx';
import { dim, wrap } from '../../components/line.ts';
import { Tabs } from '../../components/Tabs.tsx';
import { type Theme, ThemeContext } from '../../components/theme.ts';
import { joined } from '../format/text.ts';
import { Body } from './Body.tsx';
import type { Dashboard } from './dashboard.ts';
import { footerHints } from './keymap.ts';
import { dialogRoom, frameHeight, type Layout, LEAST, layoutOf } from './layout.ts';
import { type Dash, TABS, type UiState } from './state.ts';
import { detailProps } from './views/detail.ts';
import { gapPrompt } from './views/gap-prompt.ts';
import { headerProps } from './views/header.ts';
import { selectedIndex, selectedNode, visibleNodes } from './views/tasks.ts';

function sheetOf(dash: Dash): Sheet | undefined {
  const mode = dash.ui.modes.at(-1);
  const { width, height } = dialogRoom(dash.ui);
  if (mode?.kind === 'form') return formSheet(mode, width);
  if (mode?.kind === 'menu') return menuSheet(mode, width);
  if (mode?.kind === 'picker') return pickerSheet({ ...mode, ...mode.options(mode.query.value) }, width, height);
  const prompt = mode?.kind === 'gap' ? gapPrompt(dash, mode) : undefined;
  return prompt && gapSheet(prompt, width, height);
}

function asideOf(ui: UiState, { main }: Layout): string {
  if (ui.view !== 'tasks' || ui.modes.at(-1)?.kind === 'help') return '';
  const { length } = visibleNodes(ui);
  const filter = ui.filter.trim();
  return joined(
    ' · ',
    filter && `"${filter}"`,
    ui.showClosed && 'all',
    ui.sort !== 'added' && ui.sort,
    length > main.height && `${selectedIndex(ui) + 1}/${length}`,
  );
}

const HELP_HINTS = [
  { key: 'jk', label: 'scroll' },
  { key: 'esc', label: 'back' },
];

function Screen({ dash }: { dash: Dashboard }) {
  const ui = useStore(dash.store);
  if (ui.columns < LEAST.columns || ui.rows < LEAST.rows) {
    return (
      <Lines
        lines={wrap(`Too small: needs ${LEAST.columns}x${LEAST.rows}`, ui.columns)}
        width={ui.columns}
        height={Math.max(1, frameHeight(ui))}
      />
    );
  }
  const { model } = dash;
  const sheet = sheetOf(dash);
  const layout = layoutOf(ui, sheet);
  const { width, main, side } = layout;
  const node = selectedNode(ui);
  const dialog = sheet && layout.dialog && <Dialog sheet={sheet} {...layout.dialog} />;
  return (
    <Box flexDirection="column" width={width} height={frameHeight(ui)}>
      <Header {...headerProps(model, ui.pinned !== undefined)} width={width} height={layout.header} />
      {layout.tabs > 0 && (
        <Tabs
          names={TABS}
          active={Math.max(0, (TABS as readonly string[]).indexOf(ui.view))}
          aside={asideOf(ui, layout)}
          failing={ui.failing}
          width={width}
        />
      )}
      <Box height={main.height} flexShrink={0}>
        {main.height > 0 && <Body ui={ui} model={model} userHome={dash.context.userHome} {...main} />}
        {side && <Lines lines={Array.from({ length: side.height }, () => [dim(dialog ? '' : '│')])} width={1} />}
        {side && (dialog || (node && <Detail {...detailProps(model, node)} {...side} />))}
      </Box>
      {!side && dialog}
      {sheet ? (
        <Lines lines={noticeLines(layout.notice, width)} width={width} height={layout.footer} />
      ) : (
        <Footer
          hints={ui.modes.length > 0 ? HELP_HINTS : footerHints(dash)}
          notice={layout.notice}
          width={width}
          height={layout.footer}
        />
      )}
    </Box>
  );
}

/** The one component that is connected to the state. */
export function App({ dash, theme }: { dash: Dashboard; theme: Theme }) {
  return (
    <ThemeContext value={theme}>
      <Screen dash={dash} />
    </ThemeContext>
  );
}
