import { formatAmount } from '../../base/dates/duration.ts';
import { formatDay } from '../../base/dates/format.ts';
import { MINUTE } from '../../base/range.ts';
import { joined, safeText } from '../../base/text/text.ts';
import { formatPath } from '../../format/task.ts';
import type { Task } from '../../model/records/task.ts';
import type { State } from '../../model/state/state.ts';
import type { Standup, TaskWork } from './model/standup.ts';
import { planWords } from './words.ts';

/** Escapes text so that Markdown shows it literally, on one line. An _ inside a word needs no escape. */
const escaped = (text: string) =>
  safeText(text)
    .replace(/[\\`*[\]<~]|&(?=#?\w+;)|\b_|_\b|^[#>+-]/g, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');

/** The stand-up as lines of Markdown. With `asText`, titles are not escaped. */
export function standupLines(state: State, standup: Standup, now: number, asText = false): string[] {
  const text = asText ? safeText : escaped;
  // One client's stand-up names no folder above that client.
  const hidden = standup.within ? state.ancestors(standup.within).length : 0;
  const pathTo = (task: Task) =>
    formatPath(
      state
        .ancestors(task)
        .slice(hidden)
        .map(({ title }) => title),
    );
  const named = (task: Task) => joined(' ', text(task.title), pathTo(task) && `(${text(pathTo(task))})`);
  const withTime = ({ task, seconds }: TaskWork) =>
    joined(': ', named(task), seconds >= MINUTE && formatAmount(seconds));
  const sections = {
    Finished: [
      ...standup.finishedTasks.map(withTime),
      ...standup.finishedItems.map(({ task, item }) => `${text(item.text)}, in ${named(task)}`),
    ],
    'Worked on': standup.worked.map(withTime),
    Blocked: standup.blocked.map(
      ({ task, item }) => `${text(item.text)}, in ${named(task)}: ${text(item.reason ?? '')}`,
    ),
    Next: standup.next.map((task) => joined(': ', named(task), planWords(task, now).join(', '))),
  };
  const body = Object.entries(sections).flatMap(([heading, lines]) =>
    lines.length > 0 ? ['', `## ${heading}`, ...lines.map((line) => `- ${line}`)] : [],
  );
  return [
    `# Stand-up since ${formatDay(standup.range.start, now)}`,
    ...(body.length > 0 ? body : ['', 'Nothing to report.']),
  ];
}
