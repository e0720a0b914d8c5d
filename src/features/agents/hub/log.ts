import { isoDate } from '../../../base/dates/format.ts';
import { lineEndOf } from '../../../base/text/text.ts';
import type { Task } from '../../../model/records/task.ts';
import { plainMarkdown } from './compose.ts';

export const NEW_LOG = '# Log\n\n';

/** Identifies a task in the log. It includes the creation time, because ids repeat across stores. */
const markOf = (task: Task) => `<!-- task ${task.id}-${task.created.toString(36)} -->`;
const entryOf = (task: Task) =>
  `- ${isoDate(task.closedAt ?? 0)} ${plainMarkdown(task.title)}${task.forced ? ' (closed unproven)' : ''}`;

const linkedEntryOf = (task: Task) => (task.link ? `${entryOf(task)} ${plainMarkdown(task.link)}` : entryOf(task));

/** Adds a line at the top for each finished task that is not logged yet. Existing lines never change. */
export function withFinished(log: string, finished: readonly Task[]): { text: string; added: Task[] } {
  const lines = new Set(log.split(/\r?\n/).map((line) => line.trim()));
  const marks = new Set(log.match(/<!-- task \d+-[0-9a-z]+ -->/g));
  const added = finished
    .filter((task) => !marks.has(markOf(task)) && !lines.has(entryOf(task)) && !lines.has(linkedEntryOf(task)))
    .sort((a, b) => (b.closedAt ?? 0) - (a.closedAt ?? 0) || b.id - a.id);
  const end = lineEndOf(log);
  const entries = added.map((task) => `${linkedEntryOf(task)} ${markOf(task)}${end}`).join('');
  const first = /^([-*+] |\d{4}-\d\d-\d\d|##)/m.exec(log)?.index;
  if (first !== undefined) return { added, text: log.slice(0, first) + entries + log.slice(first) };
  return { added, text: log + (entries && /[^\n]$/.test(log) ? end + end : '') + entries };
}
