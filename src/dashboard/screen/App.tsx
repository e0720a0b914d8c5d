import { Box, useStdin } from 'ink';
import { memo, useLayoutEffect, useState } from 'react';
import { stripSpans } from '../../../components/charts/band.ts';
import { DialogRoomContext } from '../../../components/dialogs/Dialog.tsx';
import { FormBox } from '../../../components/dialogs/Form.tsx';
import { PickerBox } from '../../../components/dialogs/Picker.tsx';
import { QuestionBox } from '../../../components/dialogs/Question.tsx';
import { Footer, noticeRows, summaryRows, withRestOfName } from '../../../components/shell/Footer.tsx';
import { Help } from '../../../components/shell/Help.tsx';
import { Tabs, TopRows } from '../../../components/shell/Top.tsx';
import { ClickablesContext, targetAt } from '../../../components/ui/Clickable.tsx';
import type { Hint } from '../../../components/ui/KeyHints.tsx';
import type { Span } from '../../../components/ui/Line.tsx';
import { Line } from '../../../components/ui/Line.tsx';
import type { Size } from '../../../components/ui/layout.tsx';
import { Column, Pane, Rule } from '../../../components/ui/layout.tsx';
import { HasCursorContext, ruleSpans, sideRuleSpan } from '../../../components/ui/rows.tsx';
import { AnchorContext } from '../../../components/ui/scroll.ts';
import { Paragraph } from '../../../components/ui/Text.tsx';
import type { Theme } from '../../../components/ui/theme.ts';
import { ThemeContext } from '../../../components/ui/theme.ts';
import { dayOf } from '../../base/dates/calendar.ts';
import { formatDuration } from '../../base/dates/duration.ts';
import { joined } from '../../base/text/text.ts';
import { shownTabs, tabOf } from '../actions/navigate.ts';
import { footerHints, helpOf, titleOf } from '../keymap.ts';
import { anchorOf } from '../mouse.ts';
import { DashContext, useDash, useUi, useUiValue } from '../state/hooks.ts';
import { dialogRoom, frameHeight, hasDialog, helpOnShow, layoutOf, MIN_SIZE, noticeOf } from '../state/layout.ts';
import { modelOf, selector } from '../state/selector.ts';
import { todayStrip } from '../state/strokes.ts';
import { hiddenAlerts, topRowOf, topRowsOf } from '../state/top-rows.ts';
import type { Dash, HelpScreen, UiState } from '../state/types.ts';
import type { Key } from '../terminal/keyboard.ts';
import { readKeys } from '../terminal/keyboard.ts';
import { ErrorBoundary } from './ErrorBoundary.tsx';

// The containers: each subscribes to the part of the state that it hands to a component.

const todayText = selector(
  (ui) => [modelOf(ui)],
  ({ timeline, now }) => formatDuration(timeline.secondsIn(dayOf(now))),
);

const TabRow = memo(({ width }: { width: number }) => {
  const props = useUiValue((ui) => {
    const tabs = shownTabs(ui);
    return { names: tabs.map(titleOf), active: tabs.indexOf(tabOf(ui)), today: todayText(ui) };
  });
  return <Tabs {...props} width={width} />;
});

const StripRow = memo(({ width }: { width: number }) => <Line spans={stripSpans(useUi(todayStrip), width)} />);

const AlertRows = memo(({ width, count }: { width: number; count: number }) => (
  <TopRows rows={useUi(topRowsOf).slice(0, count)} selected={useUi((ui) => ui.topRow)} width={width} />
));

/** `width` and `height` are the main pane's. */
const TopRule = memo(({ width, height, sideWidth }: Size & { sideWidth: number }) => {
  const row = useUiValue((ui) => ({
    rule: hiddenAlerts(ui) > 0 ? `+${hiddenAlerts(ui)} in Today` : '',
    aside: joined(' · ', ui.view.status?.(ui, height), ...ui.features.map(({ status }) => status?.(ui))),
  }));
  return <Line spans={[...ruleSpans(row, width), sideRuleSpan('┬', sideWidth)]} />;
});

function HelpPane({ isFull, offset, ...size }: Size & HelpScreen) {
  return <Help groups={helpOf(useDash().ui, isFull)} offset={offset} {...size} />;
}

const MainPane = memo((size: Size) => {
  const view = useUi((ui) => ui.view);
  const help = useUi(helpOnShow);
  const anchor = useUi((ui) => (hasDialog(ui) ? undefined : anchorOf(ui)));
  const hasCursor = useUi((ui) => !topRowOf(ui));
  return (
    <Pane {...size}>
      <AnchorContext value={anchor}>
        <HasCursorContext value={hasCursor}>
          {help ? <HelpPane {...help} {...size} /> : <view.Main {...size} />}
        </HasCursorContext>
      </AnchorContext>
    </Pane>
  );
});

