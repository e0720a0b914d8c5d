import { createHash } from 'node:crypto';
import path from 'node:path';
import { type Context, readStore, sessionOf, shellAgentOf } from '../../app/context.ts';
import { readBytes, tooLarge } from '../../app/project.ts';
import { transact } from '../../app/transact.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import { INPUT_LIMITS } from '../../base/input-limits.ts';
import { parseTaskId } from '../../format/id.ts';
import type { Taken } from '../../model/reports/taken.ts';
import { takenBy } from '../../model/reports/taken.ts';
import { Draft } from '../../model/state/draft.ts';
import { requirePerson } from '../../model/state/person.ts';
import { describeViolation, findViolation } from '../../model/tasks/invariants.ts';
import { guardBilled } from '../billing/model/guard.ts';
import { applyIncoming } from './apply/apply.ts';
import { applyMessages, withProjects } from './apply/messages.ts';
import { badFile, LeftOut, type Reading } from './batch.ts';
import { type ClientDirectory, historyFiles, readMessages } from './history.ts';
import type { IncomingTask } from './incoming.ts';
import { decode } from './open.ts';
import { readTaskwarrior } from './readers/taskwarrior.ts';
import { readTimewarrior } from './readers/timewarrior.ts';
import { parseColumnMap } from './sheet/columns.ts';
import type { DateOrder } from './sheet/dates.ts';
import { readCsv } from './sheet/read.ts';
import { readExport } from './stores/export-file.ts';
import { applyExport } from './stores/merge.ts';
import type { Tally } from './tally.ts';

const PROGRESS_EVERY = 20_000;

export interface Request {
  readonly source: 'timewarrior' | 'taskwarrior' | 'csv' | 'todo' | 'history';
  /** "-" is stdin. Only the history can do without one. */
  readonly file?: string;
  readonly dateOrder?: DateOrder;
  /** These are as they were typed. */
  readonly person?: string;
  readonly map?: string;
  readonly task?: string;
  readonly encoding?: string;
  readonly skipsBad: boolean;
  readonly isDryRun: boolean;
  readonly clientDirectory: ClientDirectory;
  stdin(): Buffer;
  progress(text: string): void;
}

export interface Imported {
  readonly tally: Tally;
  /** How many tasks are new, including folders. */
  readonly tasks: number;
  readonly isChange: boolean;
  readonly taken: readonly Taken[];
  readonly leftOut: ReadonlyMap<string, number>;
  readonly remarks: readonly string[];
}

function readIncoming(
  { store }: Context,
  { source, map, task, person, dateOrder }: Request,
  reading: Reading,
): IncomingTask[] {
  if (source !== 'csv') return (source === 'timewarrior' ? readTimewarrior : readTaskwarrior)(reading);
  return readCsv(reading, {
    map: map === undefined ? new Map() : parseColumnMap(map),
    order: dateOrder,
    person,
    task: task === undefined ? undefined : store.read((state) => state.task(parseTaskId(state, task))),
  });
}

/** Everything is read and checked before the lock is taken. */
function prepare(context: Context, request: Request, leftOut: LeftOut): (draft: Draft, dropped: LeftOut) => Tally {
  let records = 0;
  const step = () => ++records % PROGRESS_EVERY === 0 && request.progress(`Read ${records} records...`);
  const open = (file: string): Reading => {
    const name = file === '-' ? 'stdin' : file;
    const full = file === '-' ? undefined : path.resolve(context.cwd, file);
    const bytes = full ? readBytes(full, INPUT_LIMITS.importBytes) : request.stdin();
    if (!bytes) throw new Refusal('no-file', `There is no file ${file}.`, 'Check its path, or give - to read stdin.');
    if (bytes.length > INPUT_LIMITS.importBytes) throw tooLarge(name, INPUT_LIMITS.importBytes);
    const { text, undecoded } = decode(name, bytes, request.encoding, request.source.endsWith('warrior'));
    if (!text.trim() && request.file !== undefined)
      throw badFile({ name }, 'it is empty.', 'Check the command that made it.');
    const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
    return { name, file: full, hash, text, undecoded, skipsBad: request.skipsBad, now: context.now(), leftOut, step };
  };

  if (request.source === 'history') {
    const files = request.file === undefined ? historyFiles(request.clientDirectory) : [request.file];
    if (files.length === 0)
      throw new Refusal('no-file', "No client's log of messages was found.", 'Name one: todo import history FILE');
    const messages = files.flatMap((file) => {
      try {
        return readMessages(open(file), path.resolve(context.cwd, file));
      } catch (error) {
        // One client's damaged log is no reason to go without the others.
        if (files.length === 1 || !(error instanceof Refusal)) throw error;
        leftOut.add(error.message.replace(/\.$/, ''));
        return [];
      }
    });
    const placed = withProjects(messages);
    return (draft, dropped) => applyMessages(draft, placed, dropped);
  }
  const reading = open(request.file ?? '-');
  if (request.source === 'todo') {
    const exported = readExport(reading);
    return (draft, dropped) => applyExport(draft, exported, dropped);
  }
  const incoming = readIncoming(context, request, reading);
  return (draft, dropped) => applyIncoming(draft, incoming, { ...reading, leftOut: dropped });
}

/** One transaction, which one undo takes back. */
export function runImport(context: Context, request: Request): Imported {
  const unread = new LeftOut();
  const apply = prepare(context, request, unread);
  const change = (draft: Draft): Imported => {
    requirePerson(draft, 'import time');
    const dropped = new LeftOut();
    const tally = apply(draft, dropped);
    draft.label = `the import from ${request.source}`;
    const violation = findViolation(draft);
    if (violation)
      throw badFile({ name: request.file ?? request.source }, `${describeViolation(violation)}.`, 'Mend the file.');
    draft.isForced = context.isForced ?? false;
    if (request.isDryRun) guardBilled(draft);
    if (tally.periods >= PROGRESS_EVERY && !request.isDryRun) request.progress(`Writing ${tally.periods} periods...`);
    const tasks = [...draft.changedTasks].filter((id) => id >= draft.base.head.next.task && draft.find(id)).length;
    return {
      tally,
      tasks,
      isChange: draft.changedTasks.size + tally.invoices > 0 || draft.head.invoices !== undefined,
      taken: takenBy(draft),
      leftOut: new Map([...unread.counts, ...dropped.counts]),
      remarks: [...unread.remarks, ...dropped.remarks],
    };
  };
  return request.isDryRun
    ? readStore(context, (state, now) =>
        change(new Draft(state, now, sessionOf(context, state), undefined, shellAgentOf(context, state))),
      )
    : transact(context, change);
}
