import type { TieredPrices } from '@pydantic/genai-prices';
import { calcPrice } from '@pydantic/genai-prices';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import type { Tokens } from '../../../model/records/cost.ts';

// The only file that uses the library, which is large, and so in a bundle of its own. It has its prices inside, and
// fetches others only if `updatePrices` is called.

/** Dollars for a million tokens of each kind, and for a thousand searches. */
export interface Rates extends Tokens {
  readonly cacheWriteHour: number;
  readonly searches: number;
}

/** The rates for requests whose input is just over `tier`. Null for a model that the library lacks. */
export function listRates(model: string, date: CalendarDate, tier: number): Rates | null {
  // The library would match a fast model's name to the usual one, which is much cheaper.
  if (/^claude.*-fast$/.test(model)) return null;
  // A router puts the vendor first, as in "anthropic/claude-sonnet-4-5".
  const prices = calcPrice({}, model.replace(/^.*\//, ''), { timestamp: new Date(`${date}T12:00Z`) })?.model_price;
  const rateOf = (price: number | TieredPrices | undefined) =>
    typeof price === 'object' ? (price.tiers.findLast(({ start }) => start <= tier)?.price ?? price.base) : price;
  const input = rateOf(prices?.input_mtok);
  if (!prices || input === undefined) return null;
  const cacheWrite = rateOf(prices.cache_write_mtok) ?? input;
  return {
    input,
    output: rateOf(prices.output_mtok) ?? 0,
    cacheRead: rateOf(prices.cache_read_mtok) ?? input,
    cacheWrite,
    cacheWriteHour: rateOf(prices.cache_write_1h_mtok) ?? cacheWrite,
    searches: rateOf(prices.web_searches_kcount) ?? 0,
  };
}
