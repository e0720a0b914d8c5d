import { secondStores } from '../agents/doctor/second-store.ts';
import type { Context } from '../app/context.ts';
import { isDiskFull } from '../storage/faults.ts';

/** What keeps time from being recorded. It reads the clients' settings, so it is looked at only now and then. */
export const troublesOf = (context: Context): string[] => [
  ...(isDiskFull(context.store.directory) ? ['The disk is full: time is being lost'] : []),
  ...(context.isDemo ? [] : secondStores(context)).map(({ client }) => `${client} feeds another store: todo doctor`),
];
