import type { Size } from '../../../components/layout.tsx';
import { Timeline } from '../../../components/Timeline.tsx';
import { askPeriodEnds, askSplit, deletePeriod, givePeriod } from '../actions/periods.ts';
import { onTarget, settleGap } from '../actions/targets.ts';
import { addPeriod, stepDay, stepLane, stepPeriod } from '../actions/timeline.ts';
import { HORIZONTAL, VERTICAL } from '../binding.ts';
import { useUi } from '../hooks.ts';
import { cursorOf } from '../selectors/cursor.ts';
import { timelineOf } from '../selectors/timeline.ts';
import type { View } from '../view.ts';

function Main(size: Size) {
  const { props, targets } = useUi(timelineOf);
  const cursor = useUi(cursorOf);
  return <Timeline {...props} selected={props.log?.[targets.findIndex(({ key }) => key === cursor)]} {...size} />;
}

export const timelineView: View = {
  name: 'timeline',
  Main,
  targets: (ui) => timelineOf(ui).targets,
  stops: (ui) => timelineOf(ui).targets.map(({ key }) => key),
  startsAtEnd: true,
  keys: [
    {
      ...HORIZONTAL,
      label: '← →',
      help: 'previous or next period, and on into other days',
      hint: 'period',
      run: stepPeriod,
    },
    { ...VERTICAL, label: '↑ ↓', help: 'another lane', run: stepLane },
    {
      keys: [']', 'pagedown'],
      backKeys: ['[', 'pageup'],
      label: '[ ]',
      help: 'previous or next day; PgUp and PgDn too',
      hint: 'day',
      run: stepDay,
    },
    { keys: ['t'], help: 'today', run: (dash) => stepDay(dash, Infinity) },
    {
      keys: ['e', 'enter'],
      help: "move a period's ends; settle a gap",
      hint: 'edit',
      ...onTarget({ period: askPeriodEnds, gap: settleGap }),
    },
    { keys: ['a'], help: 'add a period', hint: 'add', run: addPeriod },
    { keys: ['s'], help: 'split it', hint: 'split', ...onTarget({ period: askSplit }) },
    { keys: ['m'], help: 'give it to another task', hint: 'move', ...onTarget({ period: givePeriod, gap: settleGap }) },
    { keys: ['d'], help: 'remove it', hint: 'remove', ...onTarget({ period: deletePeriod, gap: settleGap }) },
  ],
};
