import { formatDuration } from '../../base/dates/duration.ts';
import { formatDates, isoDate } from '../../base/dates/format.ts';
import type { CsvStyle } from '../../base/text/csv.ts';
import { csvOf, hoursCell, textCell } from '../../base/text/csv.ts';
import { joined, plural } from '../../base/text/text.ts';
import { formatTokens } from '../../base/text/tokens.ts';
import { tableLines } from '../../cli/table.ts';
import { formatPath } from '../../format/task.ts';
import { totalOf } from '../../model/records/cost.ts';
import { pathOf } from '../../model/tasks/tree.ts';
import type { CostReceipt, ReceiptLine } from './receipt.ts';
import type { Spent } from './totals.ts';
import { decimalOf, formatUsd, isUnpriced } from './words.ts';

// A receipt as JSON, as a table and as CSV.

const priced = ({ tokens, usd }: Spent) => ({ tokens, usd: decimalOf(usd, 4) });

const lineJson = ({ node, focusSeconds, spent }: ReceiptLine) => ({
  id: node.task.id,
  title: node.task.title,
  focusSeconds,
  agentSeconds: spent.agentSeconds,
  ...priced(spent),
  unpricedTokens: spent.unpricedTokens,
  branches: [...spent.branches],
  commits: spent.commitList().map(({ hash, subject }) => ({ hash, subject })),
});

export const receiptJson = ({ range, total, lines, unassigned }: CostReceipt): object => ({
  from: isoDate(range.start),
  to: isoDate(range.end - 1),
  ...priced(total),
  unpricedTokens: total.unpricedTokens,
  tasks: lines.filter(({ isFolder }) => !isFolder).map(lineJson),
  folders: lines.filter(({ isFolder }) => isFolder).map(lineJson),
  unassigned: priced(unassigned),
});

const cellsOf = (focusSeconds: number, spent: Spent, name: string) => [
  ...[focusSeconds, spent.agentSeconds].map((seconds) => (seconds > 0 ? formatDuration(seconds) : '')),
  totalOf(spent.tokens) > 0 ? formatTokens(totalOf(spent.tokens)) : '',
  formatUsd(spent),
  spent.commits.size > 0 ? String(spent.commits.size) : '',
  name,
];

export function unpricedNote({ unpricedTokens, unpricedModels }: Spent): string[] {
  const models = [...unpricedModels];
  if (unpricedTokens === 0) return [];
  return [
    `${formatTokens(unpricedTokens)} tokens are unpriced: ${models.join(', ')}. Give the dollars for a million with:`,
    'todo config set price "MODEL INPUT OUTPUT CACHE-READ CACHE-WRITE"',
  ];
}

export function receiptLines(receipt: CostReceipt, now: number): string[] {
  const { range, within, lines, unassigned, total } = receipt;
  const title = joined(', ', formatDates(range, now), within && formatPath(pathOf(within)));
  const hasUnassigned = totalOf(unassigned.tokens) + unassigned.agentSeconds > 0;
  if (lines.length === 0 && !hasUnassigned) return [`${title}: no time and no tokens.`];
  const rows = lines.map(({ node, isFolder, focusSeconds, spent }) => {
    const name = `${'  '.repeat(node.depth - (within?.depth ?? 0))}${node.task.id} ${node.task.title}`;
    const branches = spent.branches.size > 0 && `(${[...spent.branches].join(', ')})`;
    return cellsOf(focusSeconds, spent, isFolder ? `${name}/` : joined(' ', name, branches));
  });
  const commits = within ? total.commitList().map(({ hash, subject }) => `  ${hash.slice(0, 7)} ${subject}`) : [];
  return [
    title,
    ...tableLines([
      ['You', 'Agents', 'Tokens', 'List price', 'Commits', ''],
      ...rows,
      ...(hasUnassigned ? [cellsOf(0, unassigned, 'Unassigned')] : []),
      ...(within ? [] : [cellsOf(receipt.focusSeconds, total, 'Total')]),
    ]),
    ...(commits.length > 0 ? [`${plural(commits.length, 'commit')}:`, ...commits] : []),
    ...unpricedNote(total),
    ...(total.usd > 0 ? ['A list price is no bill, least of all on a subscription.'] : []),
  ];
}

const HEADINGS =
  'date id path title focus_hours agent_hours input_tokens output_tokens cache_read_tokens cache_write_tokens list_price_usd unpriced_tokens branches commits';

export function receiptCsv({ days }: CostReceipt, style: CsvStyle): string {
  const records = days.map(({ date, node, focusSeconds, spent }) => [
    date,
    node?.task.id ?? '',
    ...(node ? [formatPath(pathOf(node)), node.task.title] : ['', 'Unassigned']).map((text) => textCell(text, style)),
    hoursCell(focusSeconds, style),
    hoursCell(spent.agentSeconds, style),
    spent.tokens.input,
    spent.tokens.output,
    spent.tokens.cacheRead,
    spent.tokens.cacheWrite,
    isUnpriced(spent) ? 'unpriced' : decimalOf(spent.usd, 4).replace('.', style.decimalComma ? ',' : '.'),
    spent.unpricedTokens,
    textCell([...spent.branches].join(' '), style),
    spent
      .commitList()
      .map(({ hash }) => textCell(hash, style))
      .join(' '),
  ]);
  return csvOf(HEADINGS.split(' '), records, style);
}
