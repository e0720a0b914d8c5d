import type { Bill } from '../../../model/records/invoice.ts';
import { isVatId } from './identifiers.ts';
import { placesOf } from './money.ts';

// What an invoice needs in order to be a Factur-X PDF.

export type Missing = 'own-country' | 'own-id' | 'own-vat-id' | 'country' | 'vat-id' | 'two-places';

export function missingForElectronic(bill: Bill): Missing[] {
  const isReversed = bill.taxGround === 'reverse-charge';
  const lacks: Record<Missing, boolean> = {
    'own-country': !bill.senderCountry,
    'own-id': !isReversed && !bill.senderVatId,
    'own-vat-id': isReversed && !isVatId(bill.senderVatId),
    country: !bill.country,
    'vat-id': isReversed && !isVatId(bill.vatId),
    'two-places': placesOf(bill.currency) > 2,
  };
  return (Object.keys(lacks) as Missing[]).filter((name) => lacks[name]);
}

export const isElectronic = (bill: Bill): boolean => missingForElectronic(bill).length === 0;
