import { ALL_TIME, DAY, MINUTE, overlaps } from '../../base/range.ts';
import { byInstant, clockFrom, extendedByBeat, listedBeats } from '../clock/beat-list.ts';
import { expiryOf, spanOfUnassigned } from '../clock/clock.ts';
import type { Settings } from '../records/head.ts';
import type { Beat, BeatList, Unassigned } from '../records/time.ts';
import type { Draft } from '../state/draft.ts';
import type { State } from '../state/state.ts';

// Messages with no task earn time as a task's clock would. That time stays open until someone says whose it is.

const LONGEST_SIDE_QUESTION = 5 * MINUTE;

/** Whether a stretch is only a quick question. Such a stretch takes no time from any clock, and is not asked about. */
export const isSideQuestion = ({ start, lastBeat, yields }: Unassigned): boolean =>
  !yields && lastBeat - start < LONGEST_SIDE_QUESTION;

/** Whether more messages can join a stretch, and whether undo or backdating can still move its messages. */
export const isMovable = ({ answered, yields, unsure, machine }: Unassigned): boolean =>
  !answered && !yields && !unsure && !machine;

export const isNotWork = ({ notWork }: Settings, project: string | undefined): boolean =>
  project !== undefined && notWork?.includes(project) === true;

/** The project in which most of a stretch's messages were sent. */
export function mainProjectOf({ beats = [] }: Unassigned): string | undefined {
  const countIn = ({ project }: BeatList) =>
    beats.reduce((count, list) => count + (list.project === project ? list.at.length : 0), 0);
  return beats.filter(({ project }) => project !== undefined).sort((a, b) => countIn(b) - countIn(a))[0]?.project;
}

const KEPT_DAYS = 7;

/** Keeps the entries of about the last week. It counts days of use, so that one wrong system time expires nothing. */
export function withinLatestDays<T>(list: readonly T[], instantOf: (each: T) => number): T[] {
  const dayOf = (each: T) => Math.floor(instantOf(each) / DAY);
  const first = [...new Set(list.map(dayOf))].sort((a, b) => b - a)[KEPT_DAYS + 1] ?? -Infinity;
  return list.filter((each) => dayOf(each) >= first);
}

const takesBeatAt = (stretch: Unassigned, at: number) =>
  isMovable(stretch) && stretch.end === undefined && at >= stretch.start && at <= expiryOf(stretch);

/** Groups beats into stretches. Each stretch copies its other fields from `whole`. */
function stretchesOf(whole: Unassigned, beats: readonly Beat[]): Unassigned[] {
  const stretches: Unassigned[] = [];
  for (const beat of beats) {
    const last = stretches.at(-1);
    if (last && beat.at <= expiryOf(last)) stretches[stretches.length - 1] = extendedByBeat(last, beat);
    else stretches.push({ ...whole, session: beat.session, ...clockFrom(beat) });
  }
  const { end = Infinity } = whole;
  return stretches.map((each) => ({ ...each, end: end >= each.lastBeat && end <= expiryOf(each) ? end : undefined }));
}

/** Replaces a stretch with `parts`, the first of which keeps its id. */
function replaceStretch(draft: Draft, { id }: Unassigned, parts: readonly Unassigned[]): void {
  for (const [index, part] of parts.entries())
    draft.putUnassigned({ ...part, id: index === 0 ? id : draft.nextId('gap') });
}

const dropStretches = (draft: Draft, dropped: readonly Unassigned[]) =>
  draft.set({ unassigned: draft.unassigned.filter((each) => !dropped.includes(each)) });

/**
 * Records a beat that no task took. A late beat, as after backdating, can join several stretches into one. Messages
 * from projects of different folders stay apart, because one answer would bill one client for the other's time.
 */
