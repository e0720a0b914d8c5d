import { ReportView, reportColumns } from '../../../../components/time/ReportView.tsx';
import type { Size } from '../../../../components/ui/layout.tsx';
import { keysOf } from '../../../../components/ui/ScrollList.tsx';
import { HORIZONTAL } from '../../../dashboard/actions/binding.ts';
import { cursorOf } from '../../../dashboard/state/cursor.ts';
import { useUi } from '../../../dashboard/state/hooks.ts';
import { selector } from '../../../dashboard/state/selector.ts';
import type { View } from '../../../dashboard/state/types.ts';
import * as report from './actions.ts';
import { nextSpan, reportChoice, reportOf } from './choice.ts';

const Main = (size: Size) => <ReportView {...useUi(reportOf)} selected={useUi(cursorOf)} {...size} />;

export const reportView: View = {
  name: 'report',
  parent: 'hours',
  Main,
  stops: selector(
    (ui) => [reportOf(ui), ui.columns],
    (props, width) => keysOf(reportColumns(props, width)),
  ),
  gaps: (ui) => reportOf(ui).report.gaps,
  keys: [
    {
      keys: [...HORIZONTAL.keys, ']'],
      backKeys: [...HORIZONTAL.backKeys, '['],
      label: '← →',
      help: 'earlier or later',
      ways: ['an earlier day, week or month', 'a later day, week or month'],
      hint: 'earlier',
      run: report.stepSpan,
    },
    {
      keys: ['v'],
      help: 'week, month or day',
      hint: (ui) => nextSpan(reportChoice.get(ui).span),
      run: report.cycleSpan,
    },
    {
      keys: ['enter'],
      help: "where a total's time came from",
      hint: 'open',
      unavailable: (ui) => (cursorOf(ui) === 'calendar' ? 'Move to a total to open it.' : undefined),
      run: report.toggleSources,
    },
    { keys: ['f'], help: 'one folder, or everything', hint: 'folder', run: report.askFolder },
    {
      keys: ['F'],
      help: 'filter: words, tag:x, type:bug, priority:high or due:week',
      hint: 'filter',
      run: report.askFilter,
    },
    { keys: ['e'], help: 'report on any dates', hint: 'dates', run: report.askDates },
    { keys: ['r'], help: 'round the report', hint: 'round', run: report.askRounding },
    { keys: ['s'], help: 'split parallel work by your focus, or equally', run: report.toggleSplit },
    { keys: ['t'], help: 'leave out or count the minutes after the last message', run: report.toggleTail },
    { keys: ['w'], help: 'write it as a CSV file', words: 'export spreadsheet', hint: 'csv', run: report.askCsvFile },
  ],
};
