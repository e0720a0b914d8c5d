import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { gitRoot, hasDotPart, isInside, readProjectText } from '../../../app/project.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { resolveLinks } from '../../../base/system/paths.ts';
import type { CitedFile } from '../model/proof.ts';

/**
 * Reads a file to cite. Agents run this without asking, in one client outside its sandbox, and a matching quote reveals
 * a file's content. So this resolves links, and refuses hidden files and files outside the project without saying if
 * they exist.
 */
export function readCitedFile(host: Host, given: string): CitedFile {
  const cwd = resolveLinks(host.cwd);
  const repository = gitRoot(cwd);
  const root = repository ?? cwd;
  const named = path.resolve(cwd, given);
  const real = fs.existsSync(named) ? resolveLinks(named) : named;
  if (!isInside(root, real))
    throw new Refusal('outside-project', `${given} is outside the project, ${root}.`, 'Cite a file inside it.');
  const name = path.relative(root, real);
  if (
    hasDotPart(name) ||
    (isInside(root, named) && hasDotPart(path.relative(root, named))) ||
    (!repository && hasDotPart(root))
  ) {
    throw new Refusal(
      'dotfile',
      `${given} is a dotfile or lies in a dot directory, where secrets are kept.`,
      'Cite an ordinary file.',
    );
  }
  const file = readProjectText(real);
  if (!file) throw new Refusal('no-file', `There is no file ${given}.`, 'Give its path from the working directory.');
  return { name, text: file.text, sha256: host.crypto().createHash('sha256').update(file.bytes).digest('hex') };
}
