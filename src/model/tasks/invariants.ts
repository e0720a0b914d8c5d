import type { ErrorCode } from '../../base/errors/codes.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import { isDisjoint } from '../../base/range.ts';
import { hasDisjointPeriods } from '../clock/periods.ts';
import { LIMITS } from '../records/limits.ts';
import type { Task } from '../records/task.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';
import { hasTime, nameOf } from './folder.ts';

// The rules that tasks must obey after every write, whether it is an operation, an undo or an import.

export interface Violation {
  readonly rule: keyof typeof RULES;
  readonly task: Task;
}

interface Rule {
  readonly code: ErrorCode;
  /** What is wrong. In the message it follows the task's name. */
  readonly fault: string;
  readonly remedy: string;
}

const RULES = {
  overlap: {
    code: 'not-storable',
    fault: 'would have time that overlaps, or ends before it starts',
    remedy: 'Check the times.',
  },
  folderTime: {
    code: 'folder',
    fault: 'would be a folder with time of its own',
    remedy: 'Give the time to one of its tasks.',
  },
  closedInUse: { code: 'closed', fault: 'would be closed while it is worked on', remedy: 'Reopen it first.' },
  openInClosed: { code: 'closed', fault: 'would be closed with open tasks in it', remedy: 'Reopen it first.' },
  noFolder: { code: 'not-found', fault: 'would be in a folder that is gone', remedy: 'Move it first.' },
  loop: { code: 'loop', fault: 'cannot go inside itself', remedy: 'Pick a folder outside it, or none.' },
  depth: {
    code: 'too-deep',
    fault: `would be more than ${LIMITS.depth} levels deep in the tree`,
    remedy: 'Pick a folder nearer the top.',
  },
} satisfies Record<string, Rule>;

export const describeViolation = ({ rule, task }: Violation): string => `${nameOf(task)} ${RULES[rule].fault}`;

/** How many levels there are below a task. It stops counting once that exceeds `most`. */
const heightOf = (state: State, task: Task, most: number): number =>
  most < 0
    ? 0
    : state.children(task).reduce((height, child) => Math.max(height, 1 + heightOf(state, child, most - 1)), 0);

function placeViolation(state: State, task: Task, hasMoved: boolean): Violation | undefined {
  if (task.parent === null) return undefined;
  const parent = state.find(task.parent);
  if (!parent) return { rule: 'noFolder', task };
  const ancestors = state.ancestors(task);
  if ((ancestors[0] ?? task).parent === task.id) return { rule: 'loop', task };
  const room = LIMITS.depth - 1 - ancestors.length;
  if (room < (hasMoved ? heightOf(state, task, room) : 0)) return { rule: 'depth', task };
  if (hasTime(parent) || state.sessions().some((session) => session.task === parent.id))
    return { rule: 'folderTime', task: parent };
  return parent.closedAt !== undefined && task.closedAt === undefined
    ? { rule: 'openInClosed', task: parent }
    : undefined;
}

/** Checks only what differs from `before`, so that a fault made by hand never blocks the write that fixes it. */
function violationIn(state: State, task: Task, before: Task | undefined): Violation | undefined {
  const isBound = state.sessions().some((session) => session.task === task.id);
  const hasClosed = task.closedAt !== undefined && before?.closedAt === undefined;
  const hasOpened = task.closedAt === undefined && before?.closedAt !== undefined;
  if (
    (task.periods !== before?.periods && !hasDisjointPeriods(task)) ||
    (task.gaps !== before?.gaps && !isDisjoint(task.gaps))
  )
    return { rule: 'overlap', task };
  if (hasClosed && (task.clock || isBound)) return { rule: 'closedInUse', task };
  if (before && hasTime(task) && !hasTime(before) && state.hasChildren(task.id)) return { rule: 'folderTime', task };
  const isChild = ({ parent }: Task) => parent === task.id;
  if (before && hasClosed && state.selectOpen(isChild, ({ parents }) => parents.includes(task.id)).length > 0)
    return { rule: 'openInClosed', task };
  const hasMoved = before !== undefined && task.parent !== before.parent;
  return !before || hasMoved || hasOpened ? placeViolation(state, task, hasMoved) : undefined;
}

/** The first rule that a change breaks, among the tasks that it has touched. */
export function findViolation(draft: Draft): Violation | undefined {
  for (const id of draft.changedTasks) {
    const [before, task] = [draft.base.find(id), draft.find(id)];
    const [orphan] = !task && before ? draft.children(before) : [];
    const violation = task ? violationIn(draft, task, before) : orphan && ({ rule: 'noFolder', task: orphan } as const);
    if (violation) return violation;
  }
  return undefined;
}

export function requireInvariants(draft: Draft): void {
  const violation = findViolation(draft);
  if (violation)
    throw new Refusal(RULES[violation.rule].code, `${describeViolation(violation)}.`, RULES[violation.rule].remedy);
}
