import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { LivedMonth } from '../support/lived-month.ts';
import { Sandbox } from '../support/sandbox.ts';

// MONTHS=10 plays more, and prints how wrong each one is.
const SEEDS = Array.from({ length: Number(process.env.MONTHS ?? 1) }, (_, index) => 20_260_601 + 7919 * index);

test.each(SEEDS)(
  "in a month that is answered only at its end, under 3 in 100 of the clients' hours are wrong (seed %i)",
  async (seed) => {
    const flush = vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {});
    onTestFinished(() => flush.mockRestore());
    const month = await new LivedMonth(new Sandbox(), seed).live();
    const { box } = month;

    const { length } = await box.json('gap ls');
    expect(length).toBeGreaterThan(10);
    expect((await box.json('report last-month')).openGaps).toHaveLength(length);
    expect(await box.ok('statusline')).toContain(`! ${length} gaps`);
    expect(new HeadlessDashboard(box).top.at(-1)).toContain(` +${length - 1} `);
    const asked = month.told.flatMap((text) => text.match(/Gap g\d+/g) ?? []);
    expect(asked).toEqual([...new Set(asked)]);

    const unanswered = await month.wrongShare('month');
    const answers = await month.answer();
    const [wrong, byDay] = [await month.wrongShare('month'), await month.wrongShare('day')];
    if (process.env.MONTHS)
      console.log(JSON.stringify({ messages: month.told.length, answers, unanswered, wrong, byDay }));
    expect(wrong).toBeLessThan(0.03);
  },
  240_000,
);
