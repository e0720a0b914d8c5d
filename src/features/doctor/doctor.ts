import type { Context } from '../../app/context.ts';
import { checking, type Finding, fault, note, ok } from '../../app/finding.ts';
import { formatMoment } from '../../base/dates/format.ts';
import { bestEffort } from '../../base/system/errors.ts';
import { CLIENTS, type Client } from '../agents/clients/index.ts';
import { Plan } from '../agents/config-files/plan.ts';
import { subjectOf } from '../agents/profile/place.ts';
import { placesOf } from '../agents/setup/places.ts';
import { shortPath } from '../agents/short-path.ts';
import { checkMachines } from '../machines/checks.ts';
import { failingPlugins, readStatus } from '../trackers/plugins/status.ts';
import { checkAccess, checkHooks } from './client.ts';
import { checkProgram, todoOnPath } from './program.ts';
import { secondStores } from './second-store.ts';
import { checkHookErrors, checkStore } from './store.ts';

function lastBeatFinding(client: Client, at: number | undefined, now: number): Finding {
  if (at !== undefined) return ok(client, `Its last real beat was on ${formatMoment(at, now)}.`);
  return note(client, 'No real beat has come from it yet.', `Restart ${client} and send it a message.`);
}

/** Changes nothing outside its scratch directories. */
export function diagnose(context: Context): Finding[] {
  const files = new Plan();
  const program = todoOnPath(context);
  let lastBeats: Readonly<Record<string, number>> = {};
  // A store that cannot be read gets a finding of its own.
  bestEffort(() => {
    lastBeats = context.store.read((state) => state.notes.clients);
  });
  const clients = CLIENTS.map((client) => ({
    client,
    hooks: checking(client, () =>
      placesOf(context, client).flatMap((place) =>
        checking(subjectOf(place), () => checkHooks(files, context, place, program)),
      ),
    ),
  }));
  return [
    checkProgram(
      context,
      program,
      clients.some(({ hooks }) => hooks.length > 0),
    ),
    ...checking('store', () => checkStore(context)),
    ...secondStores(context).map(({ client, store }) =>
      fault(
        client,
        `Unless it starts with this TODO_HOME, its hooks feed a second store: ${shortPath(context, store)}.`,
        `To have them feed this one: todo setup ${client}`,
      ),
    ),
    ...checking('machines', () => checkMachines(context)),
    ...failingPlugins(context).map((name) =>
      fault(
        'sync',
        `${name} fails: ${readStatus(context, name).error}`,
        `Mend the cause, and then: todo-sync run ${name}`,
      ),
    ),
    ...clients.flatMap(({ client, hooks }) => [
      ...(hooks.length > 0 ? hooks : [note(client, `Not set up. If you use it: todo setup ${client}`)]),
      ...(hooks.some(({ status }) => status === 'ok')
        ? checking(client, () => checkAccess(files, context, client))
        : []),
      ...(hooks.length > 0 || client in lastBeats ? [lastBeatFinding(client, lastBeats[client], context.now())] : []),
    ]),
    ...checking('hook errors', () => checkHookErrors(context, lastBeats)),
  ];
}
