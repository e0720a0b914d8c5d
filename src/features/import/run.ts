import { createHash } from 'node:crypto';
import path from 'node:path';
import { type Context, readStore, sessionOf, shellAgentOf } from '../../app/context.ts';
import { readBytes, tooLarge } from '../../app/project.ts';
import { transact } from '../../app/transact.ts';
import { listSome, Refusal } from '../../base/errors/refusal.ts';
import { INPUT_LIMITS } from '../../base/input-limits.ts';
import { requireOwnOptions } from '../../cli/variants.ts';
import type { Taken } from '../../model/reports/taken.ts';
import { timeLostIn } from '../../model/reports/taken.ts';
import { Draft } from '../../model/state/draft.ts';
import { requirePerson } from '../../model/state/person.ts';
import { describeViolation, findViolation } from '../../model/tasks/invariants.ts';
import { guardBilled } from '../billing/model/guard.ts';
import { applyIncoming } from './apply/apply.ts';
import { decode, notText } from './decode.ts';
import { detectReader } from './detect.ts';
import { READERS } from './readers/index.ts';
import type { Apply, Reader, ReaderInput } from './readers/reader.ts';
import { badFile, LeftOut, type OpenFile, type Reading } from './reading.ts';
import type { Tally } from './tally.ts';

const PROGRESS_EVERY = 20_000;

export interface ImportRequest extends Pick<ReaderInput, 'file' | 'options'> {
  /** If absent, the file decides. */
  readonly reader?: Reader;
  readonly skipsBad: boolean;
  readonly isDryRun: boolean;
  stdin(): Buffer;
  progress(text: string): void;
}

export interface Imported {
  /** The reader's name. */
  readonly source: string;
  readonly tally: Tally;
  /** How many tasks are new, including folders. */
  readonly tasks: number;
  readonly isChange: boolean;
  readonly taken: readonly Taken[];
  readonly leftOut: ReadonlyMap<string, number>;
  readonly remarks: readonly string[];
}

function inputOf(context: Context, request: ImportRequest, leftOut: LeftOut): ReaderInput {
  const { file: named, options, skipsBad } = request;
  let records = 0;
  const step = () => ++records % PROGRESS_EVERY === 0 && request.progress(`Read ${records} records...`);
  const read = (file: string): OpenFile => {
    const name = file === '-' ? 'stdin' : file;
    const full = file === '-' ? undefined : path.resolve(context.cwd, file);
    const bytes = full ? readBytes(full, INPUT_LIMITS.importBytes) : request.stdin();
    if (!bytes) throw new Refusal('no-file', `There is no file ${file}.`, 'Check its path, or give - to read stdin.');
    if (bytes.length > INPUT_LIMITS.importBytes) throw tooLarge(name, INPUT_LIMITS.importBytes);
    const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
    return { name, file: full, hash, bytes, skipsBad, now: context.now(), leftOut, step };
  };
  const decoded = (file: OpenFile): Reading => {
    const reading = { ...file, ...decode(file.name, file.bytes, options.encoding) };
    if (!reading.text.trim() && named !== undefined)
      throw badFile(file, 'it is empty.', 'Check the command that made it.');
    return reading;
  };
  // Stdin can be read only once.
  let own: OpenFile | undefined;
  let ownText: Reading | undefined;
  const openBytes = () => {
    own ??= read(named ?? '-');
    return own;
  };
  const open = (file = named ?? '-') => {
    if (file !== (named ?? '-')) return decoded(read(file));
    ownText ??= decoded(openBytes());
    return ownText;
  };
  return { context, options, file: named, leftOut, open, openBytes };
}

function nothingIn(name: string, ...leftOut: LeftOut[]): Refusal {
  const reasons = leftOut.flatMap(({ counts }) => [...counts.keys()]);
  const why = reasons.length > 0 ? ` Left out: ${listSome(reasons)}.` : '';
  const remarks = leftOut.flatMap((each) => [...each.remarks]).slice(0, 3);
  return badFile({ name }, [`it has no tasks and no time to bring in.${why}`, ...remarks].join(' '), 'Check the file.');
}

/** Reads and checks everything, before the lock is taken. */
async function prepare(context: Context, request: ImportRequest, leftOut: LeftOut) {
  const input = inputOf(context, request, leftOut);
  const reader = request.reader ?? (await detectReader(input));
  requireOwnOptions(READERS, reader.name, request.options);
  const open = (file?: string) => {
    const reading = input.open(file);
    if (reading.undecoded.size > 0 && !reader.hasRecordPerLine) throw notText(reading.name);
    return reading;
  };
  const result = await reader.read({ ...input, open });
  if (!Array.isArray(result)) return { source: reader.name, apply: result };
  const name = request.file === undefined ? reader.name : input.openBytes().name;
  if (result.length === 0) throw nothingIn(name, leftOut);
  const apply: Apply = (draft, dropped) => {
    const tally = applyIncoming(draft, result, { ...input.openBytes(), leftOut: dropped });
    const known = new Set(draft.imports().map(({ origin }) => origin));
    if (!result.some(({ origin }) => known.has(origin))) throw nothingIn(name, leftOut, dropped);
    return tally;
  };
  return { source: reader.name, apply };
}

/** Imports in one transaction, so that one undo takes it all back. */
export async function runImport(context: Context, request: ImportRequest): Promise<Imported> {
  const unread = new LeftOut();
  const { source, apply } = await prepare(context, request, unread);
  const change = (draft: Draft): Imported => {
    requirePerson(draft, 'import time');
    const dropped = new LeftOut();
    const tally = apply(draft, dropped);
    draft.label = `the import from ${source}`;
    const violation = findViolation(draft);
    if (violation)
      throw badFile({ name: request.file ?? source }, `${describeViolation(violation)}.`, 'Mend the file.');
    draft.isForced = context.isForced ?? false;
    if (request.isDryRun) guardBilled(draft);
    if (tally.periods >= PROGRESS_EVERY && !request.isDryRun) request.progress(`Writing ${tally.periods} periods...`);
    const tasks = [...draft.changedTasks].filter((id) => id >= draft.base.head.next.task && draft.find(id)).length;
    return {
      source,
      tally,
      tasks,
      isChange: draft.changedTasks.size + tally.invoices > 0 || draft.head.invoices !== undefined,
      taken: timeLostIn(draft),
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
