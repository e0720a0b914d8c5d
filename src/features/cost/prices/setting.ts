import { BadInput } from '../../../base/errors/refusal.ts';
import type { Setting } from '../../../cli/config.ts';
import type { Price } from '../../../model/records/cost.ts';

const isAmount = (word: string) => /^\$?\d{1,6}(\.\d{1,6})?$/.test(word);

function parsePrice(model: string, words: readonly string[]): Price[] {
  if (model && words.join() === 'none') return [];
  if (model.length > 200 || words.length !== 4 || !words.every(isAmount))
    throw new BadInput(
      'bad-setting',
      'A price is a model, and the dollars for a million tokens of input, output, cache reads and cache writes.',
      'For example: todo config set price "my-model 5 25 0.5 6.25". To clear it: "my-model none"',
    );
  const [input = 0, output = 0, cacheRead = 0, cacheWrite = 0] = words.map((word) => Number(word.replace('$', '')));
  return [{ model, input, output, cacheRead, cacheWrite }];
}

export const costSettings: Record<string, Setting> = {
  price: {
    show: ({ prices = [] }) =>
      prices.map((each) => [each.model, each.input, each.output, each.cacheRead, each.cacheWrite].join(' ')).join('\n'),
    parse(text, { prices: before = [] }) {
      const [model = '', ...words] = text.trim().toLowerCase().split(/\s+/);
      const prices = [...before.filter((each) => each.model !== model), ...parsePrice(model, words)];
      return { prices: prices.length > 0 ? prices : undefined };
    },
    isUnused: ({ prices }) => prices === undefined,
  },
};
