import { Box } from 'ink';
import { memo, useState } from 'react';
import { DialogRoomContext } from '../../../components/dialogs/Dialog.tsx';
import { Footer } from '../../../components/shell/Footer.tsx';
import { Header } from '../../../components/shell/Header.tsx';
import { Help } from '../../../components/shell/Help.tsx';
import { Tabs } from '../../../components/shell/Tabs.tsx';
import { Column, Pane, Rule, type Size } from '../../../components/ui/layout.tsx';
import { AnchorContext } from '../../../components/ui/scroll.ts';
import { Paragraph } from '../../../components/ui/Text.tsx';
import { exchangeAge } from '../../features/machines/view.ts';
import { markedHints } from '../../features/tasks/views/keys.ts';
import { footerHints, helpWithMarks } from '../keymap.ts';
import { dialogRoom, frameHeight, hasDialog, LEAST, layoutOf, noticeOf } from '../layout.ts';
import { anchorOf } from '../mouse.ts';
import { DashContext, useUi, useUiValue } from '../state/hooks.ts';
import type { Dash, UiState } from '../state/state.ts';
import { tabsOf } from '../state/view.ts';
import { Guarded } from './Guarded.tsx';
import { headerOf } from './header.ts';
import { OpenDialog } from './OpenDialog.tsx';

// The containers: each subscribes to the part of the state that it hands to a component.

function helpOffset({ modes }: UiState): number | undefined {
  const mode = modes.at(-1);
  return mode?.kind === 'help' ? mode.offset : undefined;
}

const HeaderPane = memo((size: Size) => <Header {...useUi(headerOf)} {...size} />);

const TabRow = memo(({ mainHeight, ...size }: Size & { mainHeight: number }) => {
  const props = useUiValue((ui) => {
    const names = tabsOf(ui.views).map(({ name }) => name);
    const aside = (helpOffset(ui) === undefined && ui.view.status?.(ui, mainHeight)) || '';
    return {
      names,
      active: names.indexOf(ui.view.parent ?? ui.view.name),
      aside,
      failing: ui.failing,
      exchanged: exchangeAge(ui.sharing, ui.now),
    };
  });
  return <Tabs {...props} {...size} />;
});

const MainPane = memo((size: Size) => {
  const view = useUi((ui) => ui.view);
  const views = useUi((ui) => ui.views);
  const offset = useUi(helpOffset);
  const anchor = useUi((ui) => (hasDialog(ui) ? undefined : anchorOf(ui)));
  return (
    <Pane {...size}>
      {offset === undefined ? (
        <AnchorContext value={anchor}>
          <view.Main {...size} />
        </AnchorContext>
      ) : (
        <Help groups={helpWithMarks({ view, views })} offset={offset} {...size} />
      )}
    </Pane>
  );
});

const SidePane = memo((size: Size) => {
  const Side = useUi((ui) => ui.view.Side);
  return (
    <Rule side="borderLeft" width={size.width + 1} height={size.height}>
      {Side && <Side {...size} />}
    </Rule>
  );
});

const ACTIONS = { key: ':', label: 'actions' };
const LEADS = [ACTIONS, { key: '?', label: 'help' }];
const HELP_LEADS = [ACTIONS, { key: 'esc', label: 'back' }];
const HELP_HINTS = [
  { key: 'jk', label: 'scroll' },
  { key: 'space', label: 'next page' },
];

const FooterPane = memo((size: Size) => {
  const hints = useUiValue((ui) =>
    hasDialog(ui) ? undefined : ui.modes.length > 0 ? HELP_HINTS : (markedHints(ui) ?? footerHints(ui)),
  );
  const leads = useUi((ui) => (ui.modes.length > 0 ? HELP_LEADS : LEADS));
  return <Footer hints={hints} leads={leads} notice={useUiValue(noticeOf)} {...size} />;
});

function Screen() {
  const [dialogHeight, setDialogHeight] = useState(0);
  const { width, height, header, tabs, main, side, footer } = useUiValue((ui) => layoutOf(ui, dialogHeight));
  const room = useUiValue((ui) => (hasDialog(ui) ? dialogRoom(ui) : undefined));
  const dialog = room && (
    <DialogRoomContext value={{ ...room, onHeight: setDialogHeight }}>
      <OpenDialog />
    </DialogRoomContext>
  );
  return (
    <Column width={width} height={height}>
      <HeaderPane width={width} height={header} />
      {tabs > 0 && <TabRow width={width} height={tabs} mainHeight={main.height} />}
      <Box height={main.height} flexShrink={0}>
        <MainPane {...main} />
        {side && (dialog ? <Column marginLeft={1}>{dialog}</Column> : <SidePane {...side} />)}
      </Box>
      {!side && dialog}
      <FooterPane width={width} height={footer} />
    </Column>
  );
}

function ScreenIfItFits() {
  const width = useUi((ui) => ui.columns);
  const rows = useUi((ui) => ui.rows);
  if (width >= LEAST.columns && rows >= LEAST.rows)
    return (
      <Guarded width={width} height={frameHeight({ rows })}>
        <Screen />
      </Guarded>
    );
  return (
    <Pane width={width} height={Math.max(1, frameHeight({ rows }))}>
      <Paragraph text={`Too small: needs ${LEAST.columns}x${LEAST.rows}`} width={width} />
    </Pane>
  );
}

export const App = ({ dash }: { dash: Dash }) => (
  <DashContext value={dash}>
    <ScreenIfItFits />
  </DashContext>
);
