import { DayLanes } from '../../../../components/time/DayLanes.tsx';
import type { Size } from '../../../../components/ui/layout.tsx';
import { HORIZONTAL, onTarget, VERTICAL } from '../../../dashboard/actions/binding.ts';
import { cursorOf, targetOf } from '../../../dashboard/state/cursor.ts';
import { useUi } from '../../../dashboard/state/hooks.ts';
import type { View } from '../../../dashboard/state/types.ts';
import { settleGap } from '../gaps/question.ts';
import { addPeriod, askDay, askDayNote, showToday, stepDay, stepLane, stepPeriod } from './actions.ts';
import { laneCursor, lanesOf } from './lanes.ts';
import { askPeriodEnds, askSplit, deletePeriod, givePeriod } from './periods.ts';

function Main(size: Size) {
  const { props, targets } = useUi(lanesOf);
  const cursor = useUi(cursorOf);
  return <DayLanes {...props} selected={props.log?.[targets.findIndex(({ key }) => key === cursor)]} {...size} />;
}

/** The tree's own side pane, which shows the task of the selected period. */
function Side(size: Size) {
  const TaskSide = useUi((ui) => targetOf(ui) && ui.views[0].Side);
  return TaskSide && <TaskSide {...size} />;
}

export const dayView: View = {
  name: 'day',
  parent: 'hours',
  Main,
  Side,
  targets: (ui) => lanesOf(ui).targets,
  stops: (ui) => lanesOf(ui).targets.map(({ key }) => key),
  cursor: { get: laneCursor, set: (dash, stop) => dash.set({ cursors: { ...dash.ui.cursors, day: stop } }) },
  keys: [
    {
      ...HORIZONTAL,
      label: '← →',
      help: 'previous or next period; on into other days',
      ways: ['the previous period', 'the next period'],
      hint: 'period',
      run: stepPeriod,
    },
    {
      ...VERTICAL,
      label: '↑ ↓',
      help: 'the task above or below',
      ways: ['the task above', 'the task below'],
      run: stepLane,
    },
    {
      keys: [']', 'pagedown'],
      backKeys: ['[', 'pageup'],
      label: '[ ]',
      help: 'previous or next day; PgUp and PgDn too',
      ways: ['the previous day', 'the next day'],
      hint: 'day',
      run: stepDay,
    },
    { keys: ['t'], help: 'go to today', run: showToday },
    {
      keys: ['e', 'enter'],
      help: "change a period's times; or count or discard a gap",
      hint: 'edit',
      ...onTarget({ period: askPeriodEnds, gap: settleGap }),
    },
    { keys: ['a'], help: 'add time; in the selected gap or a free stretch', hint: 'add', run: addPeriod },
    { keys: ['G'], help: 'go to a date', hint: 'date', run: askDay },
    { keys: ['s'], help: 'split the period', hint: 'split', ...onTarget({ period: askSplit }) },
    {
      keys: ['m'],
      help: 'give it to another task',
      hint: 'move',
      ...onTarget({ period: givePeriod, gap: settleGap }),
    },
    { keys: ['d'], help: 'remove the period', hint: 'remove', ...onTarget({ period: deletePeriod, gap: settleGap }) },
    {
      keys: ['n'],
      help: "the task's note for the day",
      hint: 'note',
      ...onTarget({ period: askDayNote, gap: askDayNote }),
    },
  ],
};
