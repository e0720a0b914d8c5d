import { monthOf, weekOf } from '../../../base/dates/calendar.ts';
import { type CalendarDate, dateAfter, dateAt } from '../../../base/dates/calendar-date.ts';
import { readComingDate } from '../../../base/dates/coming-date.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { optionalText } from '../../../model/records/limits.ts';
import { PRIORITIES } from '../../../model/records/task.ts';
import { isFolder, lineage, pathOf, type TreeNode } from '../../../model/tasks/tree.ts';
import { priorityOf } from './plan.ts';

// The one filter language. A task must pass every term, and a - in front of a term negates it.

export type Filter = (node: TreeNode) => boolean;

export interface Today {
  readonly now: number;
  readonly weekStart: number;
}

const badTerm = (term: string, remedy: string) =>
  new BadInput('bad-filter', `The filter "${term}" is not understood.`, remedy);

/** A folder's tags hold for all that is in it. */
const hasTag = (node: TreeNode, tag: string) => lineage(node).some(({ task }) => task.tags?.includes(tag));

function lastDateOf(value: string, { now, weekStart }: Today): CalendarDate | undefined {
  if (value === 'overdue') return dateAfter(dateAt(now), -1);
  if (value === 'week') return dateAt(weekOf(now, weekStart).end - 1);
  return value === 'month' ? dateAt(monthOf(now).end - 1) : readComingDate(value, now, weekStart);
}

/** A date means "by then", so what is overdue is due this week too. */
function dateTerm(name: 'due' | 'planned', value: string, today: Today): Filter {
  if (value === 'none' || value === 'any') return ({ task }) => (task[name] === undefined) === (value === 'none');
  const last = lastDateOf(value, today);
  if (!last) throw badTerm(`${name}:${value}`, `After ${name}: put today, week, month, overdue, any, none or a date.`);
  return ({ task }) => task[name] !== undefined && task[name] <= last;
}

function termOf(term: string, today: Today): Filter {
  const [, key, value = ''] = /^(tag|type|priority|prio|due|plan|planned):(.*)$/s.exec(term) ?? [];
  if (key && !value)
    throw badTerm(term, 'Put a word after the colon, as in tag:auth, type:bug, priority:high or due:week.');
  if (key === 'tag') return (node) => value.split(',').some((tag) => hasTag(node, tag.replace(/^[+#]/, '')));
  if (key === 'type') return ({ task }) => task.type.startsWith(value);
  if (key === 'priority' || key === 'prio') {
    if (!PRIORITIES.some((each) => each === value)) throw badTerm(term, 'A priority is high, normal or low.');
    return ({ task }) => priorityOf(task) === value;
  }
  if (key) return dateTerm(key === 'due' ? key : 'planned', value, today);
  return (node) =>
    pathOf(node).join(' ').normalize().toLowerCase().includes(term) ||
    node.task.type === term ||
    hasTag(node, term.replace(/^[+#]/, ''));
}

/** Spaces separate the terms, except inside double quotes. */
export function parseFilter(text: string, today: Today): Filter {
  const words =
    optionalText('filter', text)
      ?.normalize()
      .toLowerCase()
      .match(/(?:"[^"]*"?|[^\s"])+/g) ?? [];
  const terms = words.map((word): Filter => {
    const isNegated = /^-./.test(word);
    const passes = termOf(word.slice(Number(isNegated)).replaceAll('"', ''), today);
    return isNegated ? (node) => !passes(node) : passes;
  });
  return (node) => terms.every((passes) => passes(node));
}

/**
 * Whether a node is listed even if none of its tasks match. A folder that passes only a negated term, such as
 * "-tag:x", is not.
 */
export function passesAlone(node: TreeNode, filter: Filter): boolean {
  const blank = {
    ...node.task,
    title: '',
    type: '',
    tags: undefined,
    due: undefined,
    planned: undefined,
    priority: undefined,
  };
  return filter(node) && !(isFolder(node) && filter({ ...node, task: blank }));
}
