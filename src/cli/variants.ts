import { Option } from 'commander';
import { BadInput } from '../base/errors/refusal.ts';
import { grouped } from '../base/grouped.ts';
import type { Declaration } from './declare.ts';

// For a command whose argument picks from a list, such as `import csv`, where each choice has options of its own.

export interface VariantOption {
  /** Such as "--task <id>". Variants that share an option must write it the same way. */
  readonly flags: string;
  readonly help: string;
  /** The values for a shell to offer. */
  readonly completions?: readonly string[];
}

export interface Variant {
  readonly name: string;
  readonly options?: readonly VariantOption[];
  readonly examples?: readonly string[];
}

type Use = VariantOption & { readonly name: string };

const usesByFlags = (variants: readonly Variant[]) =>
  grouped(
    variants.flatMap(({ name, options = [] }) => options.map((option): Use => ({ ...option, name }))),
    ({ flags }) => flags,
  );

const namesOf = (uses: readonly Use[]) => uses.map(({ name }) => name).join(', ');

/** Adds the variants' options to a command. Each one's help names the variants that take it, unless all do. */
export function addVariantOptions(command: Declaration, variants: readonly Variant[]): Declaration {
  for (const [flags, uses] of usesByFlags(variants)) {
    const helps = [...grouped(uses, ({ help }) => help)].map(([help, alike]) =>
      alike.length === variants.length ? help : `${namesOf(alike)}: ${help}`,
    );
    const option = new Option(flags, helps.join('; '));
    const completions = [...new Set(uses.flatMap((use) => use.completions ?? []))];
    command.addOption(option).completes(completions.length > 0 ? { [option.name()]: () => completions } : {});
  }
  return command;
}

/** Refuses the options of other variants. Ignoring one could do what the person did not intend. */
export function requireOwnOptions(variants: readonly Variant[], chosen: string, given: object): void {
  for (const [flags, uses] of usesByFlags(variants)) {
    const option = new Option(flags);
    if (option.attributeName() in given && !uses.some(({ name }) => name === chosen))
      throw new BadInput('usage', `${option.long} goes with ${namesOf(uses)}.`, 'Leave it out.');
  }
}
