import { BadInput } from '../errors/refusal.ts';

const UNITS = [
  ['B', 1e9],
  ['M', 1e6],
  ['k', 1e3],
] as const;

/** To three digits, such as "950", "21.4k" or "2M". */
export function formatTokens(count: number): string {
  const rounded = Number(count.toPrecision(3));
  const [unit, size] = UNITS.find(([, each]) => rounded >= each) ?? ['', 1];
  return `${rounded / size}${unit}`;
}

export function parseTokens(text: string): number {
  const [, number, unit = ''] = /^(\d+(?:\.\d+(?=\s*\D))?)\s*([kmb])?$/i.exec(text.trim()) ?? [];
  if (number === undefined)
    throw new BadInput('bad-allocation', `"${text}" is not a number of tokens.`, 'Write it like 500k or 2M.');
  return Math.round(Number(number) * (UNITS.find(([name]) => name.toLowerCase() === unit.toLowerCase())?.[1] ?? 1));
}
