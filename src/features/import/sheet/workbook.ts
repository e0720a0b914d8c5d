import { Unzip, UnzipInflate, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { listSome, Refusal } from '../../../base/errors/refusal.ts';
import { INPUT_LIMITS, MIB } from '../../../base/input-limits.ts';
import { formatCount } from '../../../base/text/text.ts';
import { badFile, type OpenFile } from '../reading.ts';
import { tooLarge } from '../size.ts';
import { type Grid, HEADER_LINES } from './grid.ts';

/** Unpacking multiplies a piece by about a thousand at most, so the limit is never passed by much. */
const PIECE_BYTES = 16_384;

/** The workbook's XML. It counts the bytes that come out, since the sizes that an archive states can be false. */
function unpack(file: OpenFile): Record<string, Buffer> {
  const parts = new Map<string, Uint8Array[]>();
  let [size, count] = [0, 0];
  const unzip = new Unzip((part) => {
    if (++count > 10_000) throw tooLarge(file, 'has more than 10,000 parts');
    const pieces: Uint8Array[] = [];
    if (/\.(xml|rels)$/.test(part.name)) parts.set(part.name, pieces);
    part.ondata = (error, piece) => {
      if (error) throw error;
      size += piece.length;
      if (size > INPUT_LIMITS.importBytes)
        throw tooLarge(file, `is larger than ${INPUT_LIMITS.importBytes / MIB} MiB when unpacked`);
      pieces.push(piece);
    };
    part.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < file.bytes.length; at += PIECE_BYTES)
    unzip.push(file.bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= file.bytes.length);
  return Object.fromEntries([...parts].map(([name, pieces]) => [name, Buffer.concat(pieces)]));
}

/** The parser fills each sheet out to its last row and column, so one distant cell can stand for billions. */
function requireFewCells(file: OpenFile, parts: readonly Buffer[]): void {
  let cells = 0;
  for (const part of parts) {
    let [lastRow, rows, columns] = [0, 0, 0];
    for (const [tag] of part.toString('latin1').matchAll(/<(?:\w{1,20}:)?(?:row|c)\s[^<>]*>/g)) {
      const [, letters = '', row = '0'] = /\sr\s*=\s*["']([^\d"']*)([^"']*)/.exec(tag) ?? [];
      if (!(Number(row) <= 2 ** 20) || !/^[A-Z]{0,3}$/.test(letters)) throw new Error('not a cell of a sheet');
      lastRow = Math.max(lastRow, Number(row));
      if (!letters || tag.endsWith('/>')) continue;
      rows = Math.max(rows, Number(row));
      columns = Math.max(
        columns,
        [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
      );
    }
    cells += Math.max(lastRow, rows * columns);
    if (rows > INPUT_LIMITS.records) throw tooLarge(file, `has more than ${formatCount(INPUT_LIMITS.records)} lines`);
    if (cells > INPUT_LIMITS.importValues)
      throw tooLarge(file, `has more than ${formatCount(INPUT_LIMITS.importValues)} cells`);
  }
}

const twoDigits = (value: number) => String(value).padStart(2, '0');

/** A workbook keeps a time of day or a duration as a moment shortly after its first day, in 1899 or 1904. */
function textOf(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toPrecision(12)));
  if (!(value instanceof Date)) return String(value ?? '').trim();
  const at = Math.round(value.getTime() / 1000);
  const year = new Date(at * 1000).getUTCFullYear();
  if (year > 1904) return new Date(at * 1000).toISOString().slice(0, 19).replace('T00:00:00', '').replace('T', ' ');
  const seconds = at - (year === 1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30)) / 1000;
  const rest = seconds % 60 === 0 ? '' : `:${twoDigits(seconds % 60)}`;
  return `${Math.floor(seconds / 3600)}:${twoDigits(Math.floor(seconds / 60) % 60)}${rest}`;
}

async function parsed(file: OpenFile) {
  try {
    const parts = unpack(file);
    requireFewCells(file, Object.values(parts));
    // Packed again without compression, so that the parser gets only what has been checked.
    return await readXlsxFile(new Blob([zipSync(parts, { level: 0 })]));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw badFile(
      file,
      'it is not an .xlsx workbook, or is damaged or has a password.',
      'Save it again as .xlsx or CSV.',
    );
  }
}

/** The sheets that are not empty, or only the one that is named. */
export async function sheetsOf(file: OpenFile, only?: string): Promise<Grid[]> {
  const sheets = (await parsed(file)).filter(({ data }) => data.length > 0);
  const wanted = sheets.filter(({ sheet }) => only === undefined || sheet.toLowerCase() === only.toLowerCase());
  if (wanted.length === 0 && only !== undefined)
    throw badFile(
      file,
      `it has no sheet "${only}".`,
      `Pick from ${listSome(
        sheets.map(({ sheet }) => `"${sheet}"`),
        30,
      )}.`,
    );
  return wanted.map(({ sheet, data }) => {
    const rows = data.flatMap((values, index) => {
      file.step();
      const cells = values.map(textOf);
      return cells.some(Boolean) ? { line: index + 1, cells } : [];
    });
    return {
      file: sheets.length > 1 ? { ...file, name: `${file.name}, sheet "${sheet}"` } : file,
      sheet,
      top: rows.filter(({ line }) => line <= HEADER_LINES),
      rowsBelow: (header) => rows.filter(({ line }) => line > header.line),
    };
  });
}
