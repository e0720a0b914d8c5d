import fs from 'node:fs';
import path from 'node:path';
import { hasDotPart, readProjectText } from '../../../app/project.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { replaceFile } from '../../../base/system/files.ts';
import { resolveLinks } from '../../../base/system/paths.ts';
import { systemFault } from '../../../base/system/system-error.ts';
import { HEADINGS } from './page.ts';

export const HUB = 'docs/status.md';
export const LOG = 'docs/log.md';
export const PLANS = 'docs/plans';
export const SCRIPT = 'docs/hub.mjs';
/** Kept in the repository rather than the store, because CI must read it too. */
export const SETTINGS = 'docs/hub.json';

/** Refuses links out of the project: a cloned repository could use one to have a private file sent or overwritten. */
function resolve(root: string, name: string): string {
  const given = path.join(root, name);
  const nearest = [given, path.dirname(given)].find((each) => fs.existsSync(each));
  if (!nearest) return given;
  const real = path.join(resolveLinks(nearest), path.relative(nearest, given));
  // This catches "..", and also hidden names such as ".env" and ".git".
  if (hasDotPart(path.relative(resolveLinks(root), real))) {
    throw new Refusal(
      'outside-project',
      `${given} leads outside the project, or to a dotfile.`,
      'Replace the link with a file.',
    );
  }
  return real;
}

export const readHubFile = (root: string, name: string): string | undefined =>
  readProjectText(resolve(root, name))?.text;

/** Keeps the file's byte order mark, line ends and mode. */
export function writeHubFile(root: string, name: string, text: string): void {
  const file = resolve(root, name);
  const old = readProjectText(file);
  const mark = old && old.bytes.length > Buffer.byteLength(old.text) ? '\uFEFF' : '';
  let mode = 0o644;
  bestEffort(() => {
    mode = fs.statSync(file).mode & 0o777;
  });
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    replaceFile(file, mark + text, mode);
  } catch (error) {
    throw new Refusal(
      'cannot-write',
      `Cannot write ${file}: ${systemFault(error)?.cause ?? error}.`,
      'Check the directory and its permissions.',
    );
  }
}

const badHeadings = (cause: string) =>
  new Refusal('bad-headings', cause, `In ${SETTINGS}, write it like: ${JSON.stringify({ headings: HEADINGS })}`);

export function requireHeadings(value: unknown, where: string): string[] {
  const names = Array.isArray(value)
    ? value.map((name) => (typeof name === 'string' ? name.trim().normalize() : ''))
    : [];
  if (names.length === 4 && new Set(names).size === 4 && names.every((name) => /^[^\p{Cc}~#<]{1,60}$/u.test(name)))
    return names;
  throw badHeadings(`${where} must give four different, plain headings.`);
}

export function headingsOf(root: string): readonly string[] {
  const text = readHubFile(root, SETTINGS);
  if (text === undefined) return HEADINGS;
  const file = path.join(root, SETTINGS);
  let headings: unknown;
  try {
    headings = JSON.parse(text)?.headings;
  } catch {
    throw badHeadings(`${file} is not valid JSON.`);
  }
  return requireHeadings(headings, file);
}
