import { Box } from 'ink';
import { Cell, Column, Fill, Row, type Size } from '../ui/layout.tsx';
import { type Fact, FactLine, Heading, Pointer } from '../ui/marks.tsx';
import { type Entry, fixedEntry, ScrollList } from '../ui/ScrollList.tsx';
import { Text } from '../ui/Text.tsx';
import { intoRows, textWidth, wrap } from '../ui/text-width.ts';

export interface ClientRow {
  readonly key: string;
  readonly title: string;
  /** What is unbilled, in each currency. */
  readonly amounts: readonly string[];
  readonly facts: readonly Fact[];
}

export interface InvoiceRow {
  readonly key: string;
  readonly number: string;
  readonly client: string;
  readonly total: string;
  readonly standing: string;
  readonly isUnpaid: boolean;
}

/** From this width an invoice has one row. */
const ROOMY = 66;
/** Beyond this, an amount would be too far from its name. */
const WIDEST = 90;
const INDENT = 4;

function clientEntry({ key, title, amounts, facts }: ClientRow, width: number): Entry {
  const room = width - INDENT;
  const pieces = facts.flatMap(({ text, tone }) => wrap(text, room).map((row) => ({ text: row, tone })));
  return {
    key,
    render: (isSelected) => (
      <>
        {(amounts.length > 0 ? amounts : ['']).map((amount, place) => (
          <Row key={amount} width={width}>
            <Fill>
              <Pointer isSelected={isSelected && place === 0} />
              <Text tone={isSelected ? 'key' : 'strong'}>{place === 0 && title}</Text>
            </Fill>
            <Cell tone="strong">{amount}</Cell>
          </Row>
        ))}
        {intoRows(pieces, ({ text }) => textWidth(text), room).map((row, place) => (
          <Box key={place} paddingLeft={INDENT}>
            <FactLine facts={row} />
          </Box>
        ))}
      </>
    ),
  };
}

function invoiceEntry({ key, number, client, total, standing, isUnpaid }: InvoiceRow, width: number): Entry {
  const tone = isUnpaid ? 'plain' : 'dim';
  return {
    key,
    render: (isSelected) => (
      <>
        <Row width={width}>
          <Fill>
            <Pointer isSelected={isSelected} />
            <Text tone={isSelected ? 'key' : tone}>{`${number}  ${client}`}</Text>
          </Fill>
          {width >= ROOMY && <Cell tone="dim">{standing}</Cell>}
          <Cell width={width >= ROOMY ? Math.max(15, total.length) : total.length} align="right" tone={tone}>
            {total}
          </Cell>
        </Row>
        {width < ROOMY && <Text tone="dim">{' '.repeat(INDENT) + standing}</Text>}
      </>
    ),
  };
}

const section = (title: string, entries: Entry[]): Entry[] =>
  entries.length === 0
    ? []
    : [
        fixedEntry(
          <Column marginTop={1}>
            <Heading title={title} />
          </Column>,
        ),
        ...entries,
      ];

export interface BillingProps {
  readonly clients: readonly ClientRow[];
  readonly invoices: readonly InvoiceRow[];
  readonly selected?: string;
}

export function Billing({ clients, invoices, selected, width, height }: BillingProps & Size) {
  const room = Math.min(width - 1, WIDEST);
  const those = (isUnpaid: boolean) =>
    invoices.filter((row) => row.isUnpaid === isUnpaid).map((row) => invoiceEntry(row, room));
  const entries = [
    ...clients.map((row) => clientEntry(row, room)),
    ...section('Unpaid', those(true)),
    ...section('Paid and void', those(false)),
  ];
  return <ScrollList entries={entries} selected={selected} width={width} height={height} />;
}
