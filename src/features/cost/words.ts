import { totalOf } from '../../model/records/cost.ts';
import type { Spent } from './totals.ts';

/** Rounds through whole billionths, so that a sum's binary error cannot decide a half. */
export const decimalOf = (usd: number, places: number): string =>
  (Math.round(Math.round(usd * 1e9) / 10 ** (9 - places)) / 10 ** places).toFixed(places);

export const isUnpriced = ({ tokens, unpricedTokens }: Spent): boolean =>
  unpricedTokens > 0 && unpricedTokens === totalOf(tokens);

/** Such as "$1.20", or "$1.20+" if some tokens have no price. Empty with no tokens. `isShort` drops cents from $100 on. */
export function formatUsd(spent: Spent, isShort = false): string {
  if (totalOf(spent.tokens) === 0) return '';
  if (isUnpriced(spent)) return 'unpriced';
  const { usd, unpricedTokens } = spent;
  const amount = usd > 0 && usd < 0.005 ? '<$0.01' : `$${decimalOf(usd, isShort && usd >= 100 ? 0 : 2)}`;
  return unpricedTokens > 0 ? `${amount}+` : amount;
}
