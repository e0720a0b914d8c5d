import { XMLBuilder } from 'fast-xml-parser';
import type { CalendarDate } from '../../../base/dates/calendar-date.ts';
import { safeText } from '../../../base/text/text.ts';
import type { Bill, InvoiceLine } from '../../../model/records/invoice.ts';
import type { TaxGround } from '../../../model/records/terms.ts';
import { labelOf } from '../invoice-words.ts';
import { isVatId } from '../model/identifiers.ts';
import { isNegative, isZero } from '../model/money.ts';
import type { InvoiceDocument } from './wording.ts';
import { asksForMoney, type Wording } from './wording.ts';

// The XML of a Factur-X invoice, in the profile EN 16931. The schema fixes the order of the elements.

const FILE_NAME = 'factur-x.xml';

const UN = 'urn:un:unece:uncefact:data:standard';

const TAX_CATEGORIES: Record<TaxGround, { category: string; code?: string }> = {
  'reverse-charge': { category: 'AE', code: 'VATEX-EU-AE' },
  exempt: { category: 'E' },
  outside: { category: 'O', code: 'VATEX-EU-O' },
};

/** Drops the characters that XML cannot hold, and keeps line breaks. */
const xmlText = (text: string) =>
  text
    .split(/\r\n|[\r\n]/)
    .map((line) => safeText(line).replace(/[\p{Surrogate}\ufffe\uffff]/gu, ''))
    .join('\n');

const day = (date: CalendarDate, prefix = 'udt') => ({
  [`${prefix}:DateTimeString`]: { '@format': '102', '#text': date.replaceAll('-', '') },
});

const period = ({ from, to }: Pick<Bill, 'from' | 'to'>) => ({
  'ram:StartDateTime': day(from),
  'ram:EndDateTime': day(to),
});

/** An invoice that is outside the scope of VAT may name no VAT id as such. */
function party(address: string, country: string | undefined, id: string | undefined, bill: Bill, isSeller: boolean) {
  const [name, ...rest] = xmlText(address)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const town = rest.findLast((line) => /^\d{4,5} \D+$/.test(line));
  const [first, second, ...more] = rest.filter((line) => line !== town);
  const isVat = isVatId(id);
  const scheme = isVat ? bill.taxGround !== 'outside' && 'VA' : id && isSeller && 'FC';
  return {
    'ram:ID': scheme === 'VA' ? undefined : id,
    'ram:Name': name,
    'ram:PostalTradeAddress': {
      'ram:PostcodeCode': town?.split(' ')[0],
      'ram:LineOne': first,
      'ram:LineTwo': second,
      'ram:LineThree': more.join(', ') || undefined,
      'ram:CityName': town?.replace(/^\d+ /, ''),
      'ram:CountryID': country,
    },
    'ram:SpecifiedTaxRegistration': scheme ? { 'ram:ID': { '@schemeID': scheme, '#text': id } } : undefined,
  };
}

