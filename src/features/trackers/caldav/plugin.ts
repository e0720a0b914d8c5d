import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { saveJson as save, servedEntries } from '../../../app/config-directory.ts';
import type { Context } from '../../../app/context.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { readOptionalJson } from '../../../base/system/optional-json.ts';
import { Rejected } from '../http/http.ts';
import { BUDGET_MS, type RunReport, readSettings } from '../plugins/bundled.ts';
import { type Cursor, cursorSchema } from '../plugins/status.ts';
import { Calendar } from './calendar.ts';
import { type ExportedTask, eventsOf, type Titles, tagIn } from './events.ts';

// The calendar plugin works like any other: it pulls with `todo export`, and keeps its state in its working directory.

export const settingsSchema = v.object({
  url: v.string(),
  user: v.string(),
  password: v.string(),
  /** Part of every UID, so that two stores can share a calendar and neither touches the other's events. */
  tag: v.pipe(v.string(), v.regex(/^[a-z0-9]+$/)),
  folder: v.optional(v.number()),
  from: v.optional(v.string()),
  ...servedEntries,
});

interface Exported extends Cursor {
  readonly tasks: readonly ExportedTask[];
  readonly deleted: readonly { readonly id: number }[];
}

interface Memory {
  titles: Titles;
  /**
   * The events that may be on the server, each with its task and a hash of what was sent. The hash is 0 if uncertain.
   */
  events: Record<string, [task: number, hash: number]>;
  /** The events that the server refused, each with the hash of what was sent, or 0 for a deletion. */
  refused?: Record<string, [hash: number, reason: string]>;
}

const memorySchema = v.custom<Memory>((json) => v.is(v.object({ titles: v.object({}), events: v.object({}) }), json));

const AT_ONCE = 4;

function pull(context: Context, cursor?: Cursor): Exported | undefined {
  const args = cursor ? ['--since', String(cursor.rev), '--store-id', cursor.storeId] : [];
  const { stdout, error } = context
    .childProcess()
    .spawnSync('todo', ['export', '--json', ...args], { env: context.env, encoding: 'utf8', maxBuffer: Infinity });
  if (error) throw error;
  const json = JSON.parse(stdout);
  if (json.error && json.error.code !== 'resync') throw new Refusal('caldav', json.error.message, json.error.hint);
  return json.error ? undefined : json;
}

/** Whether a folder was renamed or moved. That changes its tasks' events, though the export lists only the folder. */
function hasChangedFolder({ tasks }: Exported, titles: Titles): boolean {
  const changed = new Set(
    tasks
      .filter(({ id, title, parent }) => titles[id] && (titles[id][0] !== title || titles[id][1] !== parent))
      .map(({ id }) => id),
  );
  return changed.size > 0 && Object.values(titles).some(([, parent]) => parent !== null && changed.has(parent));
}

/** Runs jobs a few at a time, until all are done, one fails or time is up. Returns whether all were done. */
async function runJobs(jobs: (() => Promise<void>)[], deadlineMs: number): Promise<boolean> {
  const worker = async () => {
    try {
      while (Date.now() < deadlineMs && jobs.length > 0) await jobs.pop()?.();
    } catch (error) {
      jobs.length = 0;
      throw error;
    }
  };
  const failure = (await Promise.allSettled(Array.from({ length: AT_ONCE }, worker))).find(
    (each) => each.status === 'rejected',
  );
  if (failure) throw failure.reason;
  return jobs.length === 0;
}

/** Makes the calendar equal to the store. */
export async function syncCalendar(context: Context, settingsFile: string, report: RunReport): Promise<void> {
  const settings = readSettings(settingsFile, settingsSchema, 'caldav');
  const [cursorFile, memoryFile] = [path.join(context.cwd, 'cursor.json'), path.join(context.cwd, 'events.json')];

  const calendar = new Calendar({ ...settings, env: context.env });
  const remembered = readOptionalJson(memoryFile, memorySchema);
  const memory = remembered ?? { titles: {}, events: {} };

  const cursor = remembered && readOptionalJson(cursorFile, cursorSchema);
  const recent = cursor && pull(context, cursor);
  const isFull = !recent || hasChangedFolder(recent, memory.titles);
  const changes = isFull ? (pull(context) as Exported) : recent;
  if (isFull) {
    // Drop the cursor until the full pass ends. Otherwise, if the rename is undone meanwhile, half-sent changes would
    // stay.
    fs.rmSync(cursorFile, { force: true });
    const ours = (await calendar.names()).filter((name) => tagIn(name) === settings.tag);
    memory.events = Object.fromEntries(ours.map((name) => [name, memory.events[name] ?? [0, 0]]));
  }

  const titles: Titles = {
    ...(isFull ? {} : memory.titles),
    ...Object.fromEntries(changes.tasks.map(({ id, title, parent }) => [id, [title, parent]])),
  };
  const wanted = new Map(
    changes.tasks.flatMap((task) => eventsOf(task, titles, settings)).map((event) => [event.name, event]),
  );
  const touched = new Set([...changes.tasks, ...changes.deleted].map(({ id }) => id));
  const gone = Object.entries(memory.events)
    .filter(([name, [task]]) => !wanted.has(name) && (isFull || touched.has(task)))
    .map(([name]) => name);
  const stale = [...wanted.values()].filter(({ name, hash }) => memory.events[name]?.[1] !== hash);
  for (const { name, task } of wanted.values()) memory.events[name] = [task, memory.events[name]?.[1] ?? 0];
  // Note each event before sending it, so that a run that dies leaves no unknown event on the server.
  for (const name of [...gone, ...stale.map((event) => event.name)])
    memory.events[name] = [memory.events[name]?.[0] ?? 0, 0];

  const before = memory.refused ?? {};
  const refused: NonNullable<Memory['refused']> = {};
  memory.refused = refused;
  /** A refused event does not stop the others. It is not sent again until it changes or the person asks. */
  const job = (name: string, hash: number, send: () => Promise<void>) => {
    const earlier = before[name];
    if (earlier?.[0] === hash && !report.isAsked) refused[name] = earlier;
    const note = (error: unknown) => {
      if (!(error instanceof Rejected)) throw error;
      refused[name] = [hash, error.message];
    };
    return refused[name] ? [] : [() => send().catch(note)];
  };
  const jobs = [
    ...stale.flatMap(({ name, task, hash, text }) =>
      job(name, hash, async () => {
        await calendar.put(name, text());
        memory.events[name] = [task, hash];
      }),
    ),
    ...gone.flatMap((name) =>
      job(name, 0, async () => {
        await calendar.remove(name);
        delete memory.events[name];
      }),
    ),
  ];
  const hasChanges =
    jobs.length > 0 || isFull || changes.tasks.some(({ id }) => String(memory.titles[id]) !== String(titles[id]));
  if (jobs.length > 0) save(memoryFile, memory);
  let isDone = false;
  try {
    isDone = await runJobs(jobs, Date.now() + BUDGET_MS);
  } finally {
    if (hasChanges) save(memoryFile, isDone ? { ...memory, titles } : memory);
  }
  for (const [name, [hash, reason]] of Object.entries(refused))
    report.refused.push(`${hash ? 'the event' : 'the removal'} of ${/p\d+(?=\.ics$)/.exec(name)?.[0]}: ${reason}`);
  report.isDone = isDone;
  // Do not advance the cursor past a refused event, so that a later run gets it again.
  if (isDone && report.refused.length === 0) save(cursorFile, { storeId: changes.storeId, rev: changes.rev });
}
