import { dayOf } from '../../../base/dates/calendar.ts';
import { grouped } from '../../../base/grouped.ts';
import { clip, lengthOf, overlaps, type Range, sumOf, touching } from '../../../base/range.ts';
import { listedBeats } from '../../../model/clock/beat-list.ts';
import { isRunning, livePeriods, periodsAt } from '../../../model/clock/clock.ts';
import type { Bill } from '../../../model/records/invoice.ts';
import type { OpenGap } from '../../../model/records/sums.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Period } from '../../../model/records/time.ts';
import { buildReport } from '../../../model/reports/report.ts';
import { secondsOfGaps } from '../../../model/timeline/gaps.ts';
import type { OtherMachine } from '../../machines/membership.ts';
import type { DatedCharge } from './charge-coverage.ts';
import { monthOfDate } from './charge-dates.ts';
import { type Coverage, isLive } from './coverage.ts';
import { retainerMonthOf } from './retainer.ts';
import type { TaskDay } from './task-days.ts';
import { isBillable, isFree, termOf } from './terms.ts';
import { secondsIn } from './timesheet.ts';
import type { Adjustment } from './unbilled.ts';
import { daysBeside, unbilledBefore, uncoveredDays } from './unbilled.ts';
import { wordsOf } from './words.ts';

// What could make an invoice wrong.

export type Check =
  | { readonly kind: 'gaps' | 'unassigned'; readonly seconds: number; readonly gaps: readonly OpenGap[] }
  | {
      readonly kind: 'clock' | 'no-rate' | 'no-currency' | 'unfiled' | 'other-address';
      /** Absent if it is about charges alone. */
      readonly seconds?: number;
      readonly tasks: readonly Task[];
    }
  | { readonly kind: 'overrun'; readonly seconds: number; readonly month: string; readonly included: number }
  | { readonly kind: 'other-charges'; readonly charges: readonly DatedCharge[]; readonly seconds?: undefined }
  | { readonly kind: 'postponed'; readonly seconds?: number }
  | { readonly kind: 'followed'; readonly seconds: number; readonly project: string }
  | { readonly kind: 'earlier'; readonly seconds: number; readonly since: number }
  | { readonly kind: 'by-agent' | 'not-billable' | 'rounding' | 'not-over'; readonly seconds: number }
  | { readonly kind: 'unheard'; readonly machines: readonly string[]; readonly seconds?: undefined }
  | { readonly kind: 'disputed'; readonly tasks: readonly Task[]; readonly seconds?: undefined }
  | { readonly kind: 'unprintable'; readonly characters: readonly string[]; readonly seconds?: undefined }
  | { readonly kind: 'no-sender' | 'no-address' | 'no-tax' | 'no-ground'; readonly seconds?: undefined };

/** The invoice would be wrong. These are in the order in which to mend them. */
const FAULTS: readonly Check['kind'][] = [
  'clock',
  'no-rate',
  'no-currency',
  'other-address',
  'no-sender',
  'no-address',
  'no-tax',
  'unprintable',
];

/** The invoice might be wrong, and the person may overrule these. Any check in neither list is only a remark. */
const DOUBTS: readonly Check['kind'][] = ['gaps', 'unassigned', 'by-agent', 'unheard', 'disputed'];

export const isFault = ({ kind }: Check): boolean => FAULTS.includes(kind);

/** Whether it stops the invoice from being issued, at least without force. */
export const isBlocking = (check: Check): boolean => isFault(check) || DOUBTS.includes(check.kind);

export const isAboutGaps = (check: Check): check is Check & { kind: 'gaps' | 'unassigned' } =>
  check.kind === 'gaps' || check.kind === 'unassigned';

const rankOf = (check: Check) => (isBlocking(check) ? [...FAULTS, ...DOUBTS].indexOf(check.kind) : 99);

/** What an invoice depends on outside the store. */
export interface Surroundings {
  readonly others?: readonly OtherMachine[];
  /** The characters of a text that a PDF cannot have. */
  readonly unprintableIn?: (text: string) => readonly string[];
}

