import { dayOf } from '../../../base/dates/calendar.ts';
import { clip, lengthOf, overlaps, type Range, sumOf, touching } from '../../../base/range.ts';
import { listedBeats } from '../../../model/clock/beat-list.ts';
import { isRunning, livePeriods, periodsAt } from '../../../model/clock/clock.ts';
import type { Bill, Entry } from '../../../model/records/invoice.ts';
import type { OpenGap } from '../../../model/records/sums.ts';
import type { Task } from '../../../model/records/task.ts';
import type { Period } from '../../../model/records/time.ts';
import { buildReport } from '../../../model/reports/report.ts';
import { secondsOfGaps } from '../../../model/timeline/gaps.ts';
import type { OtherMachine } from '../../machines/membership.ts';
import { isLive, type Ledger } from './ledger.ts';
import { isBillable, isFree, termOf } from './terms.ts';
import { secondsIn } from './timesheet.ts';
import { daysBeside, type PricedDay, unbilledBefore, uncoveredDays } from './unbilled.ts';
import { wordsOf } from './words.ts';

// What could make an invoice wrong.

export type Check =
  | { readonly kind: 'gaps' | 'unassigned'; readonly seconds: number; readonly gaps: readonly OpenGap[] }
  | {
      readonly kind: 'clock' | 'no-rate' | 'no-currency' | 'unfiled' | 'other-address';
      readonly seconds: number;
      readonly tasks: readonly Task[];
    }
  | { readonly kind: 'followed'; readonly seconds: number; readonly project: string }
  | { readonly kind: 'earlier'; readonly seconds: number; readonly since: number }
  | { readonly kind: 'by-agent' | 'not-billable' | 'rounding' | 'not-over' | 'postponed'; readonly seconds: number }
  | { readonly kind: 'unheard'; readonly machines: readonly string[]; readonly seconds?: undefined }
  | { readonly kind: 'disputed'; readonly tasks: readonly Task[]; readonly seconds?: undefined }
  | { readonly kind: 'unprintable'; readonly characters: readonly string[]; readonly seconds?: undefined }
  | { readonly kind: 'no-sender' | 'no-address' | 'no-tax'; readonly seconds?: undefined };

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

/** It might be wrong, and only the person can judge. All other checks are remarks. */
const DOUBTS: readonly Check['kind'][] = ['gaps', 'unassigned', 'by-agent', 'unheard', 'disputed'];

export const isFault = ({ kind }: Check): boolean => FAULTS.includes(kind);

/** It stops the invoice from being issued. The person can pass over one that is no fault. */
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
  /** The days that were asked for, and those of them that are over. */
  readonly asked: Range;
  readonly range: Range;
  readonly uncovered: readonly PricedDay[];
  readonly postponed: readonly Entry[];
}

const tasksIn = (days: readonly PricedDay[]) => [...new Set(days.map(({ task }) => task))];

/** Gaps on days that an earlier invoice has were passed over then. */
function reportChecks(ledger: Ledger, client: Task, { bill, range }: Subject): Check[] {
  const { state, now } = ledger;
  const report = buildReport(state, { range, split: 'focus', within: client }, now);
  const isOpen = ({ task = client.id, parts }: OpenGap) =>
    parts.some((part) => touching(bill.days, part).some((day) => !ledger.ownerOf(state.task(task), day.start)));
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

function sourceChecks({ now }: Ledger, days: readonly PricedDay[]): Check[] {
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

/** The tasks whose terms apply to the bill and are in conflict. An invoice that has been issued since has settled that. */
function disputedIn(ledger: Ledger, { task: client }: Bill, days: readonly PricedDay[]): Task[] {
  const { disputes = [] } = ledger.state.head;
  const lastIssue = ledger.invoices.findLast((invoice) => invoice.task === client && isLive(invoice))?.issuedAt ?? 0;
  const open = new Set(disputes.filter(({ at }) => at > lastIssue).map(({ task }) => task));
  return [...new Set(tasksIn(days).flatMap((task) => ledger.lineOf(task)))].filter(({ id }) => open.has(id));
}

/** Those that block come first. */
export function checksOf(ledger: Ledger, subject: Subject): Check[] {
  const { bill, asked, range, uncovered, postponed } = subject;
  const { state, now } = ledger;
  const client = state.find(bill.task);
  const clocked = ledger
    .tasksOf(bill.task, range)
    .filter((task) => isRunning(task, now))
    .map((task) => ({ task, seconds: sumOf(clip(livePeriods({ ...task, elsewhere: undefined }, now), range)) }))
    .filter(({ seconds }) => seconds > 0);
  const unpriced = (kind: 'no-rate' | 'no-currency'): Check => {
    const days = uncovered.filter(
      ({ price }) => !isBillable(price) && !isFree(price) && (price.rate === undefined) === (kind === 'no-rate'),
    );
    return { kind, seconds: secondsIn(days), tasks: tasksIn(days) };
  };
  const billed = uncovered.filter(({ price }) => isBillable(price));
  const addressedApart = billed.filter(({ task }) => termOf(ledger.lineOf(task), 'address') !== bill.address);
  const earlier = unbilledBefore(ledger, bill.task, Math.min(range.start, range.end));
  const today = dayOf(now);
  const notOver = overlaps(asked, today) ? uncoveredDays(ledger, bill.task, daysBeside([], today).days) : [];
  const machines = unheardSince(subject.others ?? [], range.end);
  const characters = subject.unprintableIn?.(wordsOf(bill).join('\n')) ?? [];
  const disputed = disputedIn(ledger, bill, uncovered);
  const checks: Check[] = [
    ...(disputed.length > 0 ? [{ kind: 'disputed' as const, tasks: disputed }] : []),
    ...(machines.length > 0 ? [{ kind: 'unheard' as const, machines }] : []),
    ...(client && lengthOf(range) > 0 ? reportChecks(ledger, client, subject) : []),
    { kind: 'clock', seconds: secondsIn(clocked), tasks: clocked.map(({ task }) => task) },
    unpriced('no-rate'),
    unpriced('no-currency'),
    ...sourceChecks(ledger, billed),
    {
      kind: 'earlier',
      seconds: earlier.reduce((sum, each) => sum + each.exactSeconds, 0),
      since: earlier[0]?.first ?? now,
    },
    {
      kind: 'not-billable',
      seconds: ledger.tasksOf(bill.task, range).reduce((sum, task) => sum + ledger.notBillableOn(task, range), 0),
    },
    { kind: 'not-over', seconds: secondsIn(notOver) },
    { kind: 'other-address', seconds: secondsIn(addressedApart), tasks: tasksIn(addressedApart) },
    { kind: 'postponed', seconds: secondsIn(postponed) },
    { kind: 'rounding', seconds: secondsIn(bill.entries.filter(({ adjusts }) => !adjusts)) - secondsIn(billed) },
    ...(bill.sender ? [] : [{ kind: 'no-sender' as const }]),
    ...(bill.address || addressedApart[0] ? [] : [{ kind: 'no-address' as const }]),
    ...(subject.hasTax ? [] : [{ kind: 'no-tax' as const }]),
    ...(characters.length > 0 ? [{ kind: 'unprintable' as const, characters }] : []),
  ];
  return checks.filter(({ seconds }) => seconds !== 0).sort((a, b) => rankOf(a) - rankOf(b));
}