/** A credit note has its invoice's own figures: its type says that they are credited. */
export function facturX(document: InvoiceDocument, words: Wording): string {
  const { invoice } = document;
  const { taxGround, taxRate, currency, iban } = invoice;
  const creditNote = document.kind === 'credit-note' ? invoice.creditNote : undefined;
  const { category, code } = taxGround
    ? TAX_CATEGORIES[taxGround]
    : { category: isZero(taxRate) ? 'Z' : 'S', code: undefined };
  const percent = taxGround === 'outside' ? undefined : taxRate;
  // The schema has room for one earlier invoice. Each line names its own.
  const earlier = creditNote ? invoice.number : invoice.lines.find(({ adjusts }) => adjusts)?.adjusts;
  const isPayable = asksForMoney(document);

  // A price may not be negative, so a discount has a quantity of -1.
  const item = (line: InvoiceLine, index: number) => ({
    'ram:AssociatedDocumentLineDocument': { 'ram:LineID': index + 1 },
    'ram:SpecifiedTradeProduct': { 'ram:Name': xmlText(labelOf(line)), 'ram:Description': words.detailsOf(line) },
    'ram:SpecifiedLineTradeAgreement': {
      'ram:NetPriceProductTradePrice': { 'ram:ChargeAmount': line.rate ?? line.amount.replace('-', '') },
    },
    'ram:SpecifiedLineTradeDelivery': {
      'ram:BilledQuantity': {
        '@unitCode': line.hours ? 'HUR' : 'C62',
        '#text': line.hours ?? (isNegative(line.amount) ? '-1' : '1'),
      },
    },
    'ram:SpecifiedLineTradeSettlement': {
      'ram:ApplicableTradeTax': {
        'ram:TypeCode': 'VAT',
        'ram:CategoryCode': category,
        'ram:RateApplicablePercent': percent,
      },
      'ram:BillingSpecifiedPeriod': line.monthly ? undefined : period(line),
      'ram:SpecifiedTradeSettlementLineMonetarySummation': { 'ram:LineTotalAmount': line.amount },
    },
  });

  const settlement = {
    'ram:PaymentReference': isPayable ? invoice.number : undefined,
    'ram:InvoiceCurrencyCode': currency,
    'ram:SpecifiedTradeSettlementPaymentMeans':
      isPayable && iban
        ? {
            'ram:TypeCode': currency === 'EUR' ? '58' : '30',
            'ram:PayeePartyCreditorFinancialAccount': { 'ram:IBANID': iban },
          }
        : undefined,
    'ram:ApplicableTradeTax': {
      'ram:CalculatedAmount': invoice.tax,
      'ram:TypeCode': 'VAT',
      'ram:ExemptionReason': taxGround && words.say(taxGround),
      'ram:BasisAmount': invoice.net,
      'ram:CategoryCode': category,
      'ram:ExemptionReasonCode': code,
      'ram:RateApplicablePercent': percent,
    },
    'ram:BillingSpecifiedPeriod': period(invoice),
    'ram:SpecifiedTradePaymentTerms': {
      'ram:Description': words.payment(document),
      'ram:DueDateDateTime': isPayable && invoice.dueOn ? day(invoice.dueOn) : undefined,
    },
    'ram:SpecifiedTradeSettlementHeaderMonetarySummation': {
      'ram:LineTotalAmount': invoice.net,
      'ram:TaxBasisTotalAmount': invoice.net,
      'ram:TaxTotalAmount': { '@currencyID': currency, '#text': invoice.tax },
      'ram:GrandTotalAmount': invoice.total,
      'ram:DuePayableAmount': invoice.total,
    },
    'ram:InvoiceReferencedDocument': earlier && {
      'ram:IssuerAssignedID': earlier,
      'ram:FormattedIssueDateTime': creditNote && day(invoice.date, 'qdt'),
    },
  };

  return new XMLBuilder({ ignoreAttributes: false, attributeNamePrefix: '@', format: true }).build({
    '?xml': { '@version': '1.0', '@encoding': 'UTF-8' },
    'rsm:CrossIndustryInvoice': {
      '@xmlns:rsm': `${UN}:CrossIndustryInvoice:100`,
      '@xmlns:ram': `${UN}:ReusableAggregateBusinessInformationEntity:100`,
      '@xmlns:qdt': `${UN}:QualifiedDataType:100`,
      '@xmlns:udt': `${UN}:UnqualifiedDataType:100`,
      'rsm:ExchangedDocumentContext': {
        'ram:GuidelineSpecifiedDocumentContextParameter': { 'ram:ID': 'urn:cen.eu:en16931:2017' },
      },
      'rsm:ExchangedDocument': {
        'ram:ID': (creditNote ?? invoice).number,
        'ram:TypeCode': creditNote ? '381' : '380',
        'ram:IssueDateTime': day((creditNote ?? invoice).date),
        'ram:IncludedNote': invoice.note && { 'ram:Content': xmlText(invoice.note) },
      },
      'rsm:SupplyChainTradeTransaction': {
        'ram:IncludedSupplyChainTradeLineItem': invoice.lines.map(item),
        'ram:ApplicableHeaderTradeAgreement': {
          'ram:BuyerReference': invoice.reference && xmlText(invoice.reference),
          'ram:SellerTradeParty': party(
            invoice.sender ?? '',
            invoice.senderCountry,
            invoice.senderVatId,
            invoice,
            true,
          ),
          'ram:BuyerTradeParty': party(
            invoice.address ?? invoice.title,
            invoice.country,
            invoice.vatId,
            invoice,
            false,
          ),
        },
        'ram:ApplicableHeaderTradeDelivery': {
          'ram:ActualDeliverySupplyChainEvent': { 'ram:OccurrenceDateTime': day(invoice.to) },
        },
        'ram:ApplicableHeaderTradeSettlement': settlement,
      },
    },
  });
}

/** PDF/A allows these properties only if the file also describes them. */
function metadata(): string {
  const namespace = 'urn:factur-x:pdfa:CrossIndustryDocument:invoice:1p0#';
  const properties = Object.entries({
    DocumentType: 'INVOICE',
    DocumentFileName: FILE_NAME,
    Version: '1.0',
    ConformanceLevel: 'EN 16931',
  });
  const described = properties.map(([name]) => ({
    '@rdf:parseType': 'Resource',
    'pdfaProperty:name': name,
    'pdfaProperty:valueType': 'Text',
    'pdfaProperty:category': 'external',
    'pdfaProperty:description': `Factur-X ${name}`,
  }));
  return new XMLBuilder({ ignoreAttributes: false, attributeNamePrefix: '@', format: true }).build({
    'rdf:Description': [
      {
        '@rdf:about': '',
        '@xmlns:fx': namespace,
        ...Object.fromEntries(properties.map(([name, value]) => [`fx:${name}`, value])),
      },
      {
        '@rdf:about': '',
        '@xmlns:pdfaExtension': 'http://www.aiim.org/pdfa/ns/extension/',
        '@xmlns:pdfaSchema': 'http://www.aiim.org/pdfa/ns/schema#',
        '@xmlns:pdfaProperty': 'http://www.aiim.org/pdfa/ns/property#',
        'pdfaExtension:schemas': {
          'rdf:Bag': {
            'rdf:li': {
              '@rdf:parseType': 'Resource',
              'pdfaSchema:schema': 'Factur-X PDFA Extension Schema',
              'pdfaSchema:namespaceURI': namespace,
              'pdfaSchema:prefix': 'fx',
              'pdfaSchema:property': { 'rdf:Seq': { 'rdf:li': described } },
            },
          },
        },
      },
    ],
  });
}

/** The PDF must have been opened as PDF/A-3. */
export function attachFacturX(pdf: PDFKit.PDFDocument, xml: string): void {
  const { CreationDate: date } = pdf.info;
  // The library's types lack `relationship`, so this cannot be written in the call.
  const file = {
    name: FILE_NAME,
    type: 'text/xml',
    description: 'Factur-X invoice',
    relationship: 'Alternative',
    creationDate: date,
    modifiedDate: date,
  };
  pdf.file(Buffer.from(xml), file);
  pdf.appendXML(metadata());
}
