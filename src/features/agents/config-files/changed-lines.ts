import { diffArrays } from 'diff';
import { withoutBom } from './file.ts';
import { type Change, textOf } from './plan.ts';

// Settings can hold secrets. So the diff leaves out the person's own text, even where it gains a comma or shares a line
// with ours.

const linesOf = (text: string) => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));
const piecesOf = (text: string) => text.trim().split(/(?<=[,{[])|(?=[}\]])/);
const withoutComma = (line: string) => line.replace(/,(?=\s*(\/[/*].*)?$)/, '');

/** What a change adds and takes away, as lines that start with + or -. */
export function changedLines({ file, before, after }: Change): string[] {
  if (after && 'link' in after) return [];
  const [old = '', next = ''] = [before, after].map((entry) => withoutBom(textOf(entry) ?? ''));
  const isOneLine = file.endsWith('.json') && [old, next].every((text) => linesOf(text).length === 1);
  const split = isOneLine ? piecesOf : linesOf;
  return diffArrays(split(old), split(next), { comparator: (a, b) => withoutComma(a) === withoutComma(b) })
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) =>
      (isOneLine ? [value.join('')] : value).map((line) => `${added ? '+' : '-'} ${line}`),
    );
}
