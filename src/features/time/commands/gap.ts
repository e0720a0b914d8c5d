import { formatDuration } from '../../../base/dates/duration.ts';
import { formatTimes } from '../../../base/dates/format.ts';
import { BadInput, Refusal } from '../../../base/errors/refusal.ts';
import { byStart, lengthOf, MINUTE, sumOf } from '../../../base/range.ts';
import { joined } from '../../../base/text/text.ts';
import type { Group, Reply } from '../../../cli/command.ts';
import type { Completer } from '../../../cli/declare.ts';
import { gapJson, taskJson } from '../../../cli/json.ts';
import { type StoreView, workableTaskIds } from '../../../cli/view.ts';
import { parseCredit } from '../../../format/answer.ts';
import { formatId, parseId, parseTaskId } from '../../../format/id.ts';
import { senderName } from '../../../format/session.ts';
import { timeOn } from '../../../format/task.ts';
import type { OpenGap } from '../../../model/records/sums.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { requirePerson } from '../../../model/state/person.ts';
import { nameOf } from '../../../model/tasks/folder.ts';
import { mainProjectOf, markNotWork } from '../../../model/time/unassigned.ts';
import { answerGap } from '../../../model/timeline/answer.ts';
import { findGap, messagesOf, nightsIn } from '../../../model/timeline/gaps.ts';
import { timelineOf } from '../../../model/timeline/timeline.ts';

function listedJson({ state }: StoreView, gap: OpenGap) {
  const messages = messagesOf(state, gap);
  const stored = state.find(gap.task ?? 0)?.gaps.find(({ id }) => id === gap.id);
  return {
    ...gapJson({ ...gap, machine: (messages ?? stored)?.machine }),
    task: gap.task ?? null,
    seconds: gap.seconds,
    coveredSeconds: lengthOf(gap) - gap.seconds,
    ongoing: gap.isOngoing,
    night: gap.isNight,
    session: messages?.session,
    project: messages && mainProjectOf(messages),
  };
}

function listedLine({ state, now }: StoreView, gap: OpenGap): string {
  const messages = messagesOf(state, gap);
  const where = messages
    ? `with no task, from ${senderName(state, messages, now)}`
    : `on ${nameOf(state.task(gap.task ?? 0))}`;
  return joined(
    ', ',
    `${formatId('gap', gap.id)} ${formatTimes(gap, now)} (${formatDuration(gap.seconds)}) ${where}`,
    gap.isNight && 'a night',
    gap.isOngoing && 'still silent',
  );
}

function list(view: StoreView, { all, unassigned }: { all?: true; unassigned?: true }): Reply {
  const { state, now } = view;
  const open = [...timelineOf(state, now).gaps(), ...(all ? nightsIn(state, now) : [])].sort(byStart);
  const gaps = unassigned ? open.filter(({ task }) => task === undefined) : open;
  const none = unassigned ? 'No open gaps with no task.' : 'No open gaps.';
  return {
    json: () => gaps.map((gap) => listedJson(view, gap)),
    lines: () => (gaps.length > 0 ? gaps.map((gap) => listedLine(view, gap)) : [none]),
  };
}

function credit(view: StoreView<Draft>, id: string, amount: string, options: { to?: string; keep?: true }): Reply {
  const { state, now } = view;
  const gap = findGap(state, parseId('gap', id), now);
  const to = options.to === undefined ? gap.task : parseTaskId(state, options.to);
  if (to === undefined) throw new Refusal('no-task', `g${gap.id} has no task of its own.`, { step: 'name-receiver' });
  const answer = parseCredit(amount, now);
  // Giving one part to another task says nothing about the rest.
  const keepsRest = options.keep ?? (options.to !== undefined && !['none', 'left'].includes(answer.kind));
  const before = timelineOf(state.base, now).secondsOn(to);
  const rest = sumOf(gap.parts) - sumOf(answerGap(state, gap, { ...answer, keepsRest }, to));
  const task = state.task(to);
  return {
    json: () => taskJson(view, to),
    lines: () => [
      `Credited ${formatDuration(Math.max(0, timelineOf(state, now).secondsOn(to) - before))} to ${nameOf(task)}, now at ${timeOn(state, task, now)}.`,
      ...(rest >= MINUTE
        ? [
            `The other ${formatDuration(rest)} ${keepsRest ? `stays open as ${formatId('gap', gap.id)}` : 'is discarded'}.`,
          ]
        : []),
    ],
  };
}

function discard(view: StoreView<Draft>, id: string, { left, notWork }: { left?: true; notWork?: true }): Reply {
  const { state, now } = view;
  const gap = findGap(state, parseId('gap', id), now);
  const messages = messagesOf(state, gap);
  const project = messages && mainProjectOf(messages);
  const json = () => (gap.task === undefined ? null : taskJson(view, gap.task));
  if (notWork) {
    if (project === undefined)
      throw new BadInput('usage', `g${gap.id} is not from messages in a project.`, 'Leave out --not-work.');
    requirePerson(state, 'mark a project as not work');
    markNotWork(state, project);
    return {
      json,
      lines: () => [`Messages in ${project} are not work from now on. Binding a task there changes that.`],
    };
  }
  answerGap(state, gap, { kind: left ? 'left' : 'none' });
  const task = left && state.find(gap.task ?? 0);
  return {
    json,
    lines: () => [
      joined(
        ' ',
        `Discarded ${formatId('gap', gap.id)}, ${formatDuration(gap.seconds)}.`,
        task && `${nameOf(task)} is at ${timeOn(state, task, now)}.`,
      ),
    ],
  };
}

const gapIds: Completer = ({ state, now }) =>
  timelineOf(state, now)
    .gaps()
    .map(({ id, task }) => [formatId('gap', id), state.find(task ?? 0)?.title ?? 'no task']);

export const gapGroup: Group = (program, cli) => {
  const gap = program
    .command('gap')
    .completes({ id: gapIds, to: workableTaskIds })
    .description('answer for time away, or with no task')
    .examples('todo gap ls', 'todo gap credit g3 45m', 'todo gap credit g3 until:17:30 --to 7', 'todo gap discard g4');
  gap
    .command('ls')
    .forAgents('allow')
    .alias('list')
    .description('the open gaps, oldest first')
    .option('--all', 'nights too')
    .option('--unassigned', 'only those with no task')
    .action((options: { all?: true; unassigned?: true }) => cli.read((view) => list(view, options)));
  gap
    .command('credit <id> [amount]')
    .canBeForced()
    .description('count a gap as work: all (the default), 45m, last:45m or until:17:30; the rest is discarded')
    .option('--to <task>', 'give the time to this task, and keep the rest as a gap')
    .option('--keep', 'keep the rest as a gap, to be answered apart')
    .action((id: string, amount: string | undefined, options: { to?: string; keep?: true }) =>
      cli.write((view) => credit(view, id, amount ?? 'all', options)),
    );
  gap
    .command('discard <id>')
    .canBeForced()
    .description('say that a gap was not work')
    .option('--left', 'you left at the last message: take off the minutes after it too')
    .option('--not-work', 'for a gap with no task: never ask about its project again')
    .action((id: string, options: { left?: true; notWork?: true }) => cli.write((view) => discard(view, id, options)));
};