const SidePane = memo((size: Size) => {
  const Side = useUi((ui) => ui.view.Side);
  const ruleRows = useUi((ui) => Number(ui.view.hasSections?.(ui) ?? false));
  const height = size.height - ruleRows;
  return (
    <Column>
      {ruleRows > 0 && <Line spans={[sideRuleSpan('┬', size.width + 1)]} />}
      <Rule side="borderLeft" width={size.width + 1} height={height}>
        {Side && <Side width={size.width} height={height} />}
      </Rule>
    </Column>
  );
});

function hintsOf(ui: UiState): Hint[] | undefined {
  const help = helpOnShow(ui);
  if (!help) return hasDialog(ui) ? undefined : [...footerHints(ui), { key: '?', label: 'help' }];
  const more = help.isFull ? { key: 'space', label: 'next page' } : { key: '?', label: 'all keys and marks' };
  return [more, { key: ':', label: 'actions' }, { key: 'esc', label: 'back' }];
}

function footerRows(ui: UiState, hasRoom: boolean): Span[][] {
  const notice = noticeOf(ui);
  if (notice || !hasRoom) return noticeRows(notice, ui.columns);
  const top = topRowOf(ui);
  const facts = top ? withRestOfName(top, ui.columns, top.summary) : ui.view.summary?.(ui);
  return facts ? summaryRows(facts, ui.columns) : [];
}

const FooterPane = memo((props: Size & { hasRule: boolean; sideWidth: number }) => {
  const rows = useUiValue((ui) => footerRows(ui, props.height > 2));
  return <Footer hints={useUiValue(hintsOf)} rows={rows} {...props} />;
});

function OpenDialog() {
  const dialog = useUi((ui) => ui.dialogs.at(-1));
  const anchor = useUi(anchorOf);
  if (dialog?.kind === 'form') return <FormBox {...dialog} />;
  if (dialog?.kind === 'question' && dialog.shown)
    return (
      <QuestionBox {...dialog.shown.content} hasChanged={dialog.shown.changes > 0 || dialog.shown.content.hasChanged} />
    );
  return (
    dialog?.kind === 'picker' && (
      <AnchorContext value={anchor}>
        <PickerBox {...dialog} {...dialog.options} />
      </AnchorContext>
    )
  );
}

function Screen() {
  const [dialogHeight, setDialogHeight] = useState(0);
  const { width, height, top, main, side, footer } = useUiValue((ui) => layoutOf(ui, dialogHeight));
  const room = useUiValue((ui) => (hasDialog(ui) ? dialogRoom(ui) : undefined));
  const sideWidth = side && !room ? side.width + 1 : 0;
  const dialog = room && (
    <DialogRoomContext value={{ ...room, onHeight: setDialogHeight }}>
      <OpenDialog />
    </DialogRoomContext>
  );
  return (
    <Column width={width} height={height}>
      {top.height > 0 && <TabRow width={width} />}
      {top.hasStrip && <StripRow width={width} />}
      {top.alerts > 0 && <AlertRows width={width} count={top.alerts} />}
      {top.hasRule && <TopRule width={width - sideWidth} height={main.height} sideWidth={sideWidth} />}
      <Box height={main.height} flexShrink={0}>
        <MainPane {...main} />
        {side && (dialog ? <Column marginLeft={1}>{dialog}</Column> : <SidePane {...side} />)}
      </Box>
      {!side && dialog}
      <FooterPane width={width} sideWidth={sideWidth} {...footer} />
    </Column>
  );
}

function ScreenIfItFits() {
  const width = useUi((ui) => ui.columns);
  const rows = useUi((ui) => ui.rows);
  if (width >= MIN_SIZE.columns && rows >= MIN_SIZE.rows)
    return (
      <ErrorBoundary width={width} height={frameHeight({ rows })}>
        <Screen />
      </ErrorBoundary>
    );
  return (
    <Pane width={width} height={Math.max(1, frameHeight({ rows }))}>
      <Paragraph text={`Too small: needs ${MIN_SIZE.columns}x${MIN_SIZE.rows}`} width={width} />
    </Pane>
  );
}

export interface AppProps {
  readonly dash: Dash;
  readonly theme: Theme;
  /** Gets each key from Ink's stdin. Without it, stdin is not read. */
  onKey?(key: Key): void;
  /** Draws any change that React has yet to, so that a click finds what is really under it. */
  flush?(): void;
}

export function App({ dash, theme, onKey, flush }: AppProps) {
  const [clickables] = useState(() => new Map());
  const { stdin } = useStdin();
  useLayoutEffect(() => {
    if (!onKey) return;
    return readKeys(stdin, (key) => {
      if (key.at) flush?.();
      onKey(key.at ? { ...key, target: targetAt(clickables, key.at) } : key);
    });
  }, [stdin, onKey, flush, clickables]);
  return (
    <ThemeContext value={theme}>
      <ClickablesContext value={clickables}>
        <DashContext value={dash}>
          <ScreenIfItFits />
        </DashContext>
      </ClickablesContext>
    </ThemeContext>
  );
}
