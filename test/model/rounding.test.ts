import { expect, test } from 'vitest';
import { rounded } from '../../src/base/dates/duration.ts';
import { sourcesOf } from '../../src/model/clock/source.ts';
import { addTime } from '../../src/model/timeline/edit.ts';
import { between, instant, span } from '../support/instants.ts';
import { worldWith } from '../support/world.ts';

const claim = (...pairs) => pairs.map(([start, end]) => ({ start, end }));

test.each([
  ['a task alone keeps all its time', [claim([0, 60], [100, 130])], [90]],
  ['a second that two tasks hold is halved', [claim([0, 60]), claim([30, 90])], [45, 45]],
  ['tasks that only touch share nothing', [claim([0, 60]), claim([60, 90])], [60, 30]],
  ['an odd second goes to the first of equals', [claim([0, 10]), claim([0, 10]), claim([0, 10])], [4, 3, 3]],
  ['an odd second goes to the largest remainder', [claim([0, 1]), claim([0, 2]), claim([0, 2])], [0, 1, 1]],
  ['a task with no time gets no odd second', [claim(), claim([0, 1]), claim([0, 1])], [0, 1, 0]],
  ['no tasks have no shares', [], []],
])('%s', (_, claims, shares) => {
  const world = worldWith(...claims.map(() => 'Task'));
  const from = instant('08:00');
  for (const [index, ranges] of claims.entries())
    for (const { start, end } of ranges)
      world.do((draft) => addTime(draft, index + 1, { start: from + start, end: from + end }));
  const rows = world.timeline.days(world.timeline.allDays())[0]?.tasks ?? [];
  for (const figure of ['share', 'focus'])
    expect(claims.map((_, index) => rows.find(({ id }) => id === index + 1)?.[figure] ?? 0)).toEqual(shares);
});

test.each([
  [0, 0, 0],
  [1, 0, 900],
  [449, 0, 900],
  [450, 900, 900],
  [900, 900, 900],
  [901, 900, 1800],
])('in steps of 15m, %i s is %i s to the nearest and %i s upward', (seconds, nearest, upward) => {
  expect([false, true].map((up) => rounded(seconds, { step: 900, up }))).toEqual([nearest, upward]);
});

test.each([
  ['tracked', '09:10', ['observed 09:00-09:10', 'tail 09:10-09:30']],
  ['tracked', '09:00', ['tail 09:00-09:30']],
  ['tracked', '08:50', ['tail 09:00-09:30']],
  ['tracked', '09:45', ['observed 09:00-09:30']],
  ['tracked', undefined, ['observed 09:00-09:30']],
  ['credited', undefined, ['credited 09:00-09:30']],
  ['manual', '09:10', ['manual 09:00-09:30']],
  ['imported', undefined, ['imported 09:00-09:30']],
])('a %s period with its last beat at %s is %j', (kind, lastBeat, parts) => {
  const period = { id: 1, ...between('09:00', '09:30'), kind, lastBeat: lastBeat && instant(lastBeat) };
  expect(sourcesOf(period).map((part) => `${part.source} ${span(part)}`)).toEqual(parts);
});
