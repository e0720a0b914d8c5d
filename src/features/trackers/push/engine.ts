import * as v from 'valibot';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { grouped } from '../../../base/grouped.ts';
import { Rejected, TryLater } from '../http/http.ts';
import type { RemoteEntry, TrackerClient } from '../services/service.ts';
import { type LabelledEntry, MARK_START, markIn } from './entries.ts';

// No tracker can tell a repeated request from a new one. So each entry is noted before it is sent. If its outcome is
// unknown, the server is searched for its mark before anything else is done with it.

const sentSchema = v.object({
  date: v.string(),
  label: v.string(),
  issue: v.optional(v.string()),
  /** Absent until the server is known to have it. */
  id: v.optional(v.string()),
  /** A hash of what the server has, or was last sent. It is 0 if uncertain. */
  hash: v.number(),
  /** The request to create it got no answer. */
  isInDoubt: v.optional(v.boolean()),
  /** It was sent again after an unanswered request, which the server may yet carry out. */
  mayBeTwice: v.optional(v.boolean()),
  /** The server refused the entry with this hash. A hash of 0 means that it refused the removal. */
  refused: v.optional(v.object({ hash: v.number(), reason: v.string() })),
});
type Sent = v.InferOutput<typeof sentSchema>;

/** By mark. */
export const memorySchema = v.record(v.string(), sentSchema);
export type Memory = v.InferOutput<typeof memorySchema>;

export interface Step {
  readonly action: 'create' | 'update' | 'delete';
  readonly mark: string;
  readonly label: string;
  readonly issue?: string;
  readonly entry?: LabelledEntry;
}

/** The steps that make the server equal to the entries. Deletions and updates go before creations, to free up time. */
export function stepsFor(entries: readonly LabelledEntry[], memory: Memory, from: CalendarDate): Step[] {
  const wanted = new Set(entries.map(({ mark }) => mark));
  const deletions = Object.entries(memory)
    .filter(([mark, { date, id, isInDoubt }]) => !wanted.has(mark) && date >= from && (id || isInDoubt))
    .map(([mark, { label, issue }]): Step => ({ action: 'delete', mark, label, issue }));
  const others = entries.flatMap((entry): Step[] => {
    const { mark, label, issue } = entry;
    const sent = memory[mark];
    return sent?.id && sent.hash === entry.hash
      ? []
      : [{ action: sent?.id ? 'update' : 'create', mark, label, issue, entry }];
  });
  return [...deletions, ...others.sort((a, b) => Number(a.action === 'create') - Number(b.action === 'create'))];
}

export interface PushJob {
  readonly tracker: TrackerClient;
  readonly entries: readonly LabelledEntry[];
  readonly from: CalendarDate;
  readonly today: CalendarDate;
  readonly prefix: string;
  readonly listsByIssue: boolean;
  /** `memory` and `compared` are changed in place. `save` is called whenever they must be on the disk. */
  readonly memory: Memory;
  /** The issues that were compared with the server since the plugin was added or reset. '' is the whole account. */
  readonly compared: Set<string>;
  save(): void;
  readonly triesRefused: boolean;
  hasTime(): boolean;
}

