import type { Context } from '../../../app/context.ts';
import { EXCHANGE_WRITE, transact } from '../../../app/transact.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { LOCAL } from '../../../model/records/session.ts';
import type { Draft } from '../../../model/state/draft.ts';
import { withoutRemoteClocks } from '../../../model/time/period.ts';
import { askForLead, type Machine, setLeft } from '../document/machine-list.ts';
import { type Joined, joinedOf } from '../membership.ts';
import type { MachineListChange } from '../merge/merge-remote.ts';
import { keepAsPeriods } from '../merge/merge-store.ts';
import { type ExchangeResult, exchange, whileLocked } from './exchange.ts';
import { keepReplica } from './kept-replica.ts';

export function requireJoined(context: Context): Joined {
  const joined = joinedOf(context);
  if (joined) return joined;
  throw new Refusal(
    'not-joined',
    'This store is not shared with other machines.',
    'Share it with: todo-sync join PLACE',
  );
}

function findMachine(machines: readonly Machine[], text: string): Machine {
  const fitting = machines.filter(({ id, name }) => id === text || name.toLowerCase() === text.trim().toLowerCase());
  if (fitting[0] && fitting.length === 1) return fitting[0];
  if (fitting[0])
    throw new Refusal(
      'usage',
      `Two machines are called "${text}".`,
      `Name one by its id: ${fitting.map(({ id }) => id).join(', ')}`,
    );
  throw new Refusal(
    'not-found',
    `There is no machine "${text}".`,
    `There are: ${machines.map(({ name }) => name).join(', ')}`,
  );
}

export const nameLead = (context: Context, name: string, mayPrompt: boolean): Promise<ExchangeResult> =>
  exchange(context, requireJoined(context), {
    isAsked: true,
    mayPrompt,
    changeMachines: ({ document }, machines) => askForLead(document, findMachine(machines, name).id),
  });

/** Marks a machine as having left. The time on its clocks is kept, as periods. */
const retiring =
  (idIn: (machines: readonly Machine[]) => string): MachineListChange =>
  (merge, machines, heard) => {
    const id = idIn(machines);
    setLeft(merge.document, id, heard[id]?.sequence ?? 0);
    keepAsPeriods(merge, heard[id]?.clocks ?? []);
  };

/** For a machine that is lost, or will not be used again. */
export const retire = (context: Context, name: string, mayPrompt: boolean): Promise<ExchangeResult> =>
  exchange(context, requireJoined(context), {
    isAsked: true,
    mayPrompt,
    changeMachines: retiring((machines) => findMachine(machines, name).id),
  });

/** The store keeps all its data. If the other machines could not be told, returns why. */
export async function leave(context: Context, mayPrompt: boolean): Promise<Refusal | undefined> {
  const joined = requireJoined(context);
  const failure = await exchange(context, joined, {
    isAsked: true,
    mayPrompt,
    changeMachines: retiring(() => joined.id),
  }).then(
    () => undefined,
    (error) => (error instanceof Refusal ? error : Promise.reject(error)),
  );
  const settle = (draft: Draft) => {
    for (const task of draft.clockedElsewhere()) draft.put(withoutRemoteClocks(task, draft.now, draft));
  };
  await whileLocked(context, joined.directory, async () => {
    keepReplica(context, joined);
    transact({ ...context, session: LOCAL, isPerson: true, isForced: true }, settle, EXCHANGE_WRITE);
  });
  return failure;
}
