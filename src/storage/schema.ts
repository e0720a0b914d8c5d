import * as v from 'valibot';
import { ACTIVITIES, ITEM_STATUSES, PERIOD_KINDS, PROOF_KINDS } from '../core/model.ts';

/** Raise it, and add a migration, whenever an older program would misread what a newer one writes. */
export const FORMAT = 2;

export const ARCHIVE_NAME = /archive-\d+-[a-z0-9]+\.json/;

const YEAR_10000 = 253_402_300_800;

function buildSchemas() {
  // Objects are loose throughout: fields that this version does not know are carried along untouched.
  const whole = v.custom<number>((value) => Number.isSafeInteger(value) && (value as number) >= 0, 'a whole number');
  const instant = v.custom<number>(
    (value) => Number.isInteger(value) && (value as number) >= 0 && (value as number) < YEAR_10000,
    'whole seconds since 1970',
  );
  const positive = v.pipe(whole, v.minValue(1));
  const text = v.string();
  const maybe = v.optional;
  const beatFields = {
    beats: maybe(
      v.array(v.looseObject({ session: text, window: positive, project: maybe(text), at: v.array(instant) })),
    ),
    unlistedUntil: maybe(instant),
  };
  const clockFields = { start: instant, lastBeat: instant, window: positive, ...beatFields };

  /** id, start, end, kind, last beat, other fields. A row parses several times faster than an object. */
  const period = v.tuple([
    whole,
    instant,
    instant,
    v.picklist(PERIOD_KINDS),
    v.nullish(instant),
    maybe(v.looseObject({ by: maybe(text), ...beatFields })),
  ]);

  const finding = { result: maybe(text), from: maybe(v.array(whole)) };

  const item = v.looseObject({
    id: whole,
    text,
    status: v.picklist(ITEM_STATUSES),
    reason: maybe(text),
    ...finding,
    after: maybe(v.array(whole)),
    verify: maybe(v.picklist(PROOF_KINDS)),
    expect: maybe(v.array(text)),
    receipts: maybe(
      v.array(
        v.looseObject({
          id: text,
          command: v.array(text),
          directory: text,
          scope: whole,
          start: instant,
          end: maybe(instant),
        }),
      ),
    ),
    citations: maybe(v.array(v.looseObject({ source: text, quote: text, sha256: text, scope: whole, at: instant }))),
    earlier: maybe(v.array(v.looseObject({ ...finding, scope: whole }))),
  });

  const allocation = v.looseObject({
    turns: maybe(whole),
    seconds: maybe(whole),
    usedTurns: whole,
    usedSeconds: whole,
    grantedAt: instant,
    grantedRev: whole,
  });

  const task = v.looseObject({
    id: positive,
    rev: whole,
    title: text,
    type: text,
    parent: v.nullable(whole),
    created: instant,
    note: maybe(text),
    link: maybe(text),
    pausedAt: maybe(instant),
    closedAt: maybe(instant),
    scopes: maybe(v.array(v.looseObject({ text, at: instant }))),
    allocation: maybe(allocation),
    origin: maybe(text),
    clock: v.nullable(v.looseObject(clockFields)),
    periods: v.pipe(
      v.array(period),
      v.check(
        (rows) => rows.every(([, start, end], index) => start < end && start >= (rows[index - 1]?.[2] ?? 0)),
        'periods in order of time, each ending after it starts and before the next',
      ),
    ),
    gaps: v.array(
      v.pipe(
        v.looseObject({ id: whole, start: instant, end: instant }),
        v.check((gap) => gap.start < gap.end, 'a gap that ends after it starts'),
      ),
    ),
    items: v.array(item),
  });

  const session = v.looseObject({
    id: text,
    task: v.nullable(whole),
    seen: instant,
    lastBeat: maybe(instant),
    previous: maybe(whole),
    afterHold: maybe(whole),
    afterResume: maybe(whole),
    moves: maybe(
      v.pipe(
        v.array(
          v.looseObject({
            at: instant,
            rev: whole,
            window: whole,
            task: v.nullable(whole),
            hold: maybe(v.looseObject({ until: instant })),
          }),
        ),
        v.nonEmpty(),
      ),
    ),
    ended: maybe(v.boolean()),
    client: maybe(text),
    heard: maybe(whole),
    presence: maybe(
      v.looseObject({
        activity: v.picklist(ACTIVITIES),
        at: instant,
        directory: maybe(text),
        pane: maybe(text),
        tmux: maybe(text),
        scheduled: maybe(v.array(whole)),
        dialogs: maybe(v.array(v.looseObject({ call: whole, at: instant }))),
      }),
    ),
    told: maybe(
      v.looseObject({
        directories: v.array(text),
        task: v.nullable(whole),
        items: v.record(text, whole),
        gaps: v.array(whole),
      }),
    ),
    undo: maybe(v.pipe(text, v.regex(/^[\w-]+$/))),
  });

  const titled = v.looseObject({ id: whole, title: text });

  const contents = {
    sessions: v.array(session),
    deleted: v.array(v.looseObject({ id: whole, rev: whole })),
    tasks: v.pipe(
      v.array(task),
      v.check((tasks) => new Set(tasks.map(({ id }) => id)).size === tasks.length, 'each task id once'),
    ),
  };

  const archiveRef = v.looseObject({
    file: v.pipe(text, v.regex(new RegExp(`^${ARCHIVE_NAME.source}$`))),
    rev: whole,
    /** The file's length. While it holds, the file is taken to be as written, and searched without parsing. */
    bytes: whole,
    /** Where the older bindings end; 0 if there are none. */
    sessionBytes: whole,
  });

  const head = v.looseObject({
    format: v.picklist([1, FORMAT]),
    storeId: text,
    firstRev: maybe(whole),
    rev: whole,
    next: v.looseObject({ task: positive, item: positive, period: positive, gap: positive }),
    settings: v.looseObject({ window: positive, weekStart: v.pipe(whole, v.maxValue(6)) }),
    archive: v.nullable(archiveRef),
    unassigned: v.array(v.looseObject({ id: whole, session: text, ...clockFields, end: maybe(instant) })),
    work: v.array(v.looseObject({ task: whole, start: instant, end: instant })),
    places: v.array(v.looseObject({ directory: text, folder: maybe(titled), tasks: v.array(titled) })),
    clients: v.record(text, instant),
    ...contents,
  });

  return { head, task, archive: v.looseObject(contents) };
}

type Schemas = ReturnType<typeof buildSchemas>;
let built: Schemas | undefined;

/** Built when first needed, which for a hook is almost never. */
export const schemas = (): Schemas => (built ??= buildSchemas());

export type StoredTask = v.InferOutput<Schemas['task']>;
export type StoredArchive = v.InferOutput<Schemas['archive']>;
export type HeadFile = v.InferOutput<Schemas['head']>;
export type ArchiveRef = NonNullable<HeadFile['archive']>;

/** Returns the checked value, or says where the first fault is. */
export function conform<S extends v.GenericSchema>(schema: S, value: unknown): v.InferOutput<S> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const wanted = issue.type === 'custom' || issue.type === 'check' ? issue.message : issue.expected;
  const place = v.getDotPath(issue) ?? 'the file';
  throw new SyntaxError(issue.input === undefined ? `${place} is missing` : `${place} should be ${wanted}`);
}
