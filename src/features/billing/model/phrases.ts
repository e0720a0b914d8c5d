import type { Language } from '../../../model/records/terms.ts';
import { LANGUAGES } from '../../../model/records/terms.ts';

// Every word that we print on an invoice or a timesheet.

/** In the order of `LANGUAGES`: English, German, French and Spanish. */
const PHRASES = {
  invoice: ['Invoice', 'Rechnung', 'Facture', 'Factura'],
  correction: ['Invoice: correction', 'Rechnungskorrektur', 'Facture rectificative', 'Factura rectificativa'],
  creditNote: ['Credit note', 'Stornorechnung', 'Avoir', 'Factura de abono'],
  timesheet: ['Timesheet', 'Stundennachweis', 'Relevé des heures', 'Registro de horas'],
  number: ['Number', 'Nummer', 'Numéro', 'Número'],
  date: ['Date', 'Datum', 'Date', 'Fecha'],
  servicePeriod: ['Period of service', 'Leistungszeitraum', 'Période', 'Periodo'],
  period: ['Period', 'Zeitraum', 'Période', 'Periodo'],
  due: ['Due', 'Fällig am', 'Échéance', 'Vencimiento'],
  reference: ['Your reference', 'Ihre Referenz', 'Votre référence', 'Su referencia'],
  cancels: ['Cancels', 'Storniert', 'Annule', 'Anula'],
  datedInvoice: [
    'Invoice {number} of {date}',
    'Rechnung {number} vom {date}',
    'Facture {number} du {date}',
    'Factura {number} del {date}',
  ],
  void: ['Void', 'Storniert', 'Annulée', 'Anulada'],
  cancelledBy: [
    'Cancelled by credit note {number} of {date}',
    'Durch Stornorechnung {number} vom {date}',
    'Par l’avoir {number} du {date}',
    'Por la factura de abono {number} del {date}',
  ],
  to: ['To', 'An', 'Client', 'Cliente'],
  from: ['From', 'Von', 'Prestataire', 'Emisor'],
  for: ['For', 'Für', 'Pour', 'Para'],
  vatId: ['VAT ID {id}', 'USt-IdNr. {id}', 'N° TVA {id}', 'NIF-IVA {id}'],
  taxNumber: ['Tax number {id}', 'Steuernummer {id}', 'N° fiscal {id}', 'NIF {id}'],
  service: ['Service', 'Leistung', 'Prestation', 'Concepto'],
  hours: ['Hours', 'Stunden', 'Heures', 'Horas'],
  rate: ['Rate', 'Satz', 'Taux', 'Tarifa'],
  amount: ['Amount', 'Betrag', 'Montant', 'Importe'],
  days: ['{from} to {to}', '{from} bis {to}', 'du {from} au {to}', 'del {from} al {to}'],
  included: [
    'Included in the retainer',
    'In der Pauschale enthalten',
    'Inclus dans le forfait',
    'Incluido en la cuota',
  ],
  adjusts: [
    'Adjusts invoice {number}',
    'Korrektur zu Rechnung {number}',
    'Rectifie la facture {number}',
    'Rectifica la factura {number}',
  ],
  noteFor: ['{note}, for {days}', '{note}, {days}', '{note}, {days}', '{note}, {days}'],
  net: ['Net', 'Netto', 'Total HT', 'Base imponible'],
  tax: ['Tax {rate}%', 'USt. {rate}\u00a0%', 'TVA {rate}\u00a0%', 'IVA {rate}\u00a0%'],
  total: ['Total', 'Gesamt', 'Total', 'Total'],
  'reverse-charge': [
    'Reverse charge: the recipient is liable for VAT.',
    'Steuerschuldnerschaft des Leistungsempfängers (Reverse Charge).',
    'Autoliquidation\u00a0: la TVA est due par le preneur.',
    'Inversión del sujeto pasivo: el destinatario liquida el IVA.',
  ],
  exempt: ['Exempt from VAT.', 'Von der Umsatzsteuer befreit.', 'Exonération de TVA.', 'Operación exenta de IVA.'],
  outside: [
    'Outside the scope of VAT.',
    'Nicht im Inland steuerbare Leistung.',
    'TVA non applicable\u00a0: opération hors champ.',
    'Operación no sujeta a IVA.',
  ],
  pay: [
    'Please pay {total}, quoting {number}.',
    'Bitte zahlen Sie {total} unter Angabe von {number}.',
    'Merci de régler {total} en rappelant la référence {number}.',
    'Le rogamos que abone {total} indicando la referencia {number}.',
  ],
  payBy: [
    'Please pay {total} by {date}, quoting {number}.',
    'Bitte zahlen Sie {total} bis zum {date} unter Angabe von {number}.',
    'Merci de régler {total} au plus tard le {date} en rappelant la référence {number}.',
    'Le rogamos que abone {total} a más tardar el {date} indicando la referencia {number}.',
  ],
  nothingToPay: [
    'There is nothing to pay.',
    'Es ist nichts zu zahlen.',
    'Aucun paiement n’est dû.',
    'No hay nada que pagar.',
  ],
  refund: [
    'There is nothing to pay. {total} is owed to you.',
    'Es ist nichts zu zahlen. Ihr Guthaben beträgt {total}.',
    'Aucun paiement n’est dû. Le solde en votre faveur est de {total}.',
    'No hay nada que pagar. El saldo a su favor es de {total}.',
  ],
  cancelled: [
    'This cancels invoice {number} in full.',
    'Die Rechnung {number} wird hiermit vollständig storniert.',
    'Cet avoir annule intégralement la facture {number}.',
    'Este documento anula íntegramente la factura {number}.',
  ],
  zone: ['Time zone', 'Zeitzone', 'Fuseau horaire', 'Zona horaria'],
  time: ['Time', 'Zeit', 'Horaire', 'Horario'],
  work: ['Work', 'Tätigkeit', 'Activité', 'Actividad'],
  rounded: [
    "Each task's day is rounded {how}.",
    'Die Zeit je Aufgabe und Tag ist {how}.',
    'Le temps par tâche et par jour est arrondi {how}.',
    'El tiempo por tarea y día se redondea {how}.',
  ],
  roundedUp: [
    'up to a multiple of {step}',
    'auf volle {step} aufgerundet',
    'au multiple supérieur de {step}',
    'al alza a múltiplos de {step}',
  ],
  roundedNearest: [
    'to the nearest {step}',
    'auf {step} gerundet',
    'au plus proche multiple de {step}',
    'al múltiplo de {step} más cercano',
  ],
  or: [' or ', ' oder ', ' ou ', ' o '],
  toTheSecond: [
    'Time is added up to the second, and shown to two places.',
    'Die Zeit wird sekundengenau addiert und mit zwei Nachkommastellen gezeigt.',
    'Le temps est additionné à la seconde et affiché avec deux décimales.',
    'El tiempo se suma al segundo y se muestra con dos decimales.',
  ],
  page: ['page {page} of {pages}', 'Seite {page} von {pages}', 'page {page} sur {pages}', 'página {page} de {pages}'],
} satisfies Record<string, [string, string, string, string]>;

export type Phrase = keyof typeof PHRASES;

export const phrasesIn = (language: Language): Record<Phrase, string> =>
  Object.fromEntries(
    Object.entries(PHRASES).map(([name, texts]) => [name, texts[LANGUAGES.indexOf(language)]]),
  ) as Record<Phrase, string>;
