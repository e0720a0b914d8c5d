import { INPUT_LIMITS } from '../input-limits.ts';
import { formatCount } from './text.ts';

/** The index of the quote that ends the string which begins at `start`. */
function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

/**
 * Checks the size of JSON before it is parsed, because `JSON.parse` takes 80 bytes of memory for a single `[` and
 * cannot be stopped. The returned function names the limit that a text exceeds, if any. Its count of values runs across
 * calls.
 */
export function jsonSizeCheck(mostValues: number): (text: string) => string | undefined {
  const { nesting, records } = INPUT_LIMITS;
  let values = 0;
  return (text) => {
    // For each open list or object, how many entries the enclosing one has so far.
    const outer: number[] = [];
    let entries = 0;
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (character === '"') at = endOfString(text, at);
      else if (character === ']' || character === '}') entries = outer.pop() ?? 0;
      else if (character === '[' || character === '{' || character === ',') {
        if (character !== ',') outer.push(entries);
        entries = character === ',' ? entries + 1 : 1;
        if (outer.length > nesting) return `is nested more than ${formatCount(nesting)} levels deep`;
        if (entries > records) return `has a list of more than ${formatCount(records)} records`;
        if (++values > mostValues) return `holds more than ${formatCount(mostValues)} values`;
      }
    }
    return undefined;
  };
}