export const unheardSince = (others: readonly OtherMachine[], at: number): string[] =>
  others.filter(({ heardAt = 0 }) => heardAt < at).map(({ name }) => name);

interface Subject extends Surroundings {
  /** The rate of tax has been set, even if to 0. */
  readonly hasTax: boolean;
  readonly bill: Bill;
  /** The days that were asked for. `range` has those of them that are over. */
  readonly asked: Range;
  readonly range: Range;
  readonly uncovered: readonly TaskDay[];
  /** The unbilled charges that it has, and those that it leaves. */
  readonly charges: Record<'taken' | 'left', readonly DatedCharge[]>;
  readonly postponed: readonly Adjustment[];
}

const tasksIn = (items: readonly { task: Task }[]) => [...new Set(items.map(({ task }) => task))];

/** A check on some days and charges; none if there are neither. */
const checkOn = (
  kind: 'no-rate' | 'no-currency' | 'other-address',
  days: readonly TaskDay[],
  charges: readonly DatedCharge[] = [],
): Check[] => {
  const tasks = tasksIn([...days, ...charges]);
  return tasks.length > 0 ? [{ kind, seconds: secondsIn(days) || undefined, tasks }] : [];
};

function overrunsIn({ entries }: Bill): Check[] {
  const own = entries.filter(({ retainer, adjusts }) => retainer && !adjusts);
  return [...grouped(own, retainerMonthOf).values()].map((month) => ({
    kind: 'overrun',
    seconds: month.reduce((sum, { seconds, includedSeconds = 0 }) => sum + seconds - includedSeconds, 0),
    month: monthOfDate(month[0].date),
    included: month[0].retainer?.seconds ?? 0,
  }));
}

/** It leaves out gaps on days that are billed already, which the person has chosen to ignore. */
function reportChecks(coverage: Coverage, client: Task, { bill, range }: Subject): Check[] {
  const { state, now } = coverage;
  const report = buildReport(state, { range, split: 'focus', within: client }, now);
  const isOpen = ({ task = client.id, parts }: OpenGap) =>
    parts.some((part) => touching(bill.days, part).some((day) => !coverage.ownerOf(state.task(task), day.start)));
  const about = (kind: 'gaps' | 'unassigned') => {
    const gaps = report.gaps.filter((gap) => (gap.task === undefined) === (kind === 'unassigned') && isOpen(gap));
    return { kind, gaps, seconds: secondsOfGaps(gaps, range) };
  };
  const unfiled = report.unfiled
    .map(({ node, seconds }) => ({ task: state.task(node.task.id), seconds }))
    .filter(({ task }) => !task.terms);
  return [
    about('gaps'),
    about('unassigned'),
    { kind: 'unfiled', seconds: secondsIn(unfiled), tasks: unfiled.map(({ task }) => task) },
  ];
}

/** The stretches of a period that ran on messages to a conversation with no task, each with that one's project. */
function followedParts(period: Period): (Range & { project: string })[] {
  return listedBeats(period).flatMap(({ at, followed, project = '' }, index, beats) =>
    followed
      ? [{ project, start: Math.max(at, period.start), end: Math.min(beats[index + 1]?.at ?? Infinity, period.end) }]
      : [],
  );
}

function sourceChecks({ now }: Coverage, days: readonly TaskDay[]): Check[] {
  let byAgent = 0;
  const followed = new Map<string, number>();
  for (const day of days) {
    const periods = periodsAt(day.task, now, day);
    byAgent += sumOf(
      clip(
        periods.filter(({ by }) => by !== undefined),
        day,
      ),
    );
    for (const part of periods.flatMap(followedParts))
      followed.set(part.project, (followed.get(part.project) ?? 0) + sumOf(clip([part], day)));
  }
  return [
    { kind: 'by-agent', seconds: byAgent },
    ...[...followed].map(([project, seconds]) => ({ kind: 'followed' as const, project, seconds })),
  ];
}

