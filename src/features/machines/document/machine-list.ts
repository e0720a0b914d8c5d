import type { SharedDocument } from './document.ts';

// Which machines there are, and which of them leads.

const MACHINES = 'machines';

export interface Machine {
  readonly id: string;
  readonly name: string;
  readonly isLead: boolean;
  /** It has been named as the next lead, and the current lead has not handed over yet. */
  readonly isNext: boolean;
}

interface Entry {
  readonly name: string;
  /** For sorting: how many machines it saw when it joined, and when that was. */
  readonly place: number;
  readonly at: number;
}

function entriesOf(document: SharedDocument): (Entry & { id: string })[] {
  const entries = [...document.entries(MACHINES)].filter(([key]) => key.startsWith('machine '));
  return entries
    .map(([key, entry]) => ({ ...(entry as Entry), id: key.slice('machine '.length) }))
    .sort((a, b) => a.place - b.place || a.at - b.at || (a.id < b.id ? -1 : 1));
}

/** A machine that was given up for lost is back as soon as it shares a newer file. */
export const hasLeft = (document: SharedDocument, id: string, sequence: number): boolean =>
  sequence <= Number(document.entries(MACHINES).get(`left ${id}`) ?? -1);

export const machineNameOf = (document: SharedDocument, id: string | undefined): string | undefined =>
  id && (document.entries(MACHINES).get(`machine ${id}`) as Entry | undefined)?.name;

type AllHeard = Readonly<Record<string, { readonly sequence: number }>>;

const presentIn = (document: SharedDocument, heard: AllHeard) =>
  entriesOf(document).filter(({ id }) => !hasLeft(document, id, heard[id]?.sequence ?? 0));

/** In order of joining. The first one leads, unless the lead has been handed over. */
export function machinesIn(document: SharedDocument, heard: AllHeard): Machine[] {
  const present = presentIn(document, heard);
  const [named, next] = ['lead', 'next'].map((key) =>
    present.find(({ id }) => id === document.entries(MACHINES).get(key)),
  );
  const lead = named ?? present[0];
  return present.map(({ id, name }) => ({ id, name, isLead: id === lead?.id, isNext: id === next?.id }));
}

/** Adds a machine if it is not listed, and returns its name. If two have one name, the later to join gets a number. */
export function addMachine(
  document: SharedDocument,
  { id, name, at }: { id: string; name: string; at: number },
  heard: AllHeard,
): string {
  if (!machineNameOf(document, id))
    document.set(MACHINES, `machine ${id}`, { name, place: entriesOf(document).length, at } satisfies Entry);
  const taken = new Set<string>();
  for (const { id: each, ...entry } of presentIn(document, heard)) {
    let free = entry.name;
    for (let count = 2; taken.has(free.toLowerCase()); count++) free = `${entry.name}-${count}`;
    taken.add(free.toLowerCase());
    document.set(MACHINES, `machine ${each}`, { ...entry, name: free });
  }
  return machineNameOf(document, id) ?? name;
}

export const askForLead = (document: SharedDocument, id: string): void => document.set(MACHINES, 'next', id);

/**
 * Only the lead hands over, so that its invoices arrive together with the handover. If the lead has left, any machine
 * does it. `before` lists the machines before anyone left in this exchange.
 */
export function handOverLead(document: SharedDocument, own: string, before: readonly Machine[], heard: AllHeard): void {
  const [old, now] = [before.find(({ isLead }) => isLead), machinesIn(document, heard)];
  const hasGone = !now.some(({ id }) => id === old?.id);
  const next = now.find(({ isNext }) => isNext) ?? (hasGone ? now[0] : undefined);
  if (!next || !(hasGone || old?.id === own)) return;
  document.set(MACHINES, 'lead', next.id);
  document.set(MACHINES, 'next', undefined);
}

/** `sequence` is that of the machine's last file. */
export const setLeft = (document: SharedDocument, id: string, sequence: number): void =>
  document.set(MACHINES, `left ${id}`, sequence);
