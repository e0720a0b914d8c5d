import type { Context } from '../../app/context.ts';
import { isDiskFull } from '../../store/faults.ts';
import { secondStores } from './second-store.ts';

/** What keeps time from being recorded. It reads the clients' settings, so it is looked at only now and then. */
export const troublesOf = (context: Context): string[] => [
  ...(isDiskFull(context.store.directory) ? ['The disk is full: time is being lost'] : []),
  ...(context.isDemo ? [] : secondStores(context)).map(({ client }) => `${client} feeds another store: todo doctor`),
];
