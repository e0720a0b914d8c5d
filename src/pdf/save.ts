import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Host } from '../app/context.ts';
import { MIB } from '../core/limits.ts';
import { BadInput, listSome, Refusal } from '../core/refusal.ts';
import { bestEffort } from '../platform/errors.ts';
import { isFile, readOpening } from '../platform/files.ts';
import { expandHome } from '../platform/paths.ts';
import { systemFault } from '../platform/system-error.ts';
import type { drawPaper, Paper } from './documents.ts';

type Draw = (paper: Paper, font?: Uint8Array) => ReturnType<typeof drawPaper>;

const MOST_FONT_BYTES = 128 * MIB;

const badFont = (file: string, cause: string) =>
  new BadInput('bad-font', `${file} cannot be used as a font: ${cause}.`, 'Name a .ttf, .otf or .ttc file.');

function readFont(file: string): Buffer {
  if (isFile(file) && fs.statSync(file).size > MOST_FONT_BYTES) throw badFont(file, 'it is over 128 MiB');
  const bytes = isFile(file) ? bestEffort(() => fs.readFileSync(file)) : undefined;
  if (!bytes) throw badFont(file, 'it is no file that can be read');
  return bytes;
}

const named = (character: string) =>
  `${character} (U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')})`;

/** Returns the file's whole path. Only a PDF is overwritten. */
export async function savePdf(host: Host, paper: Paper, name: string, fontName?: string): Promise<string> {
  const resolve = (typed: string) => path.resolve(host.cwd, expandHome(typed, host.userHome));
  const [file, font] = [resolve(name), fontName === undefined ? undefined : resolve(fontName)];
  const refuse = (cause: string) =>
    new Refusal('cannot-write', `Cannot write ${file}: ${cause}.`, 'Pick another name.');
  if (name === '-') throw new BadInput('usage', 'A PDF is not written to the terminal.', 'Name a file: acme.pdf');
  if (!/^(%PDF-|$)/.test(readOpening(file, 5))) throw refuse('something that is no PDF is there');
  const { draw } = createRequire(`${host.programs}/`)('./todo-pdf.cjs') as { draw: Draw };
  const drawn = await draw(paper, font === undefined ? undefined : readFont(font)).catch((error: unknown) => {
    throw font === undefined ? error : badFont(font, 'it is damaged, or is no font');
  });
  if ('missing' in drawn)
    throw new Refusal('missing-character', `The font has no ${listSome(drawn.missing.map(named))}.`, {
      step: 'give-font',
    });
  try {
    fs.writeFileSync(file, drawn.bytes);
  } catch (error) {
    throw refuse(systemFault(error)?.cause ?? 'that is no file name');
  }
  return file;
}
