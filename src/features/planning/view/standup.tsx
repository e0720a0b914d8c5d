import { Pane, type Size } from '../../../../components/ui/layout.tsx';
import { Text } from '../../../../components/ui/Text.tsx';
import { wrap } from '../../../../components/ui/text-width.ts';
import type { Tone } from '../../../../components/ui/theme.ts';
import { goBack, setCursor, visit } from '../../../dashboard/actions/navigate.ts';
import { cursorOf } from '../../../dashboard/state/cursor.ts';
import { useUi } from '../../../dashboard/state/hooks.ts';
import { layoutOf } from '../../../dashboard/state/layout.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { Binding, Dash, UiState, View } from '../../../dashboard/state/types.ts';
import { standupOf } from '../model/standup.ts';
import { standupLines } from '../standup-text.ts';

const standup = selector(
  (ui) => [ui.data.state, ui.now],
  (state, now) => standupOf(state, now),
);

/** A line of Markdown as rows of the screen: a heading without its marks, and a list entry with a hanging indent. */
function rowsOfLine(line: string, width: number): { text: string; tone: Tone }[] {
  // A duration is not broken over two rows.
  const [, mark = '', text = ''] = /^(#+ |- )?(.*)$/s.exec(line.replace(/(\dh) (\d\dm)$/, '$1\xa0$2')) ?? [];
  if (mark === '- ')
    return wrap(text, width - 2).map((row, place) => ({ text: `${place ? ' ' : '-'} ${row}`, tone: 'plain' }));
  return wrap(text, width).map((row) => ({ text: row, tone: mark === '# ' ? 'key' : mark ? 'strong' : 'dim' }));
}

const rowsOf = selector(
  (ui) => [ui.data.state, standup(ui), ui.now, ui.columns],
  (state, facts, now, columns) =>
    standupLines(state, facts, now, true).flatMap((line) => rowsOfLine(line, columns - 3)),
);

/** The cursor is the first row on show. */
const firstRow = (ui: UiState) => Number(cursorOf(ui));

function Main(size: Size) {
  const rows = useUi(rowsOf);
  const first = useUi(firstRow);
  return (
    <Pane {...size} paddingLeft={1}>
      {rows.slice(first, first + size.height).map(({ text, tone }, place) => (
        <Text key={place} tone={tone}>
          {text || ' '}
        </Text>
      ))}
    </Pane>
  );
}

function copyStandup(dash: Dash): string {
  const { data, now } = dash.ui;
  dash.desktop.copy(`${standupLines(data.state, standup(dash.ui), now).join('\n')}\n`);
  return 'Copied as Markdown.';
}

function openStandup(dash: Dash): string {
  visit(dash, 'stand-up');
  setCursor(dash, undefined);
  return copyStandup(dash);
}

export const STANDUP_KEY: Binding = {
  keys: ['S'],
  help: 'show the stand-up and copy it',
  words: 'standup daily',
  run: openStandup,
};

export const standupView: View = {
  name: 'stand-up',
  parent: 'today',
  Main,
  stops: selector(
    (ui) => [rowsOf(ui).length - layoutOf(ui).main.height],
    (hidden) => Array.from({ length: Math.max(0, hidden) + 1 }, (_, row) => String(row)),
  ),
  status(ui, height) {
    const { length } = rowsOf(ui);
    return length > height ? `${Math.min(length, firstRow(ui) + height)}/${length}` : '';
  },
  keys: [
    { keys: ['S', 'enter'], help: 'copy it again', hint: 'copy', run: copyStandup },
    { keys: ['escape'], help: 'back to where you were', hint: 'back', run: goBack },
  ],
};
