import fs from 'node:fs';
import { createRequire } from 'node:module';
import type { Context } from '../../../app/context.ts';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { VERSION } from '../../../base/version.ts';
import type { Cost, Count, Price } from '../../../model/records/cost.ts';
import { readCached, writeCached } from '../reading/cache.ts';
import type { listRates, Rates } from './list-prices.ts';

const BUNDLE = 'todo-prices.cjs';
const FILE = 'prices.json';

interface Saved {
  /** The bundle's size and time. Another release has other prices. */
  readonly edition: string;
  readonly rates: readonly (readonly [key: string, Rates | null])[];
}

/** Prices counts. The library takes longer to load than a reading takes to run, so its answers are saved. */
export class PriceList {
  private readonly edition: string;
  private readonly known = new Map<string, Rates | null>();
  private isChanged = false;

  constructor(private readonly context: Context) {
    const stats = bestEffort(() => fs.statSync(`${context.programs}/${BUNDLE}`));
    this.edition = `${stats?.size} ${stats?.mtimeMs} ${VERSION}`;
    const saved = readCached<Saved>(context.store, FILE);
    if (saved?.edition === this.edition) this.known = new Map(saved.rates);
  }

  private listed({ model, tier }: Count, date: CalendarDate): Rates | null {
    const key = `${date} ${tier} ${model}`;
    if (!this.known.has(key)) {
      const bundle: { listRates: typeof listRates } = createRequire(`${this.context.programs}/`)(`./${BUNDLE}`);
      this.known.set(key, bundle.listRates(model, date, tier));
      this.isChanged = true;
    }
    return this.known.get(key) ?? null;
  }

  /** The list price, or else the person's, or else the client's own dollars. Undefined if there is none. */
  usdOf(count: Count, date: CalendarDate, own: readonly Price[] = []): number | undefined {
    const rates: ((Price | Rates) & Partial<Rates>) | undefined =
      this.listed(count, date) ?? own.find(({ model }) => model === count.model.toLowerCase());
    if (!rates) return count.usd;
    const forAnHour = Math.min(count.cacheWriteHour ?? 0, count.cacheWrite);
    const millionths =
      count.input * rates.input +
      count.output * rates.output +
      count.cacheRead * rates.cacheRead +
      (count.cacheWrite - forAnHour) * rates.cacheWrite +
      forAnHour * (rates.cacheWriteHour ?? rates.cacheWrite) +
      (count.searches ?? 0) * (rates.searches ?? 0) * 1000;
    return millionths / 1e6;
  }

  /** Saves all that has been looked up, and the rates for these costs, so that the dashboard need not wait for them. */
  save(costs: readonly Cost[] = []): void {
    for (const { date, counts } of costs.flatMap(({ days }) => days))
      for (const count of counts) this.listed(count, date);
    const saved: Saved = { edition: this.edition, rates: [...this.known] };
    if (this.isChanged) bestEffort(() => writeCached(this.context.store, FILE, saved));
    this.isChanged = false;
  }
}
