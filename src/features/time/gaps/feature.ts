import { dim, span } from '../../../../components/ui/Line.tsx';
import { MARKS } from '../../../../components/ui/marks.tsx';
import { dayOf } from '../../../base/dates/calendar.ts';
import { formatAmount, formatDuration } from '../../../base/dates/duration.ts';
import { formatDates, formatTime, formatTimes } from '../../../base/dates/format.ts';
import { joined, plural } from '../../../base/text/text.ts';
import { write } from '../../../dashboard/actions/write.ts';
import type { Model } from '../../../dashboard/state/model.ts';
import { modelOf, selector } from '../../../dashboard/state/selector.ts';
import type { Alert, DashboardFeature } from '../../../dashboard/state/types.ts';
import { senderName } from '../../../format/session.ts';
import type { OpenGap } from '../../../model/records/sums.ts';
import { discardNights } from '../../../model/timeline/answer.ts';
import { messagesOf, secondsOfGaps } from '../../../model/timeline/gaps.ts';
import { KeyboardWatch } from './keyboard-watch.ts';
import { GAP_KEYS, goThrough, nextGap } from './question.ts';

function gapAlert({ state, tree, gaps, now }: Model, gap: OpenGap): Alert {
  const task = state.find(gap.task ?? 0);
  const messages = messagesOf(state, gap);
  const day = gap.start < dayOf(now).start && formatDates({ start: gap.start, end: gap.start }, now);
  return {
    key: 'gap',
    urgency: 'gap',
    isKept: true,
    task: tree.byId.get(gap.task ?? 0),
    mark: MARKS.gap,
    name: span(
      gap.isOngoing
        ? joined(' ', 'away since', day, formatTime(gap.start))
        : `${formatTimes(gap, now)} ${task ? 'away' : 'no task'}`,
    ),
    figures: [
      dim(gaps.length > 1 ? `+${gaps.length - 1}` : ''),
      span(formatDuration(gap.seconds), 'warn'),
      span('g', 'key'),
    ],
    summary: [
      [span(messages ? `from ${senderName(state, messages, now)}` : `after ${task?.title}`)],
      [dim(`${plural(gaps.length, 'gap')}, ${formatAmount(secondsOfGaps(gaps))} not counted yet`)],
    ],
    hint: 'answer',
    open: (dash) => goThrough(dash, (ui) => modelOf(ui).gaps),
  };
}

const newestGap = selector(
  (ui) => [modelOf(ui)],
  (model) => model.gaps.slice(0, 1).map((gap) => gapAlert(model, gap)),
);

const discardAllNights = () =>
  write(discardNights, (count) =>
    count > 0 ? `Discarded ${plural(count, 'night')}; u undoes it.` : 'There are no nights.',
  );

export const gapsFeature: DashboardFeature = {
  keys: [
    {
      keys: ['g'],
      help: 'answer the gaps; they are time that is not counted yet',
      words: 'away idle settle',
      // Its row at the top already shows the key.
      hint: () => undefined,
      unavailable: (ui) => (modelOf(ui).gaps.length > 0 ? undefined : 'No gaps to settle.'),
      run: nextGap,
    },
    { keys: [GAP_KEYS.nights.key], help: GAP_KEYS.nights.help, run: discardAllNights },
  ],
  help: [{ title: 'A gap', keys: Object.values(GAP_KEYS) }],
  alerts: newestGap,
  needs: newestGap,
  background(dash) {
    const keyboard = new KeyboardWatch(dash.context);
    const run = () => void (dash.model.state.settings.presence !== false && keyboard.sample());
    return { jobs: [{ seconds: 60, run, isLiveOnly: true }] };
  },
};
