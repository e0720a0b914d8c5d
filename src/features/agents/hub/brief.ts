import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../../app/context.ts';
import { gitRoot } from '../../../app/project.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { hashOf } from '../../../base/hash.ts';
import { readStart } from '../../../base/system/files.ts';
import { clipBytes, safeText } from '../../../base/text/text.ts';
import { withHint } from '../../../format/remedy.ts';
import { HUB, headingsOf, LOG, readHubFile } from './files.ts';
import { HUB_LIMITS, linesOf, sectionsOf, sizeOf, withoutComments } from './page.ts';

const RECENT_COUNT = 5;
const LINE_BYTES = 160;
const GIT_MS = 300;

type Runner = Pick<Host, 'env' | 'childProcess'>;

function lastCommits(host: Runner, root: string): string[] {
  if (!gitRoot(root)) return [];
  // Skip signatures: verifying one would run a program named in the repository's own git config.
  const args = ['--no-pager', 'log', `-${RECENT_COUNT}`, '--no-show-signature', '--no-color', '--format=%h %s'];
  const { status, stdout } = host
    .childProcess()
    .spawnSync('git', args, { cwd: root, env: host.env, timeout: GIT_MS, encoding: 'utf8' });
  return status === 0 ? linesOf(stdout) : [];
}

function hubLines(page: readonly string[]): string[] {
  const isOversized = page.length > HUB_LIMITS.lines || sizeOf(page) - 1 > HUB_LIMITS.bytes;
  const kept = withoutComments(page.slice(0, HUB_LIMITS.lines))
    .map(safeText)
    .filter((line) => line.trim());
  const text = clipBytes(kept.join('\n'), HUB_LIMITS.bytes);
  return isOversized
    ? [
        text,
        `Warning: ${HUB} is over its cap of ${HUB_LIMITS.lines} lines and ${HUB_LIMITS.bytes} bytes, and was cut here. Shorten it: todo hub check`,
      ]
    : [text];
}

export function composeBrief(host: Runner, root: string): string {
  const page = linesOf(readHubFile(root, HUB) ?? '');
  const log = readHubFile(root, LOG);
  const headings = headingsOf(root);
  // A project may have an unrelated docs/status.md, which must not be sent.
  if (log === undefined && !sectionsOf(page.slice(0, 1000)).some(({ heading }) => headings.includes(heading)))
    return '';
  const entries = withoutComments(linesOf(log ?? '').slice(0, 100)).filter(
    (line) => line.trim() && !line.startsWith('#'),
  );
  const section = (title: string, lines: readonly string[]) =>
    lines.length > 0
      ? [title, ...lines.slice(0, RECENT_COUNT).map((line) => clipBytes(safeText(line), LINE_BYTES))]
      : [];
  return [
    `${HUB}:`,
    ...hubLines(page),
    ...section(`Latest in ${LOG}:`, entries),
    ...section('Last commits:', lastCommits(host, root)),
  ].join('\n');
}

/** What a new conversation is told about its repository, or nothing if it has no hub. This needs no store. */
export function hubBrief(host: Host, root: string): string {
  if (!fs.existsSync(path.join(root, HUB))) return '';
  try {
    return composeBrief(host, root);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return safeText(`Warning: the status hub was left out. ${withHint(error)}`);
  }
}

/** A hash that shows whether the hub has changed. */
export function hubHash(root: string): number | undefined {
  const text = readStart(path.join(root, HUB), 2 * HUB_LIMITS.bytes);
  return text ? hashOf(text) : undefined;
}
