import type { SheetLine } from '../../../../components/ui/Sheet.tsx';
import { goBack, setCursor, visit } from '../../../dashboard/actions/navigate.ts';
import { sheetView } from '../../../dashboard/screen/sheet-view.tsx';
import { selector } from '../../../dashboard/state/selector.ts';
import type { Binding, Dash, View } from '../../../dashboard/state/types.ts';
import { standupOf } from '../model/standup.ts';
import { standupLines } from '../standup-text.ts';

const standup = selector(
  (ui) => [ui.data.state, ui.now],
  (state, now) => standupOf(state, now),
);

/** A line of Markdown, with a heading's marks turned into a style. */
function sheetLine(line: string): SheetLine {
  // A duration is not broken over two rows.
  const [, mark = '', text = ''] = /^(#+ |- )?(.*)$/s.exec(line.replace(/(\dh) (\d\dm)$/, '$1\xa0$2')) ?? [];
  return mark === '- ' ? { mark, text } : { text, tone: mark ? 'strong' : 'dim' };
}

const sheet = selector(
  (ui) => [ui.data.state, standup(ui), ui.now],
  (state, facts, now) => ({ heading: [], body: standupLines(state, facts, now, true).map(sheetLine) }),
);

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
  ...sheetView(sheet),
  keys: [
    { keys: ['S', 'enter'], help: 'copy it again', hint: 'copy', run: copyStandup },
    { keys: ['escape'], help: 'back to where you were', hint: 'back', run: goBack },
  ],
};
