import { expect, test } from 'vitest';
import { DayLanes, type DayLanesProps } from '../../components/time/DayLanes.tsx';
import { draw } from '../support/drawing.tsx';
import { between, instant } from '../support/instants.ts';

const PROPS: DayLanesProps = {
  day: between('00:00', '2026-06-11T00:00Z'),
  window: between('09:00', '15:00'),
  now: instant('14:00'),
  elapsed: 12_000,
  lanes: [
    {
      id: 1,
      title: 'Login',
      seconds: 8400,
      strokes: [
        { ...between('09:00', '10:00'), texture: 'observed' },
        { ...between('10:00', '10:20'), texture: 'tail' },
        { ...between('10:20', '11:20'), texture: 'credited' },
        { ...between('11:20', '12:00'), texture: 'gap' },
      ],
    },
    { id: 2, title: 'Limits', seconds: 3600, strokes: [{ ...between('12:00', '13:00'), texture: 'manual' }] },
  ],
  selected: { ...between('12:00', '13:00'), lane: 2, note: 'manual', texture: 'manual' },
};

test('at 39 columns it is still a picture, with a glyph for each kind of time and a mark for now', () => {
  expect(draw(<DayLanes {...PROPS} width={39} height={16} />)).toEqual([
    ' ‹ Wed Jun 10 today             3h 20m',
    '  09    10    11    12    13    14',
    ' Login                          2h 20m',
    '  ██████▄▄▓▓▓▓▓▓░░░░············│',
    '',
    '❯Limits                         1h 00m',
    '  ··················▒▒▒▒▒▒······│',
    '                    ╰────╯',
    ' ▒ 12:00–13:00 manual           1h 00m',
    '',
    ' █ tracked  ▄ after the last message',
    ' ▓ counted by you  ▒ added by hand',
    ' ░ gap, not counted',
  ]);
});

test('with room, each title stands beside its lane', () => {
  expect(draw(<DayLanes {...PROPS} width={80} height={16} />)[2]).toBe(
    ' Login       ██████████▄▄▄▓▓▓▓▓▓▓▓▓▓░░░░░░···················│           2h 20m',
  );
});

test('in ASCII each kind of time still has a glyph of its own', () => {
  expect(draw(<DayLanes {...PROPS} width={39} height={16} />, { ascii: true }).slice(-3)).toEqual([
    ' # tracked  _ after the last message',
    ' % counted by you  + added by hand',
    ' ? gap, not counted',
  ]);
});
