import { type Host, storeHome, usualStore } from '../../app/context.ts';
import { bestEffort } from '../../base/system/errors.ts';
import { CLIENTS, type Client } from '../agents/clients/index.ts';
import { Plan, realPath } from '../agents/config-files/plan.ts';
import { installIn } from '../agents/profile/command.ts';
import { installedHooks } from '../agents/setup/hooks.ts';
import { placeOf } from '../agents/setup/places.ts';

/** The clients whose user-level hooks write to a different store when they start without `TODO_HOME`. */
export function secondStores(host: Host): { client: Client; store: string }[] {
  return CLIENTS.flatMap((client) => {
    const [hook] = bestEffort(() => installedHooks(new Plan(), placeOf(host, client))) ?? [];
    const store = hook && (installIn(hook.command)?.store ?? usualStore(host));
    return store && realPath(store) !== realPath(storeHome(host)) ? { client, store } : [];
  });
}
