import path from 'node:path';
import { projectIn } from '../../../app/repository.ts';
import { addTo } from '../../../base/grouped.ts';
import { type Range, subtract, sumOf, union } from '../../../base/range.ts';
import { periodsAt } from '../../../model/clock/clock.ts';
import { periodsIn } from '../../../model/clock/periods.ts';
import type { ImportedTask } from '../../../model/records/imports.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { authorOf } from '../../../model/time/period.ts';
import type { Message } from '../history.ts';
import { fitTitle } from '../incoming.ts';
import type { LeftOut } from '../reading.ts';
import { Tally } from '../tally.ts';
import { recordsOf, rowOf, sourceOf } from './known-records.ts';
import { Targets } from './targets.ts';
import { TaskPlacer } from './task-placer.ts';

// Replays typed messages as beats, on one task for each project.

const KIND = 'history';

/** Gives each message the origin of its project's task. A deleted directory belongs to the work tree above it. */
export function withProjects(messages: readonly Message[]): { at: number; origin: string }[] {
  const roots = new Map<string, string>();
  return messages.map(({ at, directory }) => {
    const root = roots.get(directory) ?? (path.isAbsolute(directory) ? projectIn(directory) : directory);
    roots.set(directory, root);
    return { at, origin: `${KIND} ${root}` };
  });
}

/**
 * Each beat earns one window, as on a clock. If the last window is still open, the period ends at the last message, so
 * that importing again adds nothing.
 */
function periodsOf(beats: readonly number[], window: number, now: number): Range[] {
  return union(beats.map((at) => ({ start: at, end: at + window })))
    .map(({ start, end }) => ({ start, end: end > now ? end - window : end }))
    .filter(({ start, end }) => start < end);
}

const isReplayed = ({ origin = '' }: Task) => sourceOf(origin) === KIND;

/** The time not to import, because some task has it. Replayed time is not included: projects can run in parallel. */
const alreadyTracked = (draft: Draft): Range[] =>
  union(
    draft
      .tasks()
      .flatMap((task) => periodsAt(task, draft.now).filter(({ kind }) => kind !== 'imported' || !isReplayed(task))),
  );

/** Groups messages by task. One that was imported before stays with its task, even if its directory has changed. */
function beatsByOrigin(draft: Draft, messages: ReturnType<typeof withProjects>): Map<string, number[]> {
  const entries = draft.imports().filter(({ origin }) => sourceOf(origin) === KIND);
  const known = new Map(entries.flatMap(({ origin, beats = [] }) => beats.map((at) => [at, origin] as const)));
  const own = new Map(entries.map(({ origin, beats }) => [origin, new Set(beats)]));
  // A replayed task may have no stored messages. Then a message belongs to it if it lies in one of its periods.
  const replayed = draft.tasks().filter(isReplayed);
  const origins = new Set(replayed.map(({ origin }) => origin));
  const unlisted = replayed.filter(({ origin = '' }) => !own.has(origin));
  const originAt = (at: number) =>
    unlisted.find((task) => periodsIn(task, { start: at, end: at + 1 }).length > 0)?.origin;
  const beats = new Map<string, number[]>();
  for (const { at, origin: given } of messages) {
    const origin = own.get(given)?.has(at)
      ? given
      : (known.get(at) ?? (origins.has(given) ? given : (originAt(at) ?? given)));
    addTo(beats, origin, at);
  }
  return beats;
}

export function applyMessages(draft: Draft, messages: ReturnType<typeof withProjects>, leftOut: LeftOut): Tally {
  const tally = new Tally();
  const placer = new TaskPlacer(draft);
  const targets = new Targets(draft, placer);
  const tracked = alreadyTracked(draft);
  const beats = beatsByOrigin(draft, messages);
  const rootOf = (origin: string) => origin.slice(KIND.length + 1);
  const names = [...beats.keys()].map((origin) => path.basename(rootOf(origin))).sort();
  const shared = new Set(names.filter((name, index) => name === names[index - 1]));
  const entries: ImportedTask[] = [];
  for (const [origin, times] of beats) {
    const before = targets.entries.get(origin);
    const had = union(before ? recordsOf(before) : []);
    const ranges = periodsOf(times, draft.settings.window, draft.now);
    const fresh = ranges.flatMap((range) => subtract(range, had)).flatMap((range) => subtract(range, tracked));
    tally.knownSeconds += sumOf(ranges) - sumOf(fresh);
    // Create no task for a project whose time is all counted already.
    if (fresh.length === 0) continue;
    const [root, name] = [rootOf(origin), path.basename(rootOf(origin))];
    const isNew = !targets.existing({ origin });
    const title = fitTitle(shared.has(name) ? root : name || root);
    const task = targets.ensure({
      origin,
      path: [title],
      fields: {},
      tags: new Set(),
      notes: new Set(),
      records: fresh,
    });
    if (isNew && path.isAbsolute(root)) draft.put({ ...task, note: root });
    const periods = fresh.map((range) => ({ ...range, kind: 'imported' as const, ...authorOf(draft) }));
    draft.putIfDifferent(tally.add(draft, placer.ensureWorkTask(task.id), periods));
    const rows = union([...had, ...fresh]).map((range) => rowOf(range));
    entries.push({
      origin,
      task: task.id,
      given: {},
      files: { log: rows },
      beats: [...new Set([...(before?.beats ?? []), ...times])],
    });
  }
  draft.putImports(entries);
  placer.finish(leftOut);
  return tally;
}
