import { expect, test } from 'vitest';
import type { HeaderProps } from '../../components/shell/Header.tsx';
import { Header } from '../../src/features/import/sheet/table.ts';
import { draw } from '../support/drawing.tsx';
import { between, instant } from '../support/instants.ts';

const PROPS: HeaderProps = {
  task: {
    title: 'Fix OAuth refresh',
    folders: ['acme', 'api'],
    state: 'running',
    seconds: 6120,
    status: 'stops in 14m',
    isHighlighted: false,
  },
  session: 'claude a3f9',
  isPinned: false,
  today: 18_600,
  week: 75_900,
  gaps: 1,
  strip: {
    window: between('08:00', '16:00'),
    now: instant('14:00'),
    strokes: [
      { ...between('09:00', '11:00'), texture: 'observed' },
      { ...between('11:00', '13:00'), texture: 'gap' },
      { ...between('13:00', '14:00'), texture: 'observed' },
    ],
  },
};

test('at 40 columns it has the task, the session, both totals, the gaps and the strip of today', () => {
  expect(draw(<Header {...PROPS} width={40} height={4} />)).toEqual([
    ' ● Fix OAuth refresh             1h 42m',
    '   api · claude a3f9 · stops in 14m',
    ' today 5h 10m   week 21h 05m   ! 1 gap',
    ' 08 ····████████░░░░░░░░████│        16',
  ]);
});

test('with two rows it keeps the task and the totals', () => {
  expect(draw(<Header {...PROPS} gaps={0} width={40} height={2} />)).toEqual([
    ' ● Fix OAuth refresh             1h 42m',
    ' today 5h 10m   week 21h 05m',
  ]);
});

test('the folders give way to the session and its status', () => {
  expect(draw(<Header {...PROPS} isPinned width={40} height={3} />)[1]).toBe('   claude a3f9 (pinned) · stops in 14m');
});
