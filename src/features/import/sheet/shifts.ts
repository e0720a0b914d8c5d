import { BadInput } from '../../../base/errors/refusal.ts';
import { DAY } from '../../../base/range.ts';
import { secondsIn } from './amounts.ts';
import type { Cells } from './cells.ts';
import type { Role } from './columns.ts';
import { instantOf, momentOf } from './dates.ts';
import { BREAK_HINT, missingCell, type RowTime, type Sheet, timeOf } from './row-time.ts';

// Rows with two breaks, or with a break given as its start and end.

const replaced =
  (cell: Cells, cells: Partial<Record<Role, string>>): Cells =>
  (role) =>
    cells[role] ?? cell(role);

function withBreaks({ breakUnit, otherBreakUnit }: Sheet, cell: Cells, more: number): Cells {
  const own = (text: string, unit: number | undefined) => (text ? secondsIn(text, unit, BREAK_HINT) : 0);
  const seconds = own(cell('break'), breakUnit) + own(cell('other-break'), otherBreakUnit) + more;
  return replaced(cell, { break: `${seconds}s` });
}

/**
 * The seconds from one time of day to the next occurrence of another. With no am or pm, 1:00 is an hour after 12:00.
 */
function secondsUntil(from: string, to: string): number {
  const timeIn = (cell: string) => instantOf({ ...momentOf(cell), date: '2000-01-01' }, 'Z');
  const seconds = timeIn(to) - timeIn(from);
  const mayBeAfternoon = [from, to].every((cell) => /^([1-9]|1[0-2])[:.]\d\d$/.test(cell));
  return seconds >= 0 ? seconds : seconds + (mayBeAfternoon ? DAY / 2 : DAY);
}

/** A row's stretches of work: none, one, or two around a break. */
export function stretchesOf(sheet: Sheet, cell: Cells): RowTime[] {
  const one = (cells: Cells) => {
    const time = timeOf(sheet, cell('other-break') ? withBreaks(sheet, cells, 0) : cells);
    return time ? [time] : [];
  };
  const [out, back] = [cell('break-start'), cell('break-end')];
  if (!out && !back) return one(cell);
  if (!back && !cell('end')) return one(replaced(cell, { end: out }));
  if (!out && !cell('start')) return one(replaced(cell, { start: back }));
  if (!out || !back || !cell('start') || !cell('end')) throw missingCell('start or end for one of its two parts');
  const away = secondsUntil(out, back);
  const whole = timeOf(sheet, withBreaks(sheet, cell, away)) as RowTime;
  const left = whole.start + secondsUntil(cell('start'), out);
  if (left > whole.end) throw new BadInput('bad-row', 'its break is outside its time.', 'Mend one, or empty it.');
  return [
    { ...whole, end: left, fullEnd: undefined },
    { start: left + away, end: whole.end + away },
  ];
}
