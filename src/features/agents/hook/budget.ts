import { byteLength, clipBytes, safeText } from '../../../base/text/text.ts';

/** Injected text costs tokens again on every later turn. */
const BUDGET_BYTES = 800;

/** With the rules, this keeps an unbound conversation's start under 600 bytes. */
export const UNBOUND_BYTES = 260;

const LEAD_BYTES = 240;
const LINE_BYTES = 130;

/** Fits a message into the budget. `lead` and `end` are always included, and `list` is cut to fit. */
export function withinBudget(
  lead: readonly string[],
  list: readonly string[],
  more: string,
  end: readonly string[] = [],
  budget = BUDGET_BYTES,
): string {
  const clipped = (lines: readonly string[], bytes: number) => lines.map((line) => clipBytes(safeText(line), bytes));
  const [first, last] = [clipped(lead, LEAD_BYTES), clipped(end, LINE_BYTES)];
  const lines = clipped(list.slice(0, BUDGET_BYTES / 8), LINE_BYTES);
  for (let count = lines.length; ; count--) {
    const rest = count < list.length ? [`+${list.length - count} more: ${more}`] : [];
    const text = [...first, ...lines.slice(0, count), ...rest, ...last].join('\n');
    if (count === 0 || byteLength(text) <= budget) return clipBytes(text, budget);
  }
}
