import { readDuration } from '../base/dates/duration.ts';
import { parseWhenAfter } from '../base/dates/when.ts';
import { BadInput } from '../base/errors/refusal.ts';
import type { Answer, Credit } from '../model/clock/credit.ts';

/** all, none, left, 45m (the first 45 minutes), last:45m or until:17:30. */
export function parseCredit(text: string, now: number): Credit {
  const words = text.trim().toLowerCase();
  if (words === 'all' || words === 'none' || words === 'left') return { kind: words };
  const [, kind = 'first', rest = words] = /^(first|last|until)[: ](.*)$/.exec(words) ?? [];
  if (kind === 'until') return { kind, resolve: (gap) => parseWhenAfter(rest, now, gap.start) };
  if (/^0+[hms]?$/.test(rest)) return { kind: 'none' };
  const seconds = readDuration(rest);
  if (seconds !== undefined) return { kind: kind === 'last' ? 'last' : 'first', seconds };
  throw new BadInput(
    'bad-credit',
    `"${text}" is not an amount to credit.`,
    'Write it like all, none, 45m, last:45m or until:17:30.',
  );
}

export const parseAnswer = (text: string, now: number, keepsRest = false): Answer =>
  text.trim().toLowerCase() === 'later' ? { kind: 'later' } : { ...parseCredit(text, now), keepsRest };
