import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ifPresent } from '../../../base/system/errors.ts';
import { resolveLinks } from '../../../base/system/paths.ts';
import { invalidFile, readText, usingFile, withoutBom } from './file.ts';

/** What stands at a path: a file, a symbolic link, or nothing. */
export type Entry = { readonly text: string; readonly mode: number } | { readonly link: string } | undefined;

export interface Change {
  /** With the links above it resolved. */
  readonly file: string;
  readonly before: Entry;
  readonly after: Entry;
  readonly topics: readonly string[];
}

export const textOf = (entry: Entry): string | undefined => (entry && 'text' in entry ? entry.text : undefined);

function onDisk(file: string): Entry {
  const stats = usingFile(file, () => ifPresent(() => fs.lstatSync(file)));
  if (stats?.isSymbolicLink()) return { link: fs.readlinkSync(file) };
  if (stats && !stats.isFile()) throw invalidFile(file, 'is not a file');
  return stats && { text: readText(file), mode: stats.mode & 0o7777 };
}

/** Like realpath, for a path that need not exist yet. */
export const realPath = (file: string): string =>
  usingFile(file, () => ifPresent(() => resolveLinks(file))) ?? located(file);

const located = (file: string): string => path.join(realPath(path.dirname(file)), path.basename(file));

const MOST_LINKS = 40;

/** The files as they will be. Every edit is made here first, so that one refusal leaves all of them untouched. */
export class Plan {
  private readonly planned = new Map<string, Change>();
  /** What the person should know, or do next. */
  readonly notes: string[] = [];

  /** What stands at the path itself, even if that is a link. */
  entry(file: string): Entry {
    const change = this.planned.get(located(file));
    return change ? change.after : onDisk(file);
  }

  put(file: string, topic: string, after: Entry): void {
    const current = this.entry(file);
    if (isDeepStrictEqual(current, after)) return;
    const earlier = this.planned.get(located(file)) ?? { file: located(file), before: current, topics: [] };
    this.planned.set(earlier.file, { ...earlier, after, topics: [...new Set([...earlier.topics, topic])] });
  }

  /** Where the links end. */
  target(file: string): string {
    let at = located(file);
    for (let count = 0; count < MOST_LINKS; count++) {
      const entry = this.entry(at);
      if (!entry || 'text' in entry) return at;
      at = located(path.resolve(path.dirname(at), entry.link));
    }
    throw invalidFile(file, 'is a link that leads back to itself');
  }

  read(file: string): string | undefined {
    const text = textOf(this.entry(this.target(file)));
    return text && withoutBom(text);
  }

  /** Writes through links, keeping the mode and a byte order mark. No text means no file. */
  write(file: string, topic: string, text: string | undefined): void {
    const target = this.target(file);
    const entry = this.entry(target);
    const old = entry && 'text' in entry ? entry : { text: '', mode: 0o644 };
    const bom = old.text.startsWith('\uFEFF') ? '\uFEFF' : '';
    this.put(target, topic, text === undefined ? undefined : { text: bom + text, mode: old.mode });
  }

  isLink(file: string): boolean {
    return this.target(file) !== located(file);
  }

  get changes(): Change[] {
    return [...this.planned.values()].filter(({ before, after }) => !isDeepStrictEqual(before, after));
  }
}
