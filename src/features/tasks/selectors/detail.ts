import type { DetailProps } from '../../../../components/tasks/Detail.tsx';
import { dayOf, daysIn } from '../../../base/dates/calendar.ts';
import type { Range } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import { selectedNode } from '../../../dashboard/state/cursor.ts';
import { foldersOf, nameFor, nodeState, statusOf } from '../../../dashboard/state/model.ts';
import { cached, modelOf } from '../../../dashboard/state/selector.ts';
import { gapNote } from '../../../dashboard/state/strokes.ts';
import type { UiState } from '../../../dashboard/state/types.ts';
import { periodsAt } from '../../../model/clock/clock.ts';
import { withRecentPeriodsOnly } from '../../../model/clock/periods.ts';
import type { Task } from '../../../model/records/task.ts';
import { isFolder, type TreeNode } from '../../../model/tasks/tree.ts';
import { gapsOn } from '../../../model/timeline/gaps.ts';
import { proofLines } from '../../proof/words.ts';
import { markOf, statusByTask } from './activity.ts';
import { factsOf } from './facts.ts';
import { rangeText } from './rows.ts';

const DAYS_SHOWN = 14;
const MOST_CONTENTS = 60;

const daysUpTo = (today: number): Range[] =>
  daysIn({ start: dayOf(today, 1 - DAYS_SHOWN).start, end: dayOf(today).end });

/** `listed` is the task as its periods are listed. */
function detailProps(ui: UiState, node: TreeNode | undefined, listed?: Task): DetailProps | undefined {
  if (!node) return undefined;
  const model = modelOf(ui);
  const { now, state, timeline } = model;
  const { task } = node;
  const seconds = timeline.secondsOn(task.id);
  const contents = node.children
    .map((child) => ({ child, seconds: timeline.secondsOn(child.task.id) }))
    .sort((a, b) => b.seconds - a.seconds)
    .slice(0, MOST_CONTENTS)
    .map(({ child, seconds }) => ({ title: child.task.title, state: nodeState(child, now), seconds }));
  const rest = isFolder(node) ? contents.reduce((left, child) => left - child.seconds, seconds) : 0;
  return {
    task,
    folders: foldersOf(node),
    mark: markOf(ui, node),
    status: joined(' · ', statusByTask(ui).get(task.id)?.words, statusOf(node, now)),
    seconds,
    facts: factsOf(ui, node),
    proofOf: (item) => proofLines(task, item, true),
    dates: rangeText(model, node),
    sessions: model.state
      .sessions()
      .filter((session) => session.task === task.id && !session.ended)
      .map((session) => nameFor(model, session)),
    periods: periodsAt(listed ?? task, now).toReversed(),
    gaps: gapsOn(state, task, now)
      .reverse()
      .map((gap) => ({ start: gap.start, end: gap.end, note: gapNote(gap), isQuiet: gap.isNight ?? false })),
    days: ui.cache.get(daysUpTo, dayOf(now).start).map((day) => ({ day, seconds: timeline.secondsOn(task.id, day) })),
    contents: rest > 0 ? [...contents, { title: 'the rest', state: 'closed', seconds: rest }] : contents,
    now,
  };
}

const inputs = (ui: UiState) => [modelOf(ui), selectedNode(ui), ui.viewStates];

/** The selected task's detail. */
export const detailOf = cached(inputs, (ui) => detailProps(ui, selectedNode(ui)));

/** The detail for the side pane. It is drawn at every key, so it lists only the periods that are already in memory. */
export const sideDetailOf = (ui: UiState, node: TreeNode | undefined): DetailProps | undefined => {
  const recentOnly = node && withRecentPeriodsOnly(node.task);
  const detail = detailProps(ui, node, recentOnly);
  return detail && { ...detail, hasMorePeriods: recentOnly !== node?.task };
};
