import { type Host, storeHome, usualStore } from '../../app/context.ts';
import { bestEffort } from '../../platform/errors.ts';
import { CLIENTS, type Client } from '../clients.ts';
import { installIn } from '../setup/command.ts';
import { installedHooks } from '../setup/hooks.ts';
import { placeOf } from '../setup/places.ts';
import { Plan, realPath } from '../setup/plan.ts';

/** The clients whose own hooks feed another store than this one when they start with no `TODO_HOME`. */
export function secondStores(host: Host): { client: Client; store: string }[] {
  return CLIENTS.flatMap((client) => {
    const [hook] = bestEffort(() => installedHooks(new Plan(), placeOf(host, client))) ?? [];
    const store = hook && (installIn(hook.command)?.store ?? usualStore(host));
    return store && realPath(store) !== realPath(storeHome(host)) ? { client, store } : [];
  });
}
