import { joined } from '../../src/base/text/text.ts';
import { clientSummaries } from '../../src/features/billing/model/clients.ts';
import { Sandbox } from './sandbox.ts';

/**
 * It is 2026-07-01. Client 1, acme, pays 100 EUR with 19% tax, and has 2 Login and 3 Search. Client 4, globex, pays
 * 80 USD, and has 5 Export. On June 10, Login has 09:00 to 11:00, Export 11:00 to 12:00, and Search 13:00 to 13:20.
 */
export async function twoClients<T extends Sandbox>(box: T = new Sandbox() as T): Promise<T> {
  box.env.TODO_NOW = '2026-07-01T09:00:00Z';
  await box.ok(
    'task add acme',
    'task add Login --parent 1',
    'task add Search --parent 1',
    'task add globex',
    'task add Export --parent 4',
    'config set sender Studio',
    'terms set 1 --rate 100 --currency EUR --tax 19 --address Acme',
    'terms set 4 --rate 80 --currency USD --tax 0 --address Globex',
    worked(2, '06-10 09:00', '11:00'),
    worked(5, '06-10 11:00', '12:00'),
    worked(3, '06-10 13:00', '13:20'),
  );
  return box;
}

export const worked = (task: number, from: string, to: string): string =>
  `time add ${task} --from "2026-${from}" --to ${to}`;

/** Such as "Login 2 x 100.00 = 200.00", or for a charge "Train = 89.00". */
export const linesIn = ({ lines }) =>
  lines.map(
    ({ title, hours, rate, amount, adjusts }) =>
      `${joined(' ', title, hours !== null && `${hours} x ${rate}`)} = ${amount}${adjusts ? ` for ${adjusts}` : ''}`,
  );

/** The error of a command that must fail and change nothing. */
export async function refusalIn(box: Sandbox, line: string, env = {}, stdin = '') {
  const before = box.head().rev;
  const { code, out } = await box.todo(`${line} --json`, env, stdin);
  if (code === 0 || box.head().rev !== before) throw new Error(`todo ${line} was not refused`);
  return { exit: code, ...JSON.parse(out).error };
}

/** What Money shows of a client. */
export function summaryIn(box: Sandbox, client = 1) {
  const { store, now } = box.context();
  return store.read((state) => clientSummaries(state, now()).find(({ task }) => task.id === client));
}
