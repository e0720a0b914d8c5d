import fs from 'node:fs';
import type { Host } from '../../../app/context.ts';
import { gitRoot } from '../../../app/project.ts';
import type { Range } from '../../../base/range.ts';
import { HOUR, MINUTE } from '../../../base/range.ts';
import { fitText } from '../../../base/text/text.ts';
import type { TrailPlace } from '../../../store/trail.ts';
import type { Checkout, Conversation, GitCommit } from './conversation.ts';
import { rangeOf, signsOf } from './conversation.ts';

// Commits come from the reflog, which has those that were made in one work tree, and none that were only pulled.

interface Reflog {
  readonly commits: readonly GitCommit[];
  /** In order, from the beginning of time. */
  readonly checkouts: readonly Checkout[];
}

const MAX_ENTRIES = 10_000;
const MAKES_COMMIT = /^(commit|cherry-pick|revert)\b|^merge .*: Merge made/;

const branchNamed = (name?: string) => (name === 'HEAD' || /^[0-9a-f]{7,}$/.test(name ?? '') ? undefined : name);

export const branchAt = (checkouts: readonly Checkout[], instant: number): string | undefined =>
  checkouts.findLast(({ at }) => at <= instant)?.branch;

function readReflog({ env, childProcess }: Host, directory: string, branch?: string): Reflog {
  const log = ['log', '--walk-reflogs', '--no-show-signature', '--date=unix', '--decorate=short', `-${MAX_ENTRIES}`];
  const format = ['--encoding=UTF-8', '--format=%H%x00%gd%x00%gs%x00%D%x00%s'];
  const { stdout } = childProcess().spawnSync(
    'git',
    [...log, ...format, branch ? `refs/heads/${branch}` : 'HEAD', '--'],
    {
      cwd: directory,
      // Such as GIT_DIR, which would name another repository.
      env: Object.fromEntries(Object.entries(env).filter(([name]) => !/^GIT_(?!CONFIG)/.test(name))),
      stdio: ['ignore', 'pipe', 'ignore'],
      encoding: 'utf8',
      timeout: 10_000,
      maxBuffer: 64 << 20,
    },
  );
  const entries = (stdout ?? '')
    .split('\n')
    .reverse()
    .flatMap((line) => {
      const [hash = '', selector = '', action = '', names = '', subject = ''] = line.split('\0');
      const at = Number(/\{(\d{1,11})\}$/.exec(selector)?.[1]);
      return at
        ? { hash, at, action, names, subject, move: /^checkout: moving from (\S+) to (\S+)$/.exec(action) }
        : [];
    });
  const first = entries.find(({ move }) => move)?.move?.[1] ?? /HEAD -> ([^,]+)/.exec(entries.at(-1)?.names ?? '')?.[1];
  const checkouts = [{ at: 0, branch: branch ?? branchNamed(first) }];
  const commits: GitCommit[] = [];
  entries.forEach(({ hash, at, action, subject, move }, index) => {
    if (move) checkouts.push({ at, branch: branchNamed(move[2]) });
    if (!MAKES_COMMIT.test(action)) return;
    const replaces = action.startsWith('commit (amend)') ? entries[index - 1]?.hash : undefined;
    commits.push({ hash, at, subject: fitText(subject, 200), branch: checkouts.at(-1)?.branch, replaces });
  });
  return { commits, checkouts };
}

/** Some clients never report their end. One that has been silent for this long counts as gone. */
const OPEN_FOR = 12 * HOUR;
/** The same, where no hook has reported anything. */
const UNREPORTED_FOR = 20 * MINUTE;

export type Stay = Range & Omit<TrailPlace, 'at'> & { readonly directory: string };

/** Where a conversation was open, and when. */
export function staysOf(conversation: Conversation): Stay[] {
  const { places, directory } = conversation;
  const signs = signsOf(conversation);
  if (places.length === 0)
    return directory ? [{ directory, start: rangeOf(signs).start, end: rangeOf(signs).end + UNREPORTED_FOR }] : [];
  return places.flatMap((place, index) => {
    const next = places[index + 1]?.at ?? Infinity;
    const lastSign = rangeOf(signs.filter((at) => at < next)).end;
    return place.directory
      ? { ...place, directory: place.directory, start: place.at, end: Math.min(next + 1, lastSign + OPEN_FOR) }
      : [];
  });
}

/** Returns a function that adds a conversation's commits and branches to it. It runs git once for each work tree. */
export function gitReader(host: Host, now: number): (conversation: Conversation) => void {
  const reflogs = new Map<string, Reflog>();
  function reflogOf(directory: string, branch?: string): Reflog {
    const key = `${directory}\0${branch}`;
    const reflog = reflogs.get(key) ?? readReflog(host, directory, branch);
    reflogs.set(key, reflog);
    return reflog;
  }

  function reflogsOf({ requests, checkouts }: Conversation, { directory, repository }: Stay): Reflog[] {
    if (fs.existsSync(directory)) return [gitRoot(directory) ?? []].flat().map((root) => reflogOf(root));
    // A work tree that was removed has left its branch in the repository.
    const branches = new Set([...requests.values(), ...checkouts].flatMap(({ branch }) => branch || []));
    return repository ? [...branches].map((branch) => reflogOf(repository, branch)) : [];
  }

  return (conversation) => {
    const commits = new Map(conversation.commits.map((commit) => [commit.hash, commit]));
    const checkouts = new Map(conversation.checkouts.map((checkout) => [checkout.at, checkout]));
    for (const stay of staysOf(conversation)) {
      if (stay.end <= (conversation.gitReadAt ?? 0)) continue;
      const isDuring = ({ at }: { at: number }) => at >= stay.start && at < stay.end;
      for (const reflog of reflogsOf(conversation, stay)) {
        for (const commit of reflog.commits.filter(isDuring)) commits.set(commit.hash, commit);
        const first = { at: stay.start, branch: branchAt(reflog.checkouts, stay.start) };
        for (const checkout of [first, ...reflog.checkouts.filter(isDuring)]) checkouts.set(checkout.at, checkout);
      }
    }
    conversation.commits = [...commits.values()];
    conversation.checkouts = [...checkouts.values()].sort((a, b) => a.at - b.at);
    conversation.gitReadAt = now;
  };
}
