import { editDistance } from './nearest.ts';

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Two neighbours typed in the wrong order are two edits, but one slip. */
const hasSameLetters = (a: string, b: string) => [...a].sort().join() === [...b].sort().join();

function isSlip(typed: string, word: string): boolean {
  if (typed === word) return true;
  // "Invoice 2025" is not a slip for "Invoice 2026", nor "bug" for "bag".
  if (typed.length < 4 || /\d/.test(typed) || Math.abs(typed.length - word.length) > 2) return false;
  const distance = editDistance(typed, word);
  return distance <= (typed.length >= 8 || (distance === 2 && hasSameLetters(typed, word)) ? 2 : 1);
}

/** Whether each typed word is one of the name's, give or take a slip of the fingers. */
export function isMisspelling(typed: string, name: string): boolean {
  const [words, known] = [wordsOf(typed), wordsOf(name)];
  return words.length > 0 && words.every((word) => known.some((each) => isSlip(word, each)));
}
