import fs from 'node:fs';
import type { Context } from '../../../app/context.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { listDirectory, randomName, replaceFile } from '../../../base/system/files.ts';

// Not every client lets its session id be chosen, and binding ahead would leave a conversation behind that never began.
// So `todo-run` writes a ticket and names it in the client's environment, and the first hook uses it up. Whatever
// inherits the variable later, such as a nested client, finds no ticket.

export const TICKET_VAR = 'TODO_LAUNCH';
const DIRECTORY = 'launches';

export interface Ticket {
  readonly name: string;
  readonly client: string;
  /** The task to bind the conversation to. */
  readonly task: number;
  readonly at: number;
  /** The `todo-run` that waits for the client. */
  readonly pid: number;
}

export function readTicket({ store }: Context, name: string | undefined): Ticket | undefined {
  if (!name || !/^[a-z0-9]+$/.test(name)) return undefined;
  return bestEffort(() => {
    const { client, task, at, pid } = JSON.parse(fs.readFileSync(store.path(DIRECTORY, name), 'utf8'));
    const isValid = typeof client === 'string' && [task, at, pid].every(Number.isInteger);
    return isValid ? { name, client, task, at, pid } : undefined;
  });
}

export const removeTicket = ({ store }: Context, { name }: Ticket): void =>
  bestEffort(() => fs.unlinkSync(store.path(DIRECTORY, name)));

const allTickets = (context: Context): Ticket[] =>
  bestEffort(() => listDirectory(context.store.path(DIRECTORY)))?.flatMap((name) => readTicket(context, name) ?? []) ??
  [];

/** The clients that have been started, and have not run a hook yet. */
export const openTickets = (context: Context): Ticket[] =>
  allTickets(context).filter(({ pid }) => context.isAlive(pid));

/** Also removes the tickets that a killed `todo-run` left behind. */
export function issueTicket(context: Context, client: string, task: number): Ticket {
  const { store, pid } = context;
  for (const old of allTickets(context)) if (!context.isAlive(old.pid)) removeTicket(context, old);
  const [name, fields] = [randomName(), { client, task, at: context.now(), pid }];
  fs.mkdirSync(store.path(DIRECTORY), { recursive: true, mode: 0o700 });
  replaceFile(store.path(DIRECTORY, name), JSON.stringify(fields), store.mode);
  return { name, ...fields };
}
