import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'smol-toml';
import { lineEndOf } from '../../../../base/text/text.ts';
import { withLines, withoutLines } from '../../config-files/block.ts';
import { spliced } from '../../config-files/file.ts';
import type { Plan } from '../../config-files/plan.ts';
import { listAt, valueAt } from '../../config-files/settings.ts';
import { parseToml } from '../../config-files/toml.ts';

// Adds the store to the sandbox's writable roots in config.toml. TOML has many ways to write one table, and no library
// edits it in place. So we try each likely text edit, and keep the one that parses to the same settings plus our
// change. Each line of ours has its own marker, because Codex also writes this file and could add lines between a pair.

const TABLE = 'sandbox_workspace_write';
const KEY = 'writable_roots';
const MARK = '# todo-tui';
const TOPIC = 'sandbox access';
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;

export const configFile = (directory: string): string => path.join(directory, 'config.toml');

const writableRoots = (values: unknown): unknown[] => listAt(values, TABLE, KEY);

function parsedRoots(file: string, text = '') {
  const values = parseToml(file, text);
  const others = Object.entries(valueAt(values, TABLE) ?? {}).filter(([key]) => key !== KEY);
  return { roots: writableRoots(values), rest: { ...values, [TABLE]: others } };
}

function parsesTo(text: string | undefined, wanted: ReturnType<typeof parsedRoots>): boolean {
  try {
    return isDeepStrictEqual(parsedRoots('', text), wanted);
  } catch {
    return false;
  }
}

const matches = (text: string, pattern: string) =>
  [...text.matchAll(new RegExp(pattern, 'gm'))].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    match,
  }));

function additions(old: string | undefined, root: string): string[] {
  const text = old ?? '';
  const lineEnd = lineEndOf(text);
  const element = `${JSON.stringify(root)}, ${MARK}`;
  const line = `${KEY} = [${JSON.stringify(root)}] ${MARK}`;
  return [
    ...matches(text, String.raw`${KEY}["']?\s*=\s*\[`).map(({ end }) =>
      spliced(text, end, end, text.startsWith(lineEnd, end) ? `${lineEnd}  ${element}` : `${element}${lineEnd}  `),
    ),
    ...matches(text, String.raw`^[ \t]*\[.*${TABLE}.*`).map(({ end }) => spliced(text, end, end, lineEnd + line)),
    withLines(old, `[${TABLE}] ${MARK}\n${line}`),
    `${TABLE}.${line}${lineEnd}${text}`,
  ];
}

/** Parses a TOML string. Undefined if the text only looks like one, as in a comment. */
function stringIn(source = ''): unknown {
  try {
    return parse(`value = ${source}`).value;
  } catch {
    return undefined;
  }
}

function removals(text: string): { root: unknown; rest: string | undefined }[] {
  const line = String.raw`${KEY} = \[(${STRING})\] ${MARK}$`;
  const cuts = (pattern: string, cut: (start: number, end: number, kept?: string) => string | undefined) =>
    matches(text, pattern).map(({ start, end, match }) => ({
      root: stringIn(match[1]),
      rest: cut(start, end, match[2]),
    }));
  const cutOut = (start: number, end: number) => spliced(text, start, end);
  return [
    ...cuts(String.raw`^\[${TABLE}\] ${MARK}\r?\n${line}`, (start, end) => withoutLines(text, start, end)),
    ...cuts(String.raw`\r?\n${line}`, cutOut),
    ...cuts(String.raw`^${TABLE}\.${line}\r?\n`, cutOut),
    ...cuts(String.raw`\r?\n[ \t]*(${STRING}), ${MARK}$`, cutOut),
    ...cuts(String.raw`(?<=\[)(${STRING}), ${MARK}\r?\n {0,2}`, cutOut),
    // The person has added directories of their own to our line.
    ...cuts(String.raw`(?<=\[)(${STRING}), *(.*\]) ${MARK}$`, (start, end, kept) => spliced(text, start, end, kept)),
  ];
}

export function removeWritableRoot(plan: Plan, file: string): void {
  const text = plan.read(file) ?? '';
  const { roots, rest } = parsedRoots(file, text);
  const edit = removals(text).find((each) =>
    parsesTo(each.rest, { rest, roots: roots.filter((_, index) => index !== roots.indexOf(each.root)) }),
  );
  if (edit) plan.write(file, TOPIC, edit.rest ?? (plan.isLink(file) ? '' : undefined));
}

/** The permission profile in use, if any. Codex refuses to have both a profile and writable roots. */
export function permissionProfile(values: unknown): { name: string; writes(root: string): boolean } | undefined {
  const name = valueAt(values, 'default_permissions');
  if (typeof name !== 'string') return undefined;
  const writable = Object.entries(valueAt(values, 'permissions', name, 'filesystem') ?? {})
    .filter(([, access]) => access === 'write')
    .map(([directory]) => directory.replace(/\/$/, ''));
  const holds = (directory: string, root: string) =>
    directory.startsWith('~/') ? `${root}/`.includes(`${directory.slice(1)}/`) : `${root}/`.startsWith(`${directory}/`);
  return { name, writes: (root) => name.endsWith('full-access') || writable.some((each) => holds(each, root)) };
}

/** Built-in profiles, whose names start with a colon, cannot be edited, only extended. */
export const profileRemedy = (name: string, root: string, file: string): string =>
  name.startsWith(':')
    ? `In ${file}, make default_permissions a profile of your own, with extends = "${name}", and ${JSON.stringify(root)} = "write" in its filesystem table.`
    : `In ${file}, put ${JSON.stringify(root)} = "write" under [permissions.${name}.filesystem].`;

export function addWritableRoot(plan: Plan, file: string, root: string): void {
  const profile = permissionProfile(parseToml(file, plan.read(file) ?? ''));
  if (profile) {
    removeWritableRoot(plan, file);
    if (!profile.writes(root))
      plan.notes.push(`So that a sandboxed agent can write the store: ${profileRemedy(profile.name, root, file)}`);
    return;
  }
  if (parsedRoots(file, plan.read(file)).roots.includes(root)) return;
  // An earlier setup may have named another store.
  removeWritableRoot(plan, file);
  const text = plan.read(file);
  const { roots, rest } = parsedRoots(file, text);
  const edit = additions(text, root).find((each) => parsesTo(each, { rest, roots: [root, ...roots] }));
  if (edit) plan.write(file, TOPIC, edit);
  else plan.notes.push(`Add ${JSON.stringify(root)} to ${TABLE}.${KEY} in ${file} yourself: it cannot be done safely.`);
}
