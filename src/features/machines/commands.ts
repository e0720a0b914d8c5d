import { formatMoment, isoInstant } from '../../base/dates/format.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import { fitText, joined as joinedText, plural } from '../../base/text/text.ts';
import type { Cli, Group, Reply } from '../../cli/command.ts';
import { hintOf } from '../../format/remedy.ts';
import { nameOf } from '../../model/tasks/folder.ts';
import type { Conflict } from './exchange/conflicts.ts';
import type { JoinResult } from './exchange/join.ts';
import { type ExchangeStatus, handOverHint, type Joined, joinedOf, statusOf } from './membership.ts';
import { shownPlace } from './transport/place.ts';

const members = () => import('./exchange/members.ts');

const warningsIn = ({ failure, waiting }: ExchangeStatus) => [
  ...waiting,
  ...(failure ? [failure.message, failure.hint] : []),
];

/** Exchanges now, if the store is shared. Returns the lines to print before those of the plugins. */
export async function exchangeNow({
  context,
  io,
}: Cli): Promise<{ lines: string[]; trouble: string[]; hasFailed: boolean } | undefined> {
  const joined = joinedOf(context);
  if (!joined) return undefined;
  const { exchange } = await import('./exchange/exchange.ts');
  try {
    const { sent, received, status } = await exchange(context, joined, {
      isAsked: true,
      mayPrompt: io.isInteractive(),
    });
    const line = `Exchanged through ${shownPlace(joined.place, context.userHome)}: ${plural(sent, 'task')} sent, ${received} received.`;
    return { lines: [line], trouble: warningsIn(status), hasFailed: status.failure !== undefined };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { lines: [], trouble: [error.message, hintOf(error)], hasFailed: true };
  }
}

function machinesReply({ context }: Cli, joined: Joined): Reply {
  const status = statusOf(joined);
  const handing = status.machines.some(({ isNext }) => isNext) && status.machines.find(({ isLead }) => isLead);
  const when = (at: number) => formatMoment(at, context.now());
  return {
    json: () =>
      status.machines.map(({ id, name, isLead, heardAt }) => ({
        name,
        id,
        self: id === joined.id,
        lead: isLead,
        lastHeard: heardAt === undefined ? null : isoInstant(heardAt),
      })),
    lines: () => [
      ...status.machines.map(({ id, name, isLead, isNext, heardAt }) => {
        const heard = heardAt === undefined ? 'not heard from yet' : `last heard from ${when(heardAt)}`;
        return `${name}: ${joinedText(', ', id === joined.id ? 'this machine' : heard, isLead && 'leads', isNext && 'will lead')}`;
      }),
      joinedText(
        '; ',
        `Shared through ${shownPlace(joined.place, context.userHome)}`,
        status.exchangedAt !== undefined && `last exchanged ${when(status.exchangedAt)}`,
      ),
    ],
    warnings: [...warningsIn(status), ...(handing ? [handOverHint(handing.name)] : [])],
  };
}

function joinReply(
  { name, place, machines, sent, received, setAside, namesakes, warnings }: JoinResult,
  isDryRun: boolean,
  asked = name,
): Reply {
  const lead = machines.find(({ isLead }) => isLead)?.name;
  return {
    json: () => ({
      dryRun: isDryRun,
      name,
      place,
      lead,
      sent,
      received,
      setAside,
      sameTitles: namesakes.map(({ own, theirs }) => ({ title: own.title, own: own.id, theirs: theirs.id })),
    }),
    lines: () => [
      isDryRun
        ? `Would join ${place} as ${name}: ${plural(sent, 'task')} to send, ${received} to receive. Nothing was changed.`
        : `Joined ${place} as ${name}: ${plural(sent, 'task')} sent, ${received} received.`,
      ...(asked.trim() === name
        ? []
        : [`It is not called ${asked}: that name is taken, or this machine already had one.`]),
      ...(setAside > 0
        ? [
            `In ${plural(setAside, 'place')} the two differ, and only one can stay. Once joined, see: todo-sync conflicts`,
          ]
        : []),
      ...namesakes.map(
        ({ own, theirs }) =>
          `${nameOf(own)} and ${nameOf(theirs)} are two folders. To merge them, move the tasks of one: todo task mv ID --parent ${theirs.id}`,
      ),
      machines.length > 1
        ? `Invoices and plugins are for ${lead}. To change that: todo-sync lead NAME`
        : 'It will hold your titles and rates unencrypted. Join the same place on your other machines.',
    ],
    warnings,
  };
}

