import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ifPresent } from '../../../base/system/errors.ts';
import { resolveLinks } from '../../../base/system/paths.ts';
import { explainingErrors, invalidFile, readText, withoutBom } from './file.ts';

/** What is at a path: a file, a symbolic link, or nothing. */
export type Entry = { readonly text: string; readonly mode: number } | { readonly link: string } | undefined;

export interface Change {
  /** Links in its parent directories are resolved. */
  readonly file: string;
  readonly before: Entry;
  readonly after: Entry;
  readonly topics: readonly string[];
}

export const textOf = (entry: Entry): string | undefined => (entry && 'text' in entry ? entry.text : undefined);

function onDisk(file: string): Entry {
  const stats = explainingErrors(file, () => ifPresent(() => fs.lstatSync(file)));
  if (stats?.isSymbolicLink()) return { link: fs.readlinkSync(file) };
  if (stats && !stats.isFile()) throw invalidFile(file, 'is not a file');
  return stats && { text: readText(file), mode: stats.mode & 0o7777 };
}

/** Like realpath, for a path that need not exist yet. */
export const realPath = (file: string): string =>
  explainingErrors(file, () => ifPresent(() => resolveLinks(file))) ?? withRealParent(file);

const withRealParent = (file: string): string => path.join(realPath(path.dirname(file)), path.basename(file));

const MAX_LINKS = 40;

/**
 * An in-memory overlay of planned edits. Everything is planned before anything is written, so a refusal changes no
 * file.
 */
export class Plan {
  private readonly planned = new Map<string, Change>();
  /** What the person should know, or do next. */
  readonly notes: string[] = [];

  /** What is at the path, without following a link. */
  entry(file: string): Entry {
    const change = this.planned.get(withRealParent(file));
    return change ? change.after : onDisk(file);
  }

  put(file: string, topic: string, after: Entry): void {
    const current = this.entry(file);
    if (isDeepStrictEqual(current, after)) return;
    const earlier = this.planned.get(withRealParent(file)) ?? {
      file: withRealParent(file),
      before: current,
      topics: [],
    };
    this.planned.set(earlier.file, { ...earlier, after, topics: [...new Set([...earlier.topics, topic])] });
  }

  /** The path after following all links, planned ones included. */
  target(file: string): string {
    let at = withRealParent(file);
    for (let count = 0; count < MAX_LINKS; count++) {
      const entry = this.entry(at);
      if (!entry || 'text' in entry) return at;
      at = withRealParent(path.resolve(path.dirname(at), entry.link));
    }
    throw invalidFile(file, 'is a link that leads back to itself');
  }

  read(file: string): string | undefined {
    const text = textOf(this.entry(this.target(file)));
    return text && withoutBom(text);
  }

  /** Follows links, and keeps the mode and any byte order mark. Undefined text deletes the file. */
  write(file: string, topic: string, text: string | undefined): void {
    const target = this.target(file);
    const entry = this.entry(target);
    const old = entry && 'text' in entry ? entry : { text: '', mode: 0o644 };
    const bom = old.text.startsWith('\uFEFF') ? '\uFEFF' : '';
    this.put(target, topic, text === undefined ? undefined : { text: bom + text, mode: old.mode });
  }

  isLink(file: string): boolean {
    return this.target(file) !== withRealParent(file);
  }

  get changes(): Change[] {
    return [...this.planned.values()].filter(({ before, after }) => !isDeepStrictEqual(before, after));
  }
}
