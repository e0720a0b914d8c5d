import { hashOf } from '../../../base/hash.ts';
import { byteLength } from '../../../base/text/text.ts';

// The rules of the status page. They need no store, so that they can run in CI.

export const HEADINGS = ['Phase', 'Next 3 moves', 'Blockers', 'Open PRs'];
export const HUB_LIMITS = { lines: 40, bytes: 3000, sectionLines: 8 };

/** Splits at any kind of line ending, and ignores a final newline. */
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

/** Splits the page at second-level headings ("## A", or underlined with dashes) outside code fences. */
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

export interface PageCheck {
  readonly faults: readonly string[];
  readonly warnings: readonly string[];
}

export function checkPage(text: string, headings: readonly string[]): PageCheck {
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
      lines.length > HUB_LIMITS.lines && `It has ${lines.length} lines; the most is ${HUB_LIMITS.lines}.`,
      bytes > HUB_LIMITS.bytes && `It has ${bytes} bytes; the most is ${HUB_LIMITS.bytes}.`,
      struck.length > 0 && `"~~" on line ${struck.slice(0, 40).join(', ')}: delete what is done, do not strike it out.`,
      found.join('\n') !== headings.join('\n') &&
        `Its second-level headings must be ${quoted(headings)}, in that order; they are ${quoted(found)}.`,
    ].filter((fault) => fault !== false),
    warnings: sections
      .filter((section) => section.lines > HUB_LIMITS.sectionLines)
      .map(
        ({ heading, lines: count }) =>
          `"${heading}" has ${count} lines; more than ${HUB_LIMITS.sectionLines} belongs in docs/plans/<topic>.md.`,
      ),
  };
}

const FINGERPRINT_LINE = /^<!-- todo handoff ([0-9a-z]+) -->$/;
const fingerprintOf = (lines: readonly string[]) => hashOf(lines.join('\n').trim()).toString(36);

/** The page carries its own fingerprint, so any clone can tell whether someone has edited it since it was written. */
export const withFingerprint = (lines: readonly string[]): string[] => [
  ...lines,
  `<!-- todo handoff ${fingerprintOf(lines)} -->`,
];

export function isUnedited(text: string): boolean {
  const lines = linesOf(text);
  const fingerprint = lines.findLast((line) => FINGERPRINT_LINE.test(line));
  return (
    fingerprint !== undefined &&
    FINGERPRINT_LINE.exec(fingerprint)?.[1] === fingerprintOf(lines.filter((line) => line !== fingerprint))
  );
}