function valueText(value: unknown): string {
  if (value === null) return 'nothing';
  const parts = typeof value === 'object' ? Object.values(value).filter((each) => each !== undefined) : [value];
  return fitText(parts.map((each) => JSON.stringify(each)).join(' '), 200);
}

function conflictsReply(conflicts: readonly Conflict[]): Reply {
  const line = ({ task, field, kept, other, machine }: Conflict) => {
    const what =
      field === 'removed'
        ? `removed on ${machine}, and back for what was added to it`
        : `${field}: kept ${valueText(kept)}, not ${valueText(other)}${machine ? ` from ${machine}` : ''}`;
    return joinedText(', ', task && nameOf(task), what);
  };
  return {
    json: () =>
      conflicts.map(({ task, machine, ...rest }) => ({
        task: task?.id ?? null,
        uid: task?.uid ?? null,
        ...rest,
        machine: machine ?? null,
      })),
    lines: () =>
      conflicts.length > 0
        ? [...conflicts.map(line), 'To take the other, edit that field. That ends the conflict.']
        : ['No conflicts.'],
  };
}

export const machinesGroup: Group = (program, cli) => {
  program
    .command('join <place>')
    .description('share this store with your other machines, through a folder or a git repository')
    .option('--name <name>', "what to call this machine; its host's name by default")
    .option('--dry-run', 'say what would come and go, and change nothing')
    .examples('todo-sync join ~/Dropbox/todo --name laptop', 'todo-sync join git@example.com:me/todo.git')
    .action(async (place: string, { name, dryRun }: { name?: string; dryRun?: true }) => {
      const { join } = await import('./exchange/join.ts');
      const isDryRun = dryRun ?? false;
      cli.reply(
        joinReply(
          await join(cli.context, place, { name, isDryRun, mayPrompt: cli.io.isInteractive() }),
          isDryRun,
          name,
        ),
      );
    });
  program
    .command('machines')
    .description('the machines that share this store, and when each was last heard from')
    .action(() => {
      const joined = joinedOf(cli.context);
      cli.reply(
        joined
          ? machinesReply(cli, joined)
          : { json: () => [], lines: () => ['This store is not shared. Share it with: todo-sync join PLACE'] },
      );
    });
  program
    .command('conflicts')
    .description('edits that gave way to a later one')
    .action(async () => {
      const [{ conflictsOf }, { requireJoined }] = await Promise.all([import('./exchange/conflicts.ts'), members()]);
      cli.reply(conflictsReply(await conflictsOf(cli.context, requireJoined(cli.context))));
    });
  program
    .command('lead <name>')
    .description('name the machine that issues invoices and runs the plugins')
    .action(async (name: string) =>
      cli.reply(
        machinesReply(cli, (await (await members()).nameLead(cli.context, name, cli.io.isInteractive())).joined),
      ),
    );
  program
    .command('leave [name]')
    .description('stop sharing, and keep all that this store has; or give up another machine that is lost')
    .action(async (name: string | undefined) => {
      const { leave, requireJoined, retire } = await members();
      const own = requireJoined(cli.context);
      if (name !== undefined && name !== own.id && name.toLowerCase() !== own.name.toLowerCase())
        return cli.reply(machinesReply(cli, (await retire(cli.context, name, cli.io.isInteractive())).joined));
      const failure = await leave(cli.context, cli.io.isInteractive());
      cli.reply({
        json: () => ({ name: own.name }),
        lines: () => ['Left. This store keeps all that it has, and so do the others.'],
        warnings: failure && [
          failure.message,
          `So the others lack your latest changes, and still count on this machine. There: todo-sync leave ${own.name}`,
        ],
      });
    });
  program.command('exchange', { hidden: true }).action(async () => {
    const joined = joinedOf(cli.context);
    if (joined) await (await import('./exchange/exchange.ts')).exchange(cli.context, joined);
  });
};
