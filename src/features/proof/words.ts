import { join } from 'shlex';
import { formatDuration } from '../../base/dates/duration.ts';
import { isoInstant } from '../../base/dates/format.ts';
import { joined } from '../../base/text/text.ts';
import { formatTokens } from '../../base/text/tokens.ts';
import { itemIds, itemLine } from '../../format/task.ts';
import type { Item, ItemResult, Receipt } from '../../model/records/item.ts';
import type { Task } from '../../model/records/task.ts';
import type { State } from '../../model/state/state.ts';
import { repeatedFailures } from '../../model/tasks/runnable.ts';
import { type StopReason, stopReasonOf } from './model/allocation.ts';
import { missingProofOf } from './model/proof.ts';
import { scopeOf } from './model/scope.ts';

// Nothing here depends on the time or the zone: the same state gives the same text.

export const stamp = (at: number): string => `${isoInstant(at).slice(0, 16)}Z`;

export const STOP_REASONS: Record<StopReason, string> = {
  finished: 'nothing is left',
  blocked: 'all that is left is blocked',
  paused: 'the task is paused',
  spent: 'the allocation is spent',
  stalled: 'two turns brought no progress',
  unmetered: "the conversation's tokens cannot be read",
  restarted: 'the conversation ended or was restarted',
};

/** Such as "2 of 5 turns, 12m of 30m used; stopped: the task is paused". Empty with no allocation. */
export function allocationText(task: Task): string {
  if (!task.allocation) return '';
  const { turns, seconds, tokens, usedTurns, usedSeconds, usedTokens = 0 } = task.allocation;
  const halt = stopReasonOf(task);
  const used = joined(
    ', ',
    turns !== undefined && `${usedTurns} of ${turns} turns`,
    seconds !== undefined && `${formatDuration(usedSeconds)} of ${formatDuration(seconds)}`,
    tokens !== undefined && `${formatTokens(usedTokens)} of ${formatTokens(tokens)} tokens`,
  );
  return `${used} used${halt ? `; stopped: ${STOP_REASONS[halt]}` : ''}`;
}

const outcomeOf = ({ end, status, signal }: Receipt) =>
  end === undefined
    ? 'uncertain (never ended; inspect, do not replay)'
    : status === 0
      ? 'ok'
      : `failed (${signal ?? `status ${status}`})`;

/** Advice for an item whose runs keep failing. Empty for any other. */
export function failureAdvice(item: Item): string {
  const [count, id] = [repeatedFailures(item), itemIds([item.id])];
  return count
    ? `${count} runs of ${id} have failed. Change course, or block it: todo item block ${id} --reason TEXT`
    : '';
}

const findingText = ({ result, from }: ItemResult) =>
  joined(' ', result, from?.length ? `(from ${itemIds(from)})` : '');

/** An item's results, runs and quotes. `brief` leaves out when and where. */
export function proofLines(task: Task, item: Item, brief = false): string[] {
  const age = (scope: number) => (scope < scopeOf(task) ? `before revision ${scope + 1}: ` : '');
  // Show the last run of each scope, and every uncertain run.
  const receipts =
    item.receipts?.filter(
      (receipt, index, all) => receipt.end === undefined || all[index + 1]?.scope !== receipt.scope,
    ) ?? [];
  return [
    ...(item.earlier ?? []).map((finding) => `${age(finding.scope)}result: ${findingText(finding)}`),
    ...receipts.map(
      (each) =>
        `${age(each.scope)}run ${outcomeOf(each)}: ${join(each.command)}${brief ? '' : ` in ${each.directory} at ${stamp(each.start)}`}`,
    ),
    ...(item.citations ?? []).map(
      (each) =>
        `${age(each.scope)}quote "${each.quote}" in ${each.source}${each.url ? `, saved from ${each.url}` : ''}${brief ? '' : ` (sha256 ${each.sha256.slice(0, 12)})`}`,
    ),
    ...(findingText(item) ? [`${item.status === 'done' ? 'result' : 'partial result'}: ${findingText(item)}`] : []),
  ];
}

/** Like `itemLine`, but flags a done item whose proof no longer holds, for example because a source was reopened. */
export const checkedItemLine = (state: State, task: Task, item: Item): string =>
  item.status === 'done' && !item.overridden && missingProofOf(state, task, item)
    ? `${itemLine({ ...item, verify: undefined })} (${item.verify}, its proof has lapsed)`
    : itemLine(item);