/** The tasks whose terms apply to the bill and differ between machines. Issuing an invoice settles earlier conflicts. */
function disputedIn(coverage: Coverage, { task: client }: Bill, items: readonly { task: Task }[]): Task[] {
  const { disputes = [] } = coverage.state.head;
  const lastIssue = coverage.invoices.findLast((invoice) => invoice.task === client && isLive(invoice))?.issuedAt ?? 0;
  const open = new Set(disputes.filter(({ at }) => at > lastIssue).map(({ task }) => task));
  return [...new Set(tasksIn(items).flatMap((task) => coverage.branchOf(task)))].filter(({ id }) => open.has(id));
}

/** Those that block come first. */
export function checksOf(coverage: Coverage, subject: Subject): Check[] {
  const { bill, asked, range, uncovered, charges, postponed } = subject;
  const { state, now } = coverage;
  const client = state.find(bill.task);
  const clocked = coverage
    .tasksOf(bill.task, range)
    .filter((task) => isRunning(task, now))
    .map((task) => ({ task, seconds: sumOf(clip(livePeriods({ ...task, elsewhere: undefined }, now), range)) }))
    .filter(({ seconds }) => seconds > 0);
  const unpriced = uncovered.filter(({ price }) => !isBillable(price) && !isFree(price));
  const billed = uncovered.filter(({ price }) => isBillable(price));
  const isApart = ({ task }: { task: Task }) => termOf(coverage.branchOf(task), 'address') !== bill.address;
  const otherAddress = checkOn('other-address', billed.filter(isApart), charges.taken.filter(isApart));
  const earlier = unbilledBefore(coverage, bill.task, Math.min(range.start, range.end));
  const today = dayOf(now);
  const notOver = overlaps(asked, today) ? uncoveredDays(coverage, bill.task, daysBeside([], today).days) : [];
  const machines = unheardSince(subject.others ?? [], range.end);
  const characters = subject.unprintableIn?.(wordsOf(bill).join('\n')) ?? [];
  const disputed = disputedIn(coverage, bill, [...uncovered, ...charges.taken]);
  const checks: Check[] = [
    ...(disputed.length > 0 ? [{ kind: 'disputed' as const, tasks: disputed }] : []),
    ...(machines.length > 0 ? [{ kind: 'unheard' as const, machines }] : []),
    ...(client && lengthOf(range) > 0 ? reportChecks(coverage, client, subject) : []),
    { kind: 'clock', seconds: secondsIn(clocked), tasks: clocked.map(({ task }) => task) },
    ...checkOn(
      'no-rate',
      unpriced.filter(({ price }) => price.rate === undefined),
    ),
    ...checkOn(
      'no-currency',
      unpriced.filter(({ price }) => price.rate !== undefined),
      charges.taken.filter(({ currency }) => !currency),
    ),
    ...overrunsIn(bill),
    ...(charges.left.length > 0 ? [{ kind: 'other-charges' as const, charges: charges.left }] : []),
    ...sourceChecks(coverage, billed),
    {
      kind: 'earlier',
      seconds: earlier.reduce((sum, each) => sum + each.exactSeconds, 0),
      since: earlier[0]?.first ?? now,
    },
    {
      kind: 'not-billable',
      seconds: coverage.tasksOf(bill.task, range).reduce((sum, task) => sum + coverage.notBillableOn(task, range), 0),
    },
    { kind: 'not-over', seconds: secondsIn(notOver) },
    ...otherAddress,
    ...(postponed[0]
      ? [{ kind: 'postponed' as const, seconds: secondsIn(postponed.flatMap(({ entries }) => entries)) || undefined }]
      : []),
    { kind: 'rounding', seconds: secondsIn(bill.entries.filter(({ adjusts }) => !adjusts)) - secondsIn(billed) },
    ...(bill.sender ? [] : [{ kind: 'no-sender' as const }]),
    ...(bill.address || otherAddress[0] ? [] : [{ kind: 'no-address' as const }]),
    ...(subject.hasTax ? [] : [{ kind: 'no-tax' as const }]),
    ...(bill.taxGround === 'exempt' && !bill.note ? [{ kind: 'no-ground' as const }] : []),
    ...(characters.length > 0 ? [{ kind: 'unprintable' as const, characters }] : []),
  ];
  return checks.filter(({ seconds }) => seconds !== 0).sort((a, b) => rankOf(a) - rankOf(b));
}
