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

// What the plugins that come with the program have in common.

/** Well inside the time that a plugin is given. What is left is done in the next run, at once. */
export const BUDGET_MS = 25_000;

/** A run has none of the person's environment, so those parts that decide whether a server is reached, and the zone, are kept. */
const KEPT_VARIABLES =
  /^(TZ|NODE_(OPTIONS|EXTRA_CA_CERTS|USE_SYSTEM_CA|USE_ENV_PROXY|TLS_REJECT_UNAUTHORIZED)|SSL_CERT_(FILE|DIR)|(HTTPS?|NO)_PROXY|(https?|no)_proxy)$/;
const PATH_VARIABLES = /_CERTS$|_CERT_/;

/** `command` is the one of todo-sync that runs it. */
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

/** What a run has to say. It fills this in as it goes, so that a run that fails has said it too. */
export class Report {
  isDone = true;
  /** What is not sent, for a reason that lies here. */
  readonly leftOut: string[] = [];
  /** What the server will not take. */
  readonly refused: string[] = [];

  /** The person has asked for this run, so what was refused before is tried again. */
  constructor(readonly isAsked: boolean) {}
}

/** Runs one of them by the contract of all plugins, and returns its exit code. */
export async function runBundled(
  { cwd }: Context,
  code: Refusal['code'],
  run: (report: Report) => Promise<void>,
): Promise<number> {
  const leftOutFile = path.join(cwd, LEFT_OUT_FILE);
  const report = new Report(!fs.existsSync(leftOutFile));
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
