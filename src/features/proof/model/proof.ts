import { join as quoteCommand } from 'shlex';
import { deepEqual } from '../../../base/equal.ts';
import { BadInput, listSome, Refusal } from '../../../base/errors/refusal.ts';
import type { Remedy } from '../../../base/errors/remedy.ts';
import type { Item, ItemResult } from '../../../model/records/item.ts';
import { optionalText, requiredText } from '../../../model/records/limits.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import type { State } from '../../../model/state/state.ts';
import { findItem, type OwnedItem, PENDING, updateItem } from '../../../model/tasks/item.ts';
import { awaitedBy } from '../../../model/tasks/runnable.ts';
import { scopeOf } from './scope.ts';

/** Why an item is not proven, and how to prove it. */
export interface MissingProof {
  readonly cause: string;
  readonly remedy: Remedy;
}

const ids = (list: readonly { readonly id: number }[]) => listSome(list.map(({ id }) => `i${id}`));

const stale = (id: number): MissingProof => ({
  cause: 'its proof is from before the scope was revised',
  remedy: { step: 'reuse-proof', item: id },
});

function missingRun(item: Item, oldestScope: number): MissingProof | undefined {
  const remedy: Remedy = { step: 'run-proof', item: item.id, command: item.expect ?? [] };
  const receipt = item.receipts?.at(-1);
  if (!receipt) return { cause: 'its command has not been run', remedy };
  if (receipt.end === undefined) {
    return {
      cause: 'its latest run is uncertain: it began and never ended',
      remedy: 'Inspect what it did, and do not replay it blindly. If you cannot tell, block the item.',
    };
  }
  if (!deepEqual(receipt.command, item.expect))
    return { cause: `its latest run was of another command: ${quoteCommand(receipt.command)}`, remedy };
  if (receipt.outside) return { cause: `its latest run was outside its project, ${receipt.outside}`, remedy };
  if (receipt.status !== 0)
    return { cause: `its latest run failed with ${receipt.signal ?? `status ${receipt.status}`}`, remedy };
  return receipt.scope < oldestScope ? stale(item.id) : undefined;
}

function missingCitation({ id, citations = [] }: Item, oldestScope: number): MissingProof | undefined {
  if (citations.length === 0) return { cause: 'it cites nothing', remedy: { step: 'cite-proof', item: id } };
  return citations.some(({ scope }) => scope >= oldestScope) ? undefined : stale(id);
}

/** `dependents` are the analyses that rest on this one. Using one of them as a source would be circular. */
function missingAnalysis(
  state: State,
  { id, result, from = [], earlier }: Item,
  dependents: readonly number[],
): MissingProof | undefined {
  const remedy: Remedy = { step: 'give-analysis', item: id };
  if (!result) return earlier && from.length === 0 ? stale(id) : { cause: 'it has no result', remedy };
  if (from.length === 0) return { cause: 'it names no items that its result was drawn from', remedy };
  const sources = from.map((other) => {
    const task = state.ownerOf('items', other);
    return { id: other, task, item: task?.items.find((each) => each.id === other) };
  });
  const path = [...dependents, id];
  const undone = sources.filter((each) => path.includes(each.id) || each.item?.status !== 'done');
  if (undone.length > 0)
    return { cause: `it is drawn from ${ids(undone)}, which must be done first`, remedy: { step: 'finish-sources' } };
  const unproven = sources.filter(
    ({ task, item }) => !task || !item?.verify || missingProofOf(state, task, item, path) !== undefined,
  );
  if (unproven.length === 0) return undefined;
  return {
    cause: `it is drawn from ${ids(unproven)}, which has no proof`,
    remedy: 'Draw only on items that a run, a quote or another analysis has proven.',
  };
}

export function missingProofOf(
  state: State,
  task: Task,
  item: Item,
  dependents: readonly number[] = [],
): MissingProof | undefined {
  const oldestScope = item.reused ? 0 : scopeOf(task);
  if (item.verify === 'action') return missingRun(item, oldestScope);
  if (item.verify === 'evidence') return missingCitation(item, oldestScope);
  return item.verify === 'analysis' ? missingAnalysis(state, item, dependents) : undefined;
}

/** The items that ask for proof and are open, or are done but no longer proven. Overridden items are left out. */
export const unprovenItems = (state: State, task: Task): Item[] =>
  task.items.filter(
    (item) => item.verify && !item.overridden && (item.status !== 'done' || missingProofOf(state, task, item)),
  );

export interface Completion extends ItemResult {
  readonly reuse?: boolean;
}

const DONE = { ...PENDING, status: 'done' } as const;

export function finishItem(draft: Draft, id: number, completion: Completion = {}): OwnedItem {
  return updateItem(draft, id, ({ task, item }) => {
    const awaited = awaitedBy(task, item);
    if (awaited.length > 0) throw new Refusal('waiting', `i${id} waits on ${ids(awaited)}.`, 'Finish that first.');
    for (const other of completion.from ?? []) findItem(draft, other);
    const finished = {
      ...item,
      ...DONE,
      result: optionalText('result', completion.result ?? '') ?? item.result,
      from: completion.from ?? item.from,
    };
    const missing = missingProofOf(draft, task, finished);
    if (!missing) return finished;
    const old = item.earlier?.at(-1);
    const reused = {
      ...finished,
      reused: true,
      result: finished.result ?? old?.result,
      from: finished.from ?? old?.from,
    };
    const stillMissing = completion.reuse || item.reused ? missingProofOf(draft, task, reused) : missing;
    if (stillMissing)
      throw new Refusal('unproven', `i${id} is not proven: ${stillMissing.cause}.`, stillMissing.remedy);
    return reused;
  });
}

/** Marks an item done, and flags it as overridden if it lacks its proof. */
export const overrideItem = (draft: Draft, id: number): OwnedItem =>
  updateItem(draft, id, ({ task, item }) => ({
    ...DONE,
    overridden: missingProofOf(draft, task, item) ? true : undefined,
  }));

export interface CitedFile {
  readonly name: string;
  readonly text: string;
  readonly sha256: string;
  /** The address that the file was saved from. It is never fetched. */
  readonly url?: string;
}

const MAX_CITATIONS = 20;
/**
 * Normalises white space for comparing quotes. A space is kept only between letters of scripts that separate words with
 * one, so that "not able" does not match "notable".
 */
function normalizeSpace(text: string): string {
  const letter = String.raw`[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Hangul}\d]`;
  return text
    .normalize()
    .replace(/\s+/g, ' ')
    .replace(new RegExp(`(?<!${letter}) | (?!${letter})`, 'gu'), '');
}

export function citeSource(draft: Draft, id: number, source: CitedFile, text: string): OwnedItem {
  const quote = requiredText('quote', text);
  const url = source.url === undefined ? undefined : requiredText('link', source.url);
  if (url !== undefined && !/^https?:\/\/\S+$/i.test(url))
    throw new BadInput('usage', `"${url}" is not the address of a page.`, 'Give all of it, from https:// on.');
  return updateItem(draft, id, ({ task, item }) => {
    if (!normalizeSpace(source.text).includes(normalizeSpace(quote))) {
      throw new Refusal(
        'not-quoted',
        `That quote is not in ${source.name}.`,
        'Copy the words exactly; only white space may differ.',
      );
    }
    const citation = { source: source.name, url, quote, sha256: source.sha256, scope: scopeOf(task), at: draft.now };
    return { citations: [...(item.citations ?? []), citation].slice(-MAX_CITATIONS) };
  });
}
