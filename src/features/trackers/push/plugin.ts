import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { configDirectory, saveJson } from '../../../app/config-directory.ts';
import { type Context, readStore } from '../../../app/context.ts';
import { dateAt } from '../../../base/dates/calendar-date.ts';
import { readOptionalJson } from '../../../base/system/optional-json.ts';
import { BUDGET_MS, type RunReport, readSettings } from '../plugins/bundled.ts';
import { type Memory, memorySchema, Push, type Step, stepsFor } from './engine.ts';
import { entriesDue, prefixOf } from './entries.ts';
import { destinationOf, type PushSettings, serviceOf, settingsSchema, trackerFor } from './settings.ts';

/** This file survives `reset` and `rm`, because a server may not list its older entries. */
const memoryFile = (context: Context, settings: PushSettings) =>
  path.join(configDirectory(context), 'sent', `${destinationOf(settings)}.json`);

const readMemory = (context: Context, settings: PushSettings): Memory | undefined =>
  readOptionalJson(memoryFile(context, settings), memorySchema);

const dueIn = (context: Context, settings: PushSettings) =>
  readStore(context, (state, now) => entriesDue(state, settings, now));

/** What a run would do, judging by what has been sent. It makes no request. */
export function planRun(context: Context, settings: PushSettings): { steps: Step[]; leftOut: readonly string[] } {
  const { entries, leftOut } = dueIn(context, settings);
  return { steps: stepsFor(entries, readMemory(context, settings) ?? {}, settings.from), leftOut };
}

/** Makes the tracker equal to the timesheet. */
export async function pushEntries(context: Context, settingsFile: string, report: RunReport): Promise<void> {
  const settings = readSettings(settingsFile, settingsSchema, 'tracker');
  const deadline = Date.now() + BUDGET_MS;
  const { entries, leftOut } = dueIn(context, settings);
  for (const line of leftOut) report.leftOut.push(line);
  const comparedFile = path.join(context.cwd, 'compared.json');
  const remembered = readMemory(context, settings);
  if (!remembered) fs.rmSync(comparedFile, { force: true });
  const memory = remembered ?? {};
  const compared = new Set(readOptionalJson(comparedFile, v.array(v.string())));
  let saved = { memory: JSON.stringify(remembered), scopes: compared.size };
  const service = serviceOf(settings);
  const push = new Push({
    tracker: trackerFor(settings, context.env),
    entries,
    from: settings.from,
    today: dateAt(context.now()),
    prefix: prefixOf(settings.folder),
    listsByIssue: service.listsByIssue ?? false,
    memory,
    compared,
    save() {
      const now = { memory: JSON.stringify(memory), scopes: compared.size };
      if (now.memory !== saved.memory) saveJson(memoryFile(context, settings), memory);
      if (now.scopes !== saved.scopes) saveJson(comparedFile, [...compared]);
      saved = now;
    },
    triesRefused: report.isAsked,
    hasTime: () => Date.now() < deadline,
  });
  try {
    report.isDone = await push.run();
  } finally {
    for (const line of push.refusals()) report.refused.push(line);
  }
}
