import type { SharedDocument } from './document.ts';
import type { Heard } from './replica.ts';

// Which machines there are, and which of them leads.

const MACHINES = 'machines';

export interface Machine {
  readonly id: string;
  readonly name: string;
  readonly isLead: boolean;
}

interface Entry {
  readonly name: string;
  /** How many it knew to have joined before it, and when it did. */
  readonly place: number;
  readonly at: number;
}

function entriesOf(document: SharedDocument): (Entry & { id: string })[] {
  const entries = [...document.entries(MACHINES)].filter(([key]) => key.startsWith('machine '));
  return entries
    .map(([key, entry]) => ({ ...(entry as Entry), id: key.slice('machine '.length) }))
    .sort((a, b) => a.place - b.place || a.at - b.at || (a.id < b.id ? -1 : 1));
}

/** One that was given up for lost is back as soon as it says something new. */
export const hasLeft = (document: SharedDocument, id: string, sequence: number): boolean =>
  sequence <= Number(document.entries(MACHINES).get(`left ${id}`) ?? -1);

/** In the order in which they joined. The first leads, unless another has been named. */
export function machinesIn(
  document: SharedDocument,
  heard: Readonly<Record<string, Pick<Heard, 'sequence'>>>,
): Machine[] {
  const present = entriesOf(document).filter(({ id }) => !hasLeft(document, id, heard[id]?.sequence ?? 0));
  const lead = present.find(({ id }) => id === document.entries(MACHINES).get('lead')) ?? present[0];
  return present.map(({ id, name }) => ({ id, name, isLead: id === lead?.id }));
}

/** Adds a machine that is not there yet. Returns its name, which gets a number if another has it. */
export function enrol(
  document: SharedDocument,
  { id, name: wanted, at }: { id: string; name: string; at: number },
  present: readonly Machine[],
): string {
  const entries = entriesOf(document);
  const known = entries.find((each) => each.id === id);
  if (known) return known.name;
  let name = wanted;
  for (let count = 2; present.some((each) => each.name.toLowerCase() === name.toLowerCase()); count++)
    name = `${wanted}-${count}`;
  document.set(MACHINES, `machine ${id}`, { name, place: entries.length, at } satisfies Entry);
  return name;
}

export const setLead = (document: SharedDocument, id: string): void => document.set(MACHINES, 'lead', id);

/** `sequence` is that of the last thing that it has said. */
export const setLeft = (document: SharedDocument, id: string, sequence: number): void =>
  document.set(MACHINES, `left ${id}`, sequence);
