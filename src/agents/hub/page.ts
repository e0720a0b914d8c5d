import { hashOf } from '../../core/hash.ts';
import { byteLength } from '../../format/text.ts';

// The rules of the status page. They need no store, so that they can run in CI.

export const HEADINGS = ['Phase', 'Next 3 moves', 'Blockers', 'Open PRs'];
export const MOST = { lines: 40, bytes: 3000, sectionLines: 8 };

/** Line ends and a final newline make no difference. */
export function linesOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

export const sizeOf = (lines: readonly string[]): number =>
  lines.reduce((bytes, line) => bytes + byteLength(line) + 1, 0);

export const withoutComments = (lines: readonly string[]): string[] =>
  lines
    .filter((line) => !/^<!--.*-->\s*$/.test(line))
    .map((line) =>
      line.endsWith('-->') && line.includes('<!--') ? line.slice(0, line.lastIndexOf('<!--')).trimEnd() : line,
    );

interface Section {
  readonly heading: string;
  lines: number;
}

/** By second-level headings in either of Markdown's spellings, outside code fences. */
export function sectionsOf(page: readonly string[]): Section[] {
  const sections: Section[] = [];
  let fence: string | undefined;
  withoutComments(page).forEach((line, index, lines) => {
    const mark = /^ {0,3}(```|~~~)/.exec(line)?.[1];
    if (mark && (fence ?? mark) === mark) fence = fence ? undefined : mark;
    const isUnderlined = /^ {0,3}[^\s#>*+\d|`-]/.test(line) && /^ {0,3}-{2,}\s*$/.test(lines[index + 1] ?? '');
    const heading = fence ? undefined : isUnderlined ? line : /^ {0,3}##(\s.*|)$/.exec(line)?.[1];
    const last = sections.at(-1);
    if (heading !== undefined)
      sections.push({ heading: heading.trim().replace(/\s#+$/, '').trim().normalize(), lines: isUnderlined ? -1 : 0 });
    else if (last && line.trim()) last.lines++;
  });
  return sections;
}

export interface GapAnswer {
  readonly faults: readonly string[];
  readonly warnings: readonly string[];
}

export function checkPage(text: string, headings: readonly string[]): GapAnswer {
  const lines = linesOf(text);
  const bytes = sizeOf(lines) - Number(!/[\r\n]$/.test(text) && lines.length > 0);
  const sections = sectionsOf(lines);
  const found = sections.map(({ heading }) => heading);
  const quoted = (names: readonly string[]) =>
    names
      .slice(0, 12)
      .map((name) => `"${name.slice(0, 60)}"`)
      .join(', ') || 'none';
  const struck = lines.flatMap((line, index) => (line.includes('~~') ? index + 1 : []));
  return {
    faults: [
      lines.length > MOST.lines && `It has ${lines.length} lines; the most is ${MOST.lines}.`,
      bytes > MOST.bytes && `It has ${bytes} bytes; the most is ${MOST.bytes}.`,
      struck.length > 0 && `"~~" on line ${struck.slice(0, 40).join(', ')}: delete what is done, do not strike it out.`,
      found.join('\n') !== headings.join('\n') &&
        `Its second-level headings must be ${quoted(headings)}, in that order; they are ${quoted(found)}.`,
    ].filter((fault) => fault !== false),
    warnings: sections
      .filter((section) => section.lines > MOST.sectionLines)
      .map(
        ({ heading, lines: count }) =>
          `"${heading}" has ${count} lines; more than ${MOST.sectionLines} belongs in docs/plans/<topic>.md.`,
      ),
  };
}

const SEAL = /^<!-- todo handoff ([0-9a-z]+) -->$/;
const sealOf = (lines: readonly string[]) => hashOf(lines.join('\n').trim()).toString(36);

/** The page carries its own fingerprint, so any clone can tell whether someone has edited it since it was written. */
export const sealed = (lines: readonly string[]): string[] => [...lines, `<!-- todo handoff ${sealOf(lines)} -->`];

export function isAsWritten(text: string): boolean {
  const lines = linesOf(text);
  const seal = lines.findLast((line) => SEAL.test(line));
  return seal !== undefined && SEAL.exec(seal)?.[1] === sealOf(lines.filter((line) => line !== seal));
}
