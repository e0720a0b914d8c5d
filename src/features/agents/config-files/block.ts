import { lineEndOf } from '../../../base/text/text.ts';
import { invalidFile, spliced } from './file.ts';
import type { Plan } from './plan.ts';

/** A section that we maintain in someone else's file, between markers that every version can find. */
export interface Block {
  readonly name: string;
  readonly version: number;
  readonly topic: string;
  readonly comment: 'markdown' | 'shell';
  readonly body: string;
}

const marker = ({ comment }: Block, words: string) => (comment === 'markdown' ? `<!-- ${words} -->` : `# ${words}`);

export const blockText = (block: Block): string =>
  [
    marker(block, `todo-tui:${block.name} v${block.version}`),
    block.body,
    marker(block, `/todo-tui:${block.name}`),
  ].join('\n');

export function findBlock(file: string, text: string, block: Block): { start: number; end: number } | undefined {
  const lines = (words: string) => [...text.matchAll(new RegExp(`^${marker(block, words)}(?=[ \\t]*$)`, 'gm'))];
  const [opening, ...moreOpenings] = lines(`todo-tui:${block.name} v\\d+`);
  const [closing, ...moreClosings] = lines(`/todo-tui:${block.name}`);
  if (!opening && !closing) return undefined;
  // Guessing where the block ends could delete the person's own lines.
  if (!opening || !closing || closing.index < opening.index || moreOpenings.length + moreClosings.length > 0)
    throw invalidFile(file, `does not have its "todo-tui:${block.name}" markers as one pair`);
  return { start: opening.index, end: closing.index + closing[0].length };
}

/**
 * Appends lines. An existing file always gets a line end first, so `withoutLines` can tell an empty file from a missing
 * one.
 */
export function withLines(text: string | undefined, lines: string): string {
  const lineEnd = lineEndOf(text);
  return (text === undefined ? '' : text + lineEnd) + lines.replaceAll('\n', lineEnd) + lineEnd;
}

/** Undoes `withLines`, even if more was appended since. Undefined means that the file should be deleted. */
export function withoutLines(text: string, start: number, end: number): string | undefined {
  const before = text.slice(0, start);
  const after = text.slice(end).replace(/^[ \t]*\r?\n/, '');
  if (before === '') return after === '' ? undefined : after.replace(/^\r?\n/, '');
  const trimmed = before.replace(/\r?\n$/, '');
  return (after === '' || trimmed === '' || trimmed.endsWith('\n') ? trimmed : before) + after;
}

export function addBlock(plan: Plan, file: string, block: Block): void {
  const text = plan.read(file);
  const found = findBlock(file, text ?? '', block);
  const lines = blockText(block);
  plan.write(
    file,
    block.topic,
    text && found
      ? spliced(text, found.start, found.end, lines.replaceAll('\n', lineEndOf(text)))
      : withLines(text, lines),
  );
}

export function removeBlock(plan: Plan, file: string, block: Block): void {
  const text = plan.read(file) ?? '';
  const found = findBlock(file, text, block);
  if (!found) return;
  const rest = withoutLines(text, found.start, found.end);
  plan.write(file, block.topic, rest ?? (plan.isLink(file) ? '' : undefined));
}
