import fs from 'node:fs';
import path from 'node:path';
import { quote } from 'shlex';
import type * as v from 'valibot';
import type { Context } from '../../../app/context.ts';
import { isoInstant } from '../../../base/dates/format.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { replaceFile } from '../../../base/system/files.ts';
import { readOptionalJson } from '../../../base/system/optional-json.ts';
import { TryLater } from '../http/http.ts';
import { installPlugin } from './manage.ts';
import { MORE_TO_DO } from './run.ts';
import { settingsFile } from './settings.ts';
import { LEFT_OUT_FILE, RETRY_FILE } from './status.ts';

// Code that the bundled plugins share.

/** Well within a plugin's time limit. Any work that is left goes into the next run, which starts at once. */
export const BUDGET_MS = 25_000;

/** Plugins run without the person's environment. The time zone and the variables needed to reach a server are saved. */
const KEPT_VARIABLES =
  /^(TZ|NODE_(OPTIONS|EXTRA_CA_CERTS|USE_SYSTEM_CA|USE_ENV_PROXY|TLS_REJECT_UNAUTHORIZED)|SSL_CERT_(FILE|DIR)|(HTTPS?|NO)_PROXY|(https?|no)_proxy)$/;
const PATH_VARIABLES = /_CERTS$|_CERT_/;

/** `command` is the hidden command of todo-sync that runs the plugin. */
export function installBundled(context: Context, name: string, command: string, settings: object): void {
  const file = settingsFile(context, name);
  const exports = Object.entries(context.env).flatMap(([variable, value]) =>
    value && KEPT_VARIABLES.test(variable)
      ? `export ${variable}=${quote(PATH_VARIABLES.test(variable) ? path.resolve(context.cwd, value) : value)}\n`
      : [],
  );
  installPlugin(context, name, `#!/bin/sh\n${exports.join('')}exec todo-sync ${command} ${quote(file)}\n`, settings);
}

export function readSettings<S extends v.GenericSchema>(
  file: string,
  schema: S,
  code: Refusal['code'],
): v.InferOutput<S> {
  const settings = readOptionalJson(file, schema);
  if (settings === undefined)
    throw new Refusal(code, `${file} is missing or damaged.`, 'Remove the plugin and add it again.');
  return settings;
}

/** The outcome of a run. It is filled in as the run goes, so that a failed run has one too. */
export class RunReport {
  isDone = true;
  /** What was not sent, because of a problem in the store. */
  readonly leftOut: string[] = [];
  /** What the server refused. */
  readonly refused: string[] = [];

  /** `isAsked`: the person started this run, so what was refused before is tried again. */
  constructor(readonly isAsked: boolean) {}
}

/** Runs a bundled plugin under the same contract as any other, and returns its exit code. */
export async function runBundled(
  { cwd }: Context,
  code: Refusal['code'],
  run: (report: RunReport) => Promise<void>,
): Promise<number> {
  const leftOutFile = path.join(cwd, LEFT_OUT_FILE);
  const report = new RunReport(!fs.existsSync(leftOutFile));
  try {
    await run(report);
  } catch (error) {
    if (!(error instanceof TryLater)) throw error;
    replaceFile(path.join(cwd, RETRY_FILE), isoInstant(error.at), 0o600);
    return MORE_TO_DO;
  } finally {
    replaceFile(leftOutFile, [...report.refused, ...report.leftOut].map((line) => `${line}\n`).join(''), 0o600);
  }
  const { isDone, refused } = report;
  if (!isDone || refused.length === 0) return isDone ? 0 : MORE_TO_DO;
  throw new Refusal(code, `The server refused ${refused.length}, and the rest is up to date.`, refused[0] ?? '');
}
