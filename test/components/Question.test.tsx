import { expect, test } from 'vitest';
import { DialogRoomContext } from '../../components/dialogs/Dialog.tsx';
import { QuestionBox, type QuestionProps } from '../../components/dialogs/Question.tsx';
import { draw } from '../support/drawing.tsx';
import { between } from '../support/instants.ts';

const PROPS: QuestionProps = {
  title: 'Pause "Rate limits"?',
  headline: 'No messages 09:30 → 13:00, 3h 30m',
  chart: {
    window: between('09:00', '13:00'),
    strokes: [
      { ...between('09:00', '09:30'), texture: 'observed' },
      { ...between('09:30', '13:00'), texture: 'gap' },
      { ...between('11:00', '11:40'), texture: 'imported' },
    ],
  },
  notes: ['For 40m of it you were on "Cart".'],
  choices: [
    { key: 'c', label: 'count all', short: 'count', result: '→ 4h 00m' },
    { key: 'd', label: 'discard', short: 'discard', result: '→    30m' },
    { key: 'l', label: 'decide later', short: 'later' },
  ],
};

const question = (height: number) =>
  draw(
    <DialogRoomContext value={{ width: 36, height: height - 2, maxHeight: height }}>
      <QuestionBox {...PROPS} />
    </DialogRoomContext>,
  );

test('it shows the gap, what else happened in it, and where each answer leads', () => {
  expect(question(9)).toEqual([
    '╭ Pause "Rate limits"? ────────────────╮',
    '│ No messages 09:30 → 13:00, 3h 30m    │',
    '│ █████░░░░░░░░░░░░░▒▒▒▒▒▒░░░░░░░░░░░░ │',
    '│ For 40m of it you were on "Cart".    │',
    '│ c  count all                → 4h 00m │',
    '│ d  discard                  →    30m │',
    '│ l  decide later           esc cancel │',
    '╰──────────────────────────────────────╯',
  ]);
});

test('short of height, it keeps the gap and every answer', () => {
  expect(question(6).map((line) => line.slice(2, 8))).toEqual([
    'Pause ',
    'No mes',
    'c  cou',
    'd  dis',
    'l  dec',
    '──────',
  ]);
});
