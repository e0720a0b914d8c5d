import { csv, sheetOptionsOf } from './csv.ts';
import type { Reader } from './reader.ts';

export const xlsx: Reader = {
  name: 'xlsx',
  fileName: /\.xls[xm]$/i,
  signature: 'PK\x03\x04',
  options: [...(csv.options ?? []), { flags: '--sheet <name>', help: 'the one sheet to take' }],

  async read(input) {
    const { sheetsOf } = await import('../sheet/workbook.ts');
    const { readSheets } = await import('../sheet/read.ts');
    const [file, options] = [input.openBytes(), await sheetOptionsOf(input)];
    return readSheets(file, await sheetsOf(file, input.options.sheet), options);
  },
};
