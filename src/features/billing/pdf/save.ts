import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { BadInput, Refusal } from '../../../base/errors/refusal.ts';
import { MIB } from '../../../base/input-limits.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { isFile, readStart } from '../../../base/system/files.ts';
import { expandHome } from '../../../base/system/paths.ts';
import { systemFault } from '../../../base/system/system-error.ts';
import { unprintableText } from '../invoice-words.ts';
import type { drawPaper, Paper } from './documents.ts';

interface Bundle {
  draw(paper: Paper, font?: Uint8Array): ReturnType<typeof drawPaper>;
  unprintable(text: string, font?: Uint8Array): string[];
}

const bundleOf = (host: Host): Bundle => createRequire(`${host.programs}/`)('./todo-pdf.cjs');

const MOST_FONT_BYTES = 128 * MIB;

const badFont = (file: string, cause: string) =>
  new BadInput('bad-font', `${file} cannot be used as a font: ${cause}.`, 'Name a .ttf, .otf or .ttc file.');

function readFont(file: string): Buffer {
  if (isFile(file) && fs.statSync(file).size > MOST_FONT_BYTES) throw badFont(file, 'it is over 128 MiB');
  const bytes = isFile(file) ? bestEffort(() => fs.readFileSync(file)) : undefined;
  if (!bytes) throw badFont(file, 'it is no file that can be read');
  return bytes;
}

const DAMAGED = 'it is damaged, or is no font';

export const pathOf = (host: Host, typed: string): string => path.resolve(host.cwd, expandHome(typed, host.userHome));

/** The usual font has all of these, so most invoices can be checked without loading it. */
const LATIN = /^[\n -~\u00a0-\u017f€–—‘’‚“”„…]*$/;

/** Tells which characters of a text a PDF in this font, or in the usual one, could not have. */
export function unprintableWith(host: Host, font: string | undefined): (text: string) => string[] {
  if (font === undefined) return (text) => (LATIN.test(text) ? [] : bundleOf(host).unprintable(text));
  return (text) => {
    const bytes = readFont(font);
    const found = bestEffort(() => bundleOf(host).unprintable(`${text}\n${USUAL_TEXT}`, bytes));
    if (!found) throw badFont(font, DAMAGED);
    return found;
  };
}

/** What every invoice has besides its own words. */
const USUAL_TEXT = 'Invoice 0123456789.,:%()-';

/** Returns the file's whole path. Only a PDF is overwritten. */
export async function savePdf(host: Host, paper: Paper, name: string, fontName?: string): Promise<string> {
  const file = pathOf(host, name);
  const font = fontName === undefined ? ('invoice' in paper ? paper.invoice.font : undefined) : pathOf(host, fontName);
  const refuse = (cause: string) =>
    new Refusal('cannot-write', `Cannot write ${file}: ${cause}.`, 'Pick another name.');
  if (name === '-') throw new BadInput('usage', 'A PDF is not written to the terminal.', 'Name a file: acme.pdf');
  if (!/^(%PDF-|$)/.test(readStart(file, 5))) throw refuse('something that is no PDF is there');
  const drawn = await bundleOf(host)
    .draw(paper, font === undefined ? undefined : readFont(font))
    .catch((error: unknown) => {
      throw font === undefined ? error : badFont(font, DAMAGED);
    });
  if ('missing' in drawn)
    throw new Refusal('missing-character', unprintableText(drawn.missing), {
      step: 'give-font',
    });
  try {
    fs.writeFileSync(file, drawn.bytes);
  } catch (error) {
    throw refuse(systemFault(error)?.cause ?? 'that is no file name');
  }
  return file;
}
