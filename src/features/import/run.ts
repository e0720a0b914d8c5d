import { createHash } from 'node:crypto';
import path from 'node:path';
import { type Context, readStore, sessionOf, shellAgentOf } from '../../app/context.ts';
import { readBytes, tooLarge } from '../../app/project.ts';
import { transact } from '../../app/transact.ts';
import { Refusal } from '../../base/errors/refusal.ts';
import { INPUT_LIMITS } from '../../base/input-limits.ts';
import type { Taken } from '../../model/reports/taken.ts';
import { takenBy } from '../../model/reports/taken.ts';
import { Draft } from '../../model/state/draft.ts';
import { requirePerson } from '../../model/state/person.ts';
import { describeViolation, findViolation } from '../../model/tasks/invariants.ts';
import { guardBilled } from '../billing/model/guard.ts';
import { applyIncoming } from './apply/apply.ts';
import { badFile, LeftOut, type Reading } from './reading.ts';
import { decode } from './decode.ts';
import type { Apply, Reader, ReaderInput } from './readers/reader.ts';
import type { Tally } from './tally.ts';

const PROGRESS_EVERY = 20_000;

export interface ImportRequest extends Pick<ReaderInput, 'file' | 'options'> {
  readonly reader: Reader;
  readonly encoding?: string;
  readonly skipsBad: boolean;
  readonly isDryRun: boolean;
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

/** Reads and checks everything, before the lock is taken. */
async function prepare(context: Context, request: ImportRequest, leftOut: LeftOut): Promise<Apply> {
  const { reader, file: named, options } = request;
  let records = 0;
  const step = () => ++records % PROGRESS_EVERY === 0 && request.progress(`Read ${records} records...`);
  const read = (file: string): Reading => {
    const name = file === '-' ? 'stdin' : file;
    const full = file === '-' ? undefined : path.resolve(context.cwd, file);
    const bytes = full ? readBytes(full, INPUT_LIMITS.importBytes) : request.stdin();
    if (!bytes) throw new Refusal('no-file', `There is no file ${file}.`, 'Check its path, or give - to read stdin.');
    if (bytes.length > INPUT_LIMITS.importBytes) throw tooLarge(name, INPUT_LIMITS.importBytes);
    const { text, undecoded } = decode(name, bytes, request.encoding, reader.hasRecordPerLine ?? false);
    if (!text.trim() && named !== undefined) throw badFile({ name }, 'it is empty.', 'Check the command that made it.');
    const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
    return { name, file: full, hash, text, undecoded, skipsBad: request.skipsBad, now: context.now(), leftOut, step };
  };

  let reading: Reading | undefined;
  const open = (file?: string) => {
    if (file !== undefined) return read(file);
    // Stdin can be read only once.
    reading ??= read(named ?? '-');
    return reading;
  };
  const result = await reader.read({ context, options, file: named, leftOut, open });
  if (!Array.isArray(result)) return result;
  return (draft, dropped) => applyIncoming(draft, result, { ...open(), leftOut: dropped });
}

/** Imports in one transaction, so that one undo takes it all back. */
export async function runImport(context: Context, request: ImportRequest): Promise<Imported> {
  const unread = new LeftOut();
  const apply = await prepare(context, request, unread);
  const change = (draft: Draft): Imported => {
    requirePerson(draft, 'import time');
    const dropped = new LeftOut();
    const tally = apply(draft, dropped);
    draft.label = `the import from ${request.reader.name}`;
    const violation = findViolation(draft);
    if (violation)
      throw badFile(
        { name: request.file ?? request.reader.name },
        `${describeViolation(violation)}.`,
        'Mend the file.',
      );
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
