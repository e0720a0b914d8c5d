import { clipBytes, joined, plural, safeText } from '../../../base/text/text.ts';
import { formatPath } from '../../../format/task.ts';
import type { Task } from '../../../model/records/task.ts';
import { progressOf } from '../../../model/tasks/item.ts';
import { runnableItems } from '../../../model/tasks/runnable.ts';
import { HUB_LIMITS, sizeOf, withFingerprint } from './page.ts';

/** Escapes text for a list item, so that it cannot start a heading, strike-through, fence or comment. */
export const plainMarkdown = (text: string): string =>
  safeText(text)
    .trim()
    .replace(/~(?=~)/g, '~ ')
    .replaceAll('<!--', '<! --')
    .replace(/^(#|```|[-=]{2})/, '\\$1');

const SECTION_LINES = 6;

/** A line kept from the previous page. `text` is already Markdown, and `mark` identifies who wrote it. */
export interface KeptLine {
  readonly text: string;
  readonly mark: string;
}

function lineText(line: string | KeptLine, bytes: number): string {
  if (typeof line === 'string') return clipBytes(plainMarkdown(line), bytes);
  return `${clipBytes(line.text, bytes)} <!-- ${line.mark} -->`;
}

/** Builds the page, clipping all lines to a shorter and shorter length until it fits the size limit. */
export function pageOf(
  headings: readonly string[],
  sections: readonly (readonly (string | KeptLine)[])[],
  mark?: string,
): string[] {
  for (let bytes = 400; ; bytes -= 20) {
    const body = headings.flatMap((heading, index) => {
      const all = sections[index] ?? [];
      const shown =
        all.length > SECTION_LINES
          ? [...all.slice(0, SECTION_LINES - 1), `(+${all.length - SECTION_LINES + 1} more)`]
          : all;
      const lines = shown.map((line, place) => `${index === 1 ? `${place + 1}.` : '-'} ${lineText(line, bytes)}`);
      return [`## ${heading}`, '', ...(lines.length > 0 ? [...lines, ''] : [])];
    });
    const page = withFingerprint(['# Status', '', ...body, ...(mark ? [`<!-- todo store ${mark} -->`] : [])]);
    if (sizeOf(page) <= HUB_LIMITS.bytes) return page;
  }
}

export interface HandoffTasks {
  readonly task: Task;
  readonly folders: readonly Task[];
  /** The open tasks in the task's folder that were worked on here, with the task itself first. */
  readonly open: readonly Task[];
}

/** The next three runnable items, the task's own first. A task with no items is listed by its title. */
export function nextMoves({ task, open }: HandoffTasks): string[] {
  const movesOf = (each: Task) =>
    each.items.length === 0
      ? [each.title]
      : runnableItems(each).map(({ text }) => (each.id === task.id ? text : `${text} (${each.title})`));
  return open.flatMap(movesOf).slice(0, 3);
}

export function sectionsFor(tasks: HandoffTasks): string[][] {
  const { task, folders, open } = tasks;
  const isOpen = task.closedAt === undefined;
  // Finished work belongs in the log, so a closed task leaves only its folder.
  const title = formatPath([...folders, ...(isOpen ? [task] : [])].map((each) => each.title));
  const progress = isOpen ? progressOf(task) && `${progressOf(task)} done` : plural(open.length, 'open task');
  const isLeaf = open[0]?.id === task.id;
  const notes = (isLeaf ? [task.scopes?.at(-1)?.text, task.note] : []).flatMap((note) => note?.split(/\r?\n/) ?? []);
  return [
    [title && joined(': ', title, progress), ...notes.map((line) => line.replace(/^\s*[-*+] /, ''))].filter((line) =>
      line.trim(),
    ),
    nextMoves(tasks),
    open.flatMap(({ items }) =>
      items.flatMap(({ text, reason }) => (reason ? `${clipBytes(text, 80)}: ${reason}` : [])),
    ),
    open.flatMap(({ link, title }) => (link ? `${link} (${title})` : [])),
  ];
}
