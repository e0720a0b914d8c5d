import { clearable } from '../../base/text/clearable.ts';
import type { Setting } from '../../cli/config.ts';
import { optionalText } from '../../model/records/limits.ts';
import { countryOf, ibanOf, taxIdOf } from './model/identifiers.ts';
import { DEFAULT_PATTERN, patternOf } from './model/numbering.ts';
import { withLineBreaks } from './terms-words.ts';

export interface OwnDetail extends Setting {
  /** Its label in the dashboard's form, and what the field shows while it is empty. */
  readonly label: string;
  readonly example: string;
  readonly hasLines?: boolean;
}

/** "none", or nothing at all, clears it. */
const clearableSetting = (
  name: 'sender' | 'country' | 'vatId' | 'iban',
  parse: (text: string) => string | undefined,
): Setting => ({
  show: (settings) => settings[name] ?? '',
  parse: (text) => ({ [name]: clearable(text, parse) ?? undefined }),
  isUnused: (settings) => settings[name] === undefined,
});

/** The person's own details, by their keys in `todo config`. The dashboard's form has a field for each. */
export const billingSettings: Record<string, OwnDetail> = {
  sender: {
    ...clearableSetting('sender', (text) => optionalText('sender', withLineBreaks(text))),
    label: 'Sender',
    example: 'your name and address',
    hasLines: true,
  },
  country: { ...clearableSetting('country', countryOf), label: 'Country', example: 'yours, such as DE' },
  'vat-id': { ...clearableSetting('vatId', taxIdOf), label: 'VAT id', example: 'yours, or a tax number' },
  iban: { ...clearableSetting('iban', ibanOf), label: 'IBAN', example: 'where to pay' },
  'invoice-number': {
    show: ({ invoicePattern = DEFAULT_PATTERN }) => invoicePattern,
    parse: (text) => ({ invoicePattern: patternOf(text) }),
    isUnused: ({ invoicePattern }) => invoicePattern === undefined,
    label: 'Numbers',
    example: DEFAULT_PATTERN,
  },
};
