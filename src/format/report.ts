import { formatDuration } from '../base/dates/duration.ts';
import { listSome } from '../base/errors/refusal.ts';
import { plural } from '../base/text/text.ts';
import type { Figures } from '../model/records/sums.ts';
import type { Task } from '../model/records/task.ts';
import { TIME_SOURCES } from '../model/records/time.ts';
import type { Report, Split } from '../model/reports/report.ts';
import { shownOf } from '../model/reports/report.ts';
import type { Taken } from '../model/reports/taken.ts';
import { nameOf } from '../model/tasks/folder.ts';
import { secondsOfGaps } from '../model/timeline/gaps.ts';

// The sentences of a report, which the command and the dashboard both use.

/** What each split's figure is called. */
export const SPLIT_NAMES: Record<Split, string> = { focus: 'your time', equal: 'equal share' };

/** Such as `This takes 30m from 2 "Search".`; empty if nothing is taken. */
export const takenLine = (taken: readonly Taken[], name: (task: Task) => string = nameOf): string =>
  taken.length > 0
    ? `This takes ${listSome(
        taken.map(({ task, seconds }) => `${formatDuration(seconds)} from ${name(task)}`),
        3,
      )}.`
    : '';

/** The person's time, broken down by where it came from. */
export function sourceParts({ sources }: Figures): { name: string; seconds: number }[] {
  const parts = TIME_SOURCES.map((source) => ({ name: source as string, seconds: sources[source] }));
  return [...parts, { name: 'of these, entered by agents', seconds: sources.byAgent }].filter(
    ({ seconds }) => seconds > 0,
  );
}

/** Notes on options that changed how the figures were worked out. */
export function methodNotes({
  request,
  figures,
  unrounded,
}: Pick<Report, 'request' | 'figures' | 'unrounded'>): string[] {
  const { rounding, withoutTail, split } = request;
  const notes = withoutTail ? ['Tails, the minutes after a last beat, are left out.'] : [];
  if (!rounding) return notes;
  const step = formatDuration(rounding.step) + (rounding.step % 60 > 0 ? ` ${rounding.step % 60}s` : '');
  const how = `${rounding.up ? 'up to a multiple of' : 'to the nearest'} ${step}`;
  return [
    ...notes,
    `${split === 'focus' ? 'Your time on each task' : "Each task's share of"} each day is rounded ${how}: ${formatDuration(unrounded)} becomes ${formatDuration(shownOf(figures, request))}.`,
  ];
}

/** Warnings about what could make an invoice wrong. `settleWith` tells the reader how to answer the gaps. */
export function reportWarnings(
  { request, gaps, unfiled, figures: { sources } }: Pick<Report, 'request' | 'gaps' | 'unfiled' | 'figures'>,
  settleWith: string,
): string[] {
  const uncounted = formatDuration(secondsOfGaps(gaps, request.range));
  const loose = formatDuration(unfiled.reduce((sum, { seconds }) => sum + seconds, 0));
  return [
    gaps.length > 0 && `${plural(gaps.length, 'open gap')} (${uncounted}) not counted: ${settleWith}`,
    unfiled.length > 0 &&
      `${loose} is in no folder: ${listSome(
        unfiled.map(({ node }) => node.task.title),
        3,
      )}`,
    sources.byAgent > 0 && `${formatDuration(sources.byAgent)} was credited or entered by agents`,
  ].filter((line) => line !== false);
}

/** A bar of up to `width` cells. Any value above zero gets at least one. */
export const formatBar = (value: number, most: number, width: number): string =>
  '▆'.repeat(value > 0 ? Math.max(1, Math.round((width * Math.min(value, most)) / most)) : 0);
