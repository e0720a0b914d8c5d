import type { Setting } from '../../cli/config.ts';
import { optionalText } from '../../model/records/limits.ts';
import { DEFAULT_PATTERN, patternOf } from './model/numbering.ts';
import { withLineBreaks } from './terms-words.ts';

export const billingSettings: Record<string, Setting> = {
  sender: {
    show: ({ sender = '' }) => sender,
    parse: (text) => ({ sender: optionalText('sender', withLineBreaks(text)) }),
    isUnused: ({ sender }) => sender === undefined,
  },
  'invoice-number': {
    show: ({ invoicePattern = DEFAULT_PATTERN }) => invoicePattern,
    parse: (text) => ({ invoicePattern: patternOf(text) }),
    isUnused: ({ invoicePattern }) => invoicePattern === undefined,
  },
};
