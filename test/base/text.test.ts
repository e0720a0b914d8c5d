import fc from 'fast-check';
import { expect, test } from 'vitest';
import { safeJson, safeText } from '../../src/base/text/text.ts';
import { runs } from '../support/sampling.ts';

test.each([
  ['a colour code', '\x1b[31mred\x1b[0m', 'red'],
  ['a window title', 'a\x1b]0;title\x07b', 'ab'],
  ['an eight-bit sequence', 'a\x9b2Jb', 'ab'],
  ['line breaks and tabs', 'a\r\nb\tc\u2028d', 'a b c d'],
  ['a change of direction', 'a\u202eb', 'ab'],
  ['nothing of other scripts or emoji', '日本語 ⚠️ 👩‍💻 e\u0301', '日本語 ⚠️ 👩‍💻 e\u0301'],
])('safe text drops %s', (_, text, safe) => {
  expect(safeText(text)).toBe(safe);
});

test('no control character survives in text or in JSON, and JSON still says the same', () => {
  const unit = fc.oneof(fc.nat(0xa0).map(String.fromCharCode), fc.constantFrom('\x1b[', '\x1b]', '\x07'));
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(safeText(text) + safeJson(text)).not.toMatch(/\p{Cc}/u);
      expect(JSON.parse(safeJson(text))).toBe(text);
    }),
    runs(300),
  );
});