export function recordUnassigned(draft: Draft, beat: Beat): void {
  const folderOf = (project?: string) => draft.notes.places.find(({ directory }) => directory === project)?.top ?? null;
  const notWork = isNotWork(draft.settings, beat.project) || undefined;
  const reach = { start: beat.at, end: beat.at + beat.window + 1 };
  const [first, ...others] = draft.unassigned.filter(
    (each) =>
      each.notWork === notWork &&
      isMovable(each) &&
      (takesBeatAt(each, beat.at) || overlaps(spanOfUnassigned(each), reach)) &&
      folderOf(mainProjectOf(each)) === folderOf(beat.project),
  );
  if (!first) draft.putUnassigned({ id: draft.nextId('gap'), session: beat.session, ...clockFrom(beat), notWork });
  else if (others.length === 0 && takesBeatAt(first, beat.at)) draft.putUnassigned(extendedByBeat(first, beat));
  else {
    const all = [first, ...others].sort((a, b) => a.lastBeat - b.lastBeat);
    dropStretches(draft, others);
    replaceStretch(
      draft,
      first,
      stretchesOf(all.at(-1) as Unassigned, [...all.flatMap(listedBeats), beat].sort(byInstant)),
    );
  }
}

/**
 * Records a prompt that a program sent. Each conversation gets its own stretches, so a single run stays a side
 * question.
 */
export function recordProgramPrompt(draft: Draft, beat: Beat): void {
  const open = draft.unassigned.find(
    (each) =>
      each.unsure &&
      each.session === beat.session &&
      !each.machine &&
      takesBeatAt({ ...each, unsure: undefined }, beat.at),
  );
  const notWork = isNotWork(draft.settings, beat.project) || undefined;
  draft.putUnassigned(
    open
      ? extendedByBeat(open, beat)
      : { id: draft.nextId('gap'), session: beat.session, ...clockFrom(beat), notWork, unsure: true },
  );
}

/** Whether the next message from this session and project would still be unassigned, now that `beat` went to a task. */
function staysUnassigned(state: State, { session, project }: BeatList, beat: Pick<Beat, 'session' | 'project'>) {
  if (session === beat.session) return beat.project !== undefined && beat.project !== project;
  const task = state.boundTask(session);
  return !task || task.pausedAt !== undefined;
}

/** Ends the open stretches when a beat goes to a task, except for those that other senders may still extend. */
export function endUnassigned(draft: Draft, beat: Pick<Beat, 'at' | 'session' | 'project'>): void {
  for (const open of draft.unassigned.filter((each) => takesBeatAt(each, beat.at))) {
    const senders = (open.beats ?? []).filter(({ at, window }) => beat.at - (at.at(-1) ?? 0) <= window);
    const isOver =
      senders.some(({ session }) => session === beat.session) &&
      !senders.some((each) => staysUnassigned(draft, each, beat));
    if (isOver && open.lastBeat === open.start && beat.at === open.start) dropStretches(draft, [open]);
    else if (isOver) draft.putUnassigned({ ...open, end: Math.max(beat.at, open.lastBeat) });
  }
}

/** Ends every open stretch now, because the person has said that they are stopping. */
export function endAllUnassigned(draft: Draft): void {
  for (const open of draft.unassigned.filter((each) => takesBeatAt(each, draft.now) && each.start < draft.now))
    draft.putUnassigned({ ...open, end: Math.max(draft.now, open.lastBeat) });
}

/** Marks a project as not work. Its future messages count as no time, and so do those that are still unanswered. */
export function markNotWork(draft: Draft, project: string): void {
  const { settings } = draft;
  if (!isNotWork(settings, project))
    draft.set({ settings: { ...settings, notWork: [...(settings.notWork ?? []), project] } });
  for (const stretch of draft.unassignedDuring(ALL_TIME)) {
    const beats = stretch.notWork ? [] : listedBeats(stretch);
    const [there, others] = [true, false].map((is) => beats.filter((beat) => (beat.project === project) === is));
    if (!there?.length || !others) continue;
    const parts =
      others.length > 0
        ? [...stretchesOf(stretch, others), ...stretchesOf({ ...stretch, notWork: true }, there)]
        : [{ ...stretch, notWork: true }];
    replaceStretch(draft, stretch, parts);
  }
  draft.label = 'marking a project as not work';
}
