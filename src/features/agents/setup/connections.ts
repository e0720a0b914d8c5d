import fs from 'node:fs';
import type { Host } from '../../../app/context.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import type { Client } from '../clients/index.ts';
import { CLIENTS, PROFILES } from '../clients/index.ts';
import { Plan } from '../config-files/plan.ts';
import { programOf } from '../profile/program.ts';
import { installedHooks } from './hooks.ts';
import { placeOf, placesOf } from './places.ts';

export interface ConnectionProblem {
  readonly client: Client;
  /** `not-connected` is solved by setup. `not-trusted` can only be solved by the person, inside the client. */
  readonly kind: 'not-connected' | 'not-trusted';
  readonly remedy: string;
}

/** A client is installed if its program is on PATH, or it has a user-level directory. */
const isInstalled = (host: Host, client: Client): boolean =>
  fs.existsSync(placeOf(host, client).directory) || programOf(host, client) !== undefined;

export function problemOf(host: Host, client: Client): ConnectionProblem | undefined {
  const plan = new Plan();
  const connected = placesOf(host, client)
    .map((place) => ({ place, hooks: installedHooks(plan, place) }))
    .filter(({ hooks }) => hooks.length > 0);
  if (connected.length === 0) return { client, kind: 'not-connected', remedy: `Run: todo setup ${client}` };
  const { trust } = PROFILES[client];
  // One trusted copy of the hooks is enough to track time.
  if (!trust || connected.some(({ place, hooks }) => trust.check(plan, place, hooks).status === 'ok')) return undefined;
  return { client, kind: 'not-trusted', remedy: trust.step };
}

/**
 * The installed clients that will not run our hooks in this directory. It reads a few settings files and starts no
 * process. A client whose settings cannot be read is left out: setup would refuse them, and doctor reports them.
 */
export const connectionProblems = (host: Host): ConnectionProblem[] =>
  CLIENTS.filter((client) => isInstalled(host, client)).flatMap(
    (client) => bestEffort(() => problemOf(host, client)) ?? [],
  );
