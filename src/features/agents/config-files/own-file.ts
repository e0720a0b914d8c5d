import path from 'node:path';
import type { Plan } from './plan.ts';

/** Marks a file that setup wrote in full, and so may replace or delete. */
export const OWN_MARK = 'Written by todo setup. Delete this line to keep your own edits.';

export interface OwnFile {
  /** Relative to the client's directory. */
  readonly name: string;
  readonly text: string;
}

const isOurs = (text: string | undefined) => text?.includes(OWN_MARK) === true;

/** The files only work together, so none is written if the person has a file with any of their names. */
export function addOwnFiles(plan: Plan, directory: string, topic: string, files: readonly OwnFile[]): void {
  const taken = files
    .map(({ name }) => path.join(directory, name))
    .find((file) => plan.read(file) !== undefined && !isOurs(plan.read(file)));
  if (taken) plan.notes.push(`Left out the ${topic}: ${taken} is your own.`);
  else for (const { name, text } of files) plan.write(path.join(directory, name), topic, text);
}

export function removeOwnFiles(plan: Plan, directory: string, topic: string, files: readonly OwnFile[]): void {
  for (const { name } of files) {
    const file = path.join(directory, name);
    if (isOurs(plan.read(file))) plan.put(file, topic, undefined);
  }
}

/** Markdown with front matter. The mark is a YAML comment, so it is not sent to the model. */
export const markdownFile = (fields: Record<string, string>, body: string): string =>
  ['---', ...Object.entries(fields).map((pair) => pair.join(': ')), `# ${OWN_MARK}`, '---', '', body, ''].join('\n');

export const commentedFile = (...lines: string[]): string => [`# ${OWN_MARK}`, ...lines, ''].join('\n');
