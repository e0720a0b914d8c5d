/** Right-aligns every column but the last. Titles go there, so their width need not be measured. */
export function tableLines(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [index, text] of row.slice(0, -1).entries()) widths[index] = Math.max(widths[index] ?? 0, text.length);
  return rows.map((row) =>
    row
      .map((text, index) => text.padStart(widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}
