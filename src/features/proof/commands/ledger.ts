import { isoInstant } from '../../../base/dates/format.ts';
import { joined } from '../../../base/text/text.ts';
import type { Cli, Reply } from '../../../cli/command.ts';
import type { Declaration } from '../../../cli/declare.ts';
import { HELP_HEADINGS } from '../../../cli/declare.ts';
import { allocationJson, itemJson, taskJson } from '../../../cli/json.ts';
import { taskNamed } from '../../../cli/view.ts';
import { runLineOf } from '../../../format/command.ts';
import { formatId } from '../../../format/id.ts';
import { itemIds, itemLine } from '../../../format/task.ts';
import type { Task } from '../../../model/records/task.ts';
import type { State } from '../../../model/state/state.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { openItems } from '../../../model/tasks/item.ts';
import { runnableItems } from '../../../model/tasks/runnable.ts';
import { allowTask, parseLimits, stopReasonOf, type TypedLimits } from '../model/allocation.ts';
import { approvedActions } from '../model/approval.ts';
import { missingProofOf, unprovenItems } from '../model/proof.ts';
import { reviseTask } from '../model/scope.ts';
import { allocationText, failureAdvice, proofLines, stamp } from '../words.ts';

const idsOf = (items: Task['items']) => items.map(({ id }) => id);

function ledger(state: State, task: Task): Reply {
  const runnable = task.closedAt === undefined ? idsOf(runnableItems(task)) : [];
  const unproven = idsOf(unprovenItems(state, task));
  const scopes = task.scopes ?? [];
  const itemLines = (item: Task['items'][number]) => {
    const lost =
      item.status === 'done' && unproven.includes(item.id)
        ? [`no longer proven: ${missingProofOf(state, task, item)?.cause}`]
        : [];
    return [
      itemLine(lost.length > 0 ? { ...item, verify: undefined } : item),
      ...[...proofLines(task, item), ...lost, failureAdvice(item)].filter(Boolean).map((each) => `  ${each}`),
    ];
  };
  return {
    json: () => ({
      id: task.id,
      title: task.title,
      closed: task.closedAt !== undefined,
      forced: task.forced ?? false,
      scope: scopes.at(-1)?.text ?? null,
      revisions: scopes.map(({ text, at }) => ({ text, at: isoInstant(at) })),
      items: task.items.map(itemJson),
      runnable: runnable.map((id) => formatId('item', id)),
      unproven: unproven.map((id) => formatId('item', id)),
      allocation: task.allocation ? { ...allocationJson(task.allocation), stopped: stopReasonOf(task) ?? null } : null,
    }),
    lines: () => [
      joined(
        ': ',
        nameOf(task),
        task.closedAt !== undefined &&
          (task.forced ? `closed by --force, with ${itemIds(unproven) || 'items'} unproven` : 'closed'),
      ),
      ...(scopes.length === 0 ? [`Scope: ${task.note ?? task.title}`] : []),
      ...scopes.map(
        ({ text, at }, index) =>
          `${index === scopes.length - 1 ? 'Scope' : 'Earlier scope'} (revision ${index + 1}, ${stamp(at)}): ${text}`,
      ),
      ...task.items.flatMap(itemLines),
      `Runnable: ${itemIds(runnable) || 'none'}`,
      `Allocation: ${allocationText(task) || 'none'}`,
    ],
  };
}

export function addTaskLedger(task: Declaration, cli: Cli): void {
  task
    .command('ledger [id]')
    .forAgents('allow')
    .helpGroup(HELP_HEADINGS.proof)
    .description('the scope, each item with its proof or blocker, what is runnable, and the allocation')
    .action((id?: string) => cli.read((view) => ledger(view.state, taskNamed(view, id))));
  task
    .command('revise [id]')
    .helpGroup(HELP_HEADINGS.proof)
    .description("record a changed scope, on the person's word; proven items go back to pending")
    .requiredOption('--scope <text>', 'what the task is now')
    .action((id: string | undefined, { scope }: { scope: string }) =>
      cli.write((view) => {
        const before = taskNamed(view, id);
        const revised = reviseTask(view.state, before.id, scope);
        const wereOpen = new Set(idsOf(openItems(before)));
        const reopened = idsOf(openItems(revised)).filter((each) => !wereOpen.has(each));
        return {
          json: () => taskJson(view, revised.id),
          lines: () => [
            joined(
              ' ',
              `Revised ${nameOf(revised)}.`,
              reopened.length > 0 &&
                `Pending again: ${itemIds(reopened)}. Inspect their earlier proof before repeating a write: todo task ledger`,
            ),
          ],
        };
      }),
    );
  task
    .command('allow [id]')
    .helpGroup(HELP_HEADINGS.proof)
    .description("let the agent go on through the items by itself, on the person's word")
    .option('--turns <count>', 'add this many turns')
    .option('--for <duration>', "add this much of the agent's working time")
    .option('--tokens <count>', 'add this many tokens, cached ones included, such as 500k or 2M')
    .examples('todo task allow --turns 5 --for 30m', 'todo task allow --tokens 2M')
    .action((id: string | undefined, options: TypedLimits) =>
      cli.write((view) => {
        const allowed = allowTask(view.state, taskNamed(view, id).id, parseLimits(options));
        return {
          json: () => taskJson(view, allowed.id),
          lines: () => [
            `Allocation of ${nameOf(allowed)}: ${allocationText(allowed)}.`,
            ...approvedActions(allowed).map((item) => `May run unasked: ${runLineOf(item)}`),
          ],
        };
      }),
    );
}