/** Whether the entry no longer exists. Clockify says so with a 400. */
const isGone = (error: unknown) =>
  error instanceof Rejected && (error.status === 404 || /^time entry doesn't belong to workspace/i.test(error.reason));

/** A server that stores hours or minutes returns a rounded length. */
const SLACK_SECONDS = 18;

export class Push {
  private readonly wanted: ReadonlyMap<string, LabelledEntry>;

  constructor(private readonly job: PushJob) {
    this.wanted = new Map(job.entries.map((entry) => [entry.mark, entry]));
  }

  private note(mark: string, sent: Sent | undefined): void {
    if (sent) this.job.memory[mark] = sent;
    else delete this.job.memory[mark];
  }

  private scopeOf = ({ issue }: { readonly issue?: string }) => (this.job.listsByIssue ? (issue ?? '') : '');

  private async remove(id: string, issue: string | undefined): Promise<void> {
    await this.job.tracker.remove(id, issue).catch((error) => isGone(error) || Promise.reject(error));
  }

  /** Updates the memory of one mark from the entries that the server has under it. */
  private async adopt(mark: string, copies: readonly RemoteEntry[]): Promise<void> {
    const [sent, entry] = [this.job.memory[mark], this.wanted.get(mark)];
    const own = copies.find(({ id }) => id === sent?.id) ?? copies[0];
    if (!own) {
      // The person may have edited the mark away, so an entry with an id is recreated only if an update finds it gone.
      if (sent) this.note(mark, { ...sent, hash: 0, isInDoubt: undefined, mayBeTwice: sent.isInDoubt });
      return;
    }
    for (const twin of sent?.mayBeTwice ? copies.filter((each) => each !== own) : [])
      await this.remove(twin.id, twin.issue).catch((error) => error instanceof Rejected || Promise.reject(error));
    const isAsWanted = entry && entry.issue === own.issue && Math.abs(entry.seconds - own.seconds) <= SLACK_SECONDS;
    const hash = sent && (sent.isInDoubt || sent.id === own.id) ? sent.hash : isAsWanted ? entry.hash : 0;
    this.note(mark, {
      date: own.date,
      label: sent?.label ?? entry?.label ?? own.date,
      issue: own.issue,
      id: own.id,
      hash,
      refused: sent?.refused,
    });
  }

  /**
   * Compares a scope with the server: all of it the first time, and later only the entries whose outcome is unknown.
   */
  private async compare(scope: string, known: readonly [string, Sent][]): Promise<void> {
    const { tracker, prefix, compared, from, today } = this.job;
    const isFirst = !compared.has(scope);
    const open = known.filter(([, sent]) => isFirst || sent.isInDoubt || (sent.mayBeTwice && sent.id));
    if (!isFirst && open.length === 0) return;
    const dates = isFirst ? [from, today] : open.map(([, { date }]) => date).sort();
    const search = { from: dates[0] ?? from, to: dates.at(-1) ?? today, prefix: MARK_START, issue: scope || undefined };
    // Ignore an issue that cannot be read. Sending its entries will fail too, and show the server's reason.
    const { found, since = search.from } = await tracker
      .find(search)
      .catch((error) => (scope && error instanceof Rejected ? { found: [], since: '9999' } : Promise.reject(error)));
    // An entry that was sent for another folder is ours too, if we would send the same task and day.
    const markOf = ({ marked, date }: RemoteEntry) => {
      const mark = date >= from ? markIn(marked, prefix, date) : undefined;
      return mark && (marked.includes(mark) || this.wanted.has(mark) || this.job.memory[mark]) ? mark : undefined;
    };
    const copies = grouped(new Map(found.map((each) => [each.id, each])).values(), markOf);
    for (const mark of isFirst ? copies.keys() : [])
      if (mark && !this.job.memory[mark]) await this.adopt(mark, copies.get(mark) ?? []);
    for (const [mark, sent] of open) {
      if (sent.date >= since || copies.has(mark)) await this.adopt(mark, copies.get(mark) ?? []);
      else this.note(mark, { ...sent, isInDoubt: (sent.isInDoubt && !isFirst) || undefined, mayBeTwice: undefined });
    }
    compared.add(scope);
    this.job.save();
  }

  private async create(entry: LabelledEntry): Promise<void> {
    const { mark, date, label, issue, hash } = entry;
    const intent = { date, label, issue, hash, mayBeTwice: this.job.memory[mark]?.mayBeTwice };
    this.note(mark, { ...intent, isInDoubt: true });
    this.job.save();
    try {
      this.note(mark, { ...intent, id: await this.job.tracker.create(entry) });
    } catch (error) {
      // Only a refusal is certain. After a server error, the entry may have been created all the same.
      if (error instanceof Rejected || (error instanceof TryLater && error.status < 500)) this.note(mark, intent);
      throw error;
    }
  }

  private async take({ mark, entry }: Step): Promise<void> {
    const sent = this.job.memory[mark];
    if (sent?.id) {
      this.note(mark, { ...sent, hash: 0 });
      this.job.save();
      if (entry && entry.issue === sent.issue) {
        const isThere = await this.job.tracker.update(sent.id, entry).then(
          () => true,
          (error) => (isGone(error) ? false : Promise.reject(error)),
        );
        if (isThere) return this.note(mark, { ...sent, label: entry.label, hash: entry.hash, refused: undefined });
      } else await this.remove(sent.id, sent.issue);
      this.note(mark, undefined);
    }
    if (entry) await this.create(entry);
  }

  private async attempt(step: Step): Promise<void> {
    const { memory, triesRefused } = this.job;
    const [before, hash] = [memory[step.mark], step.entry?.hash ?? 0];
    if (before?.isInDoubt || (before?.refused?.hash === hash && !triesRefused)) return;
    try {
      await this.take(step);
    } catch (error) {
      const sent = memory[step.mark];
      if (!(error instanceof Rejected) || !sent) throw error;
      // The server's entry is unchanged, so restore its hash.
      this.note(step.mark, {
        ...sent,
        hash: sent.id ? (before?.hash ?? 0) : 0,
        refused: { hash, reason: error.message },
      });
    }
  }

  /** Returns whether it finished in time. */
  async run(): Promise<boolean> {
    const { entries, memory, from, hasTime } = this.job;
    const known = grouped(
      Object.entries(memory).filter(([, { date }]) => date >= from),
      ([, sent]) => this.scopeOf(sent),
    );
    try {
      for (const scope of new Set([
        ...(this.job.listsByIssue ? [] : ['']),
        ...known.keys(),
        ...entries.map(this.scopeOf),
      ])) {
        if (!hasTime()) return false;
        await this.compare(scope, known.get(scope) ?? []);
      }
      for (const step of stepsFor(entries, memory, from)) {
        if (!hasTime()) return false;
        await this.attempt(step);
      }
      return true;
    } finally {
      this.job.save();
    }
  }

  /** The steps that are still undone, each with the reason. */
  refusals(): string[] {
    const { entries, memory, from } = this.job;
    return stepsFor(entries, memory, from).flatMap(({ action, mark, label, entry }) => {
      const { isInDoubt, refused } = memory[mark] ?? {};
      const what = action === 'delete' ? `the removal of ${label}` : label;
      if (isInDoubt)
        return `${what}: its reply was lost. The next run looks for it. If the server no longer shows that day, delete it there and use todo-sync reset.`;
      return refused?.hash === (entry?.hash ?? 0) ? `${what}: ${refused.reason}` : [];
    });
  }
}
