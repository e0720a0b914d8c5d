import type { Host } from '../../../app/context.ts';
import { projectOutside } from '../../../app/repository.ts';
import { RECORD_WRITE, transact } from '../../../app/transact.ts';
import { BadInput } from '../../../base/errors/refusal.ts';
import { FLAG, readOptions } from '../../../base/options.ts';
import { randomName } from '../../../base/system/files.ts';
import { safeText } from '../../../base/text/text.ts';
import { VERSION } from '../../../base/version.ts';
import { answer } from '../../../cli/answer.ts';
import type { Io } from '../../../cli/command.ts';
import { type Ending, execute, type Forward } from '../../../cli/execute.ts';
import { formatId, parseId } from '../../../format/id.ts';
import { findItem } from '../../../model/tasks/item.ts';
import { repeatedFailures } from '../../../model/tasks/runnable.ts';
import { beginRun, endRun } from '../model/receipt.ts';
import { failureAdvice } from '../words.ts';

const USAGE = `Usage: todo-run --item <id> [--session <id>] -- <command>...
       todo-run --agent <client> --task <id> [--worktree]
       todo-run --resume <session>

Runs a command, with no shell, and records on the item how it ended. The output is not recorded.
Output, signals and the exit status are the command's own.

--agent starts a coding agent on a task, in the project that it was last worked on in.
--worktree has the client make a git work tree for it. --resume opens an earlier conversation.

Example:
  todo-run --item i12 -- npm test
`;

const OPTIONS = { item: { type: 'string' }, json: FLAG } as const;
const REMEDY = 'Write it like: todo-run --item i12 -- npm test';

const usage = (cause: string) => new BadInput('usage', cause, REMEDY);

/** Returns how this process should end. */
export async function runWithReceipt(args: readonly string[], host: Host, io: Io, forward: Forward): Promise<Ending> {
  const split = args.includes('--') ? args.indexOf('--') : args.length;
  const [ownArgs, command] = [args.slice(0, split), args.slice(split + 1)];
  let ending: Ending = { status: 0 };
  const failure = await answer(
    { json: ownArgs.includes('--json'), session: () => readOptions(ownArgs, OPTIONS, REMEDY).session },
    host,
    io,
    async (cli) => {
      const options = readOptions(ownArgs, OPTIONS, REMEDY);
      if (options.help || options.version) return io.out(options.help ? USAGE : `${VERSION}\n`);
      if (options.item === undefined) throw usage('The item is missing.');
      if (!command[0]) throw usage('The command is missing; it goes after --.');
      const { context } = cli;
      const [item, id] = [parseId('item', options.item), randomName()];
      const { receipts = [], status } = transact(
        context,
        (draft) => {
          const outside = projectOutside(draft, findItem(draft, item), context.cwd);
          return beginRun(draft, item, { id, command, directory: context.cwd, outside });
        },
        RECORD_WRITE,
      ).item;
      if (receipts.length > 1 && receipts.at(-2)?.end === undefined)
        io.err(`todo-run: the last run for ${formatId('item', item)} never ended, so its work may be done twice.\n`);
      ending = await execute(context, command, io, forward);
      const after = transact(context, (draft) => endRun(draft, item, id, ending), RECORD_WRITE).item;
      const outside = receipts.at(-1)?.outside;
      if (outside) io.err(`todo-run: a run outside ${safeText(outside)} does not prove ${formatId('item', item)}.\n`);
      if (repeatedFailures(after)) io.err(`todo-run: ${failureAdvice(after)}\n`);
      if (status === 'done' && after.status !== 'done')
        io.err(`todo-run: this run does not prove ${formatId('item', item)}, which is pending again.\n`);
    },
  );
  // Exit with the command's own failure if it had one. If it succeeded but that could not be recorded, fail too.
  return ending.status === 0 ? { status: failure } : ending;
}
