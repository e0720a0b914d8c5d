/** The fewest insertions, deletions and replacements that turn one word into the other. */
export function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let down = 0; down < from.length; down++) {
    const above = row;
    row = [down + 1];
    for (let across = 0; across < to.length; across++) {
      const replacing = (above[across] as number) + Number(from[down] !== to[across]);
      row.push(Math.min(replacing, (above[across + 1] as number) + 1, (row[across] as number) + 1));
    }
  }
  return row[to.length] as number;
}

/** A hint that names the nearest known option. Undefined if `typed` looks more like text than an option. */
export function nearestOption(typed: string, options: readonly string[]): string | undefined {
  const name = /^--?([a-z][\w-]{0,40})(=|$)/i.exec(typed)?.[1]?.toLowerCase();
  if (!name) return undefined;
  // A prefix of an option counts as an exact match, or a short option would seem nearer.
  const distanceTo = (option: string) => (option.startsWith(`--${name}`) ? 0 : editDistance(`--${name}`, option));
  const [nearest] = options.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  return nearest && `The nearest option is ${nearest}.`;
}

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Swapping two letters takes two edits, but is a single typo. */
const hasSameLetters = (a: string, b: string) => [...a].sort().join() === [...b].sort().join();

function isTypoOf(typed: string, word: string): boolean {
  if (typed === word) return true;
  // "Invoice 2025" is not a typo for "Invoice 2026", nor "bug" for "bag".
  if (typed.length < 4 || /\d/.test(typed) || Math.abs(typed.length - word.length) > 2) return false;
  const distance = editDistance(typed, word);
  return distance <= (typed.length >= 8 || (distance === 2 && hasSameLetters(typed, word)) ? 2 : 1);
}

/** Whether every typed word matches a word of the name, allowing for typos. */
export function isMisspelling(typed: string, name: string): boolean {
  const [words, known] = [wordsOf(typed), wordsOf(name)];
  return words.length > 0 && words.every((word) => known.some((each) => isTypoOf(word, each)));
}
