import { expect, test } from 'vitest';
import { keyGroups } from '../../src/dashboard/keymap.ts';
import { HeadlessDashboard } from '../support/headless-dashboard.ts';
import { Sandbox } from '../support/sandbox.ts';

const INTRODUCTION = `# Keys

\`?\` shows the main keys of the view that you are in, and a second \`?\` shows all of these. \`:\` finds any action by
name. A view's own keys outrank those under Everywhere.

In a text field, Tab goes to the next field and Enter accepts. Ctrl-A, -E, -U, -K and -W edit as in a shell, and so do
Alt-B, -F, -D and -Backspace, by words; other Alt keys do nothing. Pasted text is never taken for commands. Ctrl-C
quits, Ctrl-Z suspends and Ctrl-L redraws. A key that cannot act just now says why.

<!-- Written from the bindings by: npm run generate -->
`;

/** Padded as the formatter would pad it. */
function table(head: string[], rows: string[][]): string {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  const line = (row: string[]) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |\n`;
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('');
}

test('the keys page is the key table', async () => {
  const tables = keyGroups(new HeadlessDashboard(new Sandbox()).dash.ui).map(({ title, keys }) => {
    const rows = keys.map(({ key, help }) => [key.replace(/\S+/g, '`$&`'), help]);
    return `## ${title}\n\n${table(['Key', 'Does'], rows)}`;
  });
  await expect([INTRODUCTION, ...tables].join('\n')).toMatchFileSnapshot('../../docs/reference/keys.md');
});
