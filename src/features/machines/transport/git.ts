import fs from 'node:fs';
import path from 'node:path';
import type { Env, Host } from '../../../app/context.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { errorCode } from '../../../base/system/errors.ts';
import { clipColumns, safeText } from '../../../base/text/text.ts';
import { isMachineId, type Place, shownPlace } from './place.ts';

// Each machine has one branch, todo/ID, with two commits: its base alone, and then all its files. Each push replaces
// the branch, so nothing conflicts and no history piles up, and git sends each base only once.

const BRANCHES = 'refs/heads/todo/';
const TIMEOUT_MS = 120_000;

/** The variables that git needs to find its programs, its settings and the person's credentials. */
const KEPT =
  /^(PATH|SSH_AUTH_SOCK|GIT_(SSH\w*|SSL_\w+|CONFIG\w*|EXEC_PATH)|XDG_RUNTIME_DIR|DBUS_SESSION_BUS_ADDRESS|GH_CONFIG_DIR|(HTTPS?|ALL|NO)_PROXY|(https?|all|no)_proxy)$/;

export const gitVariables = (env: Env): Record<string, string> =>
  Object.fromEntries(Object.entries(env).flatMap(([name, value]) => (value && KEPT.test(name) ? [[name, value]] : [])));

const NO_PROMPTS = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
};

/** These would point git at the repository in which the command was typed. */
const OF_ANOTHER_REPOSITORY = /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|NAMESPACE)$/;

/** The dates are fixed, so that the same base always gives the same commit. */
const AUTHOR = {
  GIT_AUTHOR_DATE: '2020-01-01T00:00:00Z',
  GIT_COMMITTER_DATE: '2020-01-01T00:00:00Z',
  GIT_AUTHOR_NAME: 'todo-sync',
  GIT_AUTHOR_EMAIL: 'todo-sync@localhost',
  GIT_COMMITTER_NAME: 'todo-sync',
  GIT_COMMITTER_EMAIL: 'todo-sync@localhost',
};

/** A URL, host:path, or the path of a bare repository. */
export const isGitAddress = (text: string, cwd: string): boolean =>
  /^([a-z][a-z0-9+.-]*:\/\/|[^/]+:)/i.test(text) ||
  ['HEAD', 'objects', 'refs'].every((name) => fs.existsSync(path.resolve(cwd, text, name)));

export interface GitSettings {
  readonly url: string;
  /** The path of our local bare repository. */
  readonly cache: string;
  readonly env: Env;
  readonly mayPrompt: boolean;
}

export class Repository implements Place {
  private readonly blobs = new Map<string, Map<string, string>>();

  constructor(
    private readonly host: Host,
    private readonly settings: GitSettings,
  ) {}

  private git(args: readonly string[], input?: Buffer | string): Buffer {
    const { url, cache, env, mayPrompt } = this.settings;
    const inherited = Object.entries({ ...env, ...this.host.env }).filter(
      ([name]) => !OF_ANOTHER_REPOSITORY.test(name),
    );
    const options = ['--git-dir', cache, '-c', 'gc.pruneExpire=1.hour.ago', '-c', 'gc.autoDetach=false'];
    const { stdout, stderr, status, error } = this.host.childProcess().spawnSync('git', [...options, ...args], {
      env: { ...Object.fromEntries(inherited), ...AUTHOR, ...(mayPrompt ? {} : NO_PROMPTS) },
      input,
      timeout: TIMEOUT_MS,
      maxBuffer: Infinity,
    });
    if (status === 0) return stdout;
    if (errorCode(error) === 'ENOENT')
      throw new Refusal('no-place', 'git is not installed.', 'Install it, or share through a folder.');
    const said =
      errorCode(error) ??
      String(stderr)
        .replace(/\/\/[^/\s]*@/g, '//')
        .replace(/^(hint: |To ).*/gm, '')
        .trim();
    throw new Refusal(
      'no-place',
      `git ${args[0]} failed for ${shownPlace(url, this.host.userHome)}: ${clipColumns(safeText(said), 200).replace(/\.$/, '')}.`,
      'Check that git can reach it without asking for a password. Your changes wait here.',
    );
  }

  private text(args: readonly string[], input?: Buffer | string): string {
    return this.git(args, input).toString().trim();
  }

  /** Git cannot ask an empty repository which hash it uses. On a mismatch, make the cache again with the other hash. */
  private withEitherHash(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!/hash algorithm|mismatched algorithms|object format/.test((error as Error).message)) throw error;
      const other = this.text(['rev-parse', '--show-object-format']) === 'sha1' ? 'sha256' : 'sha1';
      fs.rmSync(this.settings.cache, { recursive: true });
      this.blobs.clear();
      this.git(['init', '--bare', '--quiet', '--template=', `--object-format=${other}`]);
      action();
    }
  }

  /** Whether the repository is used for something else. A README, a licence and a .gitignore do not count. */
  holdsOtherFiles(): boolean {
    const { url, cache } = this.settings;
    this.git(['init', '--bare', '--quiet', '--template=']);
    try {
      const heads = this.text(['ls-remote', '--heads', '--', url])
        .split('\n')
        .flatMap((row) => row.split('\t')[1] ?? []);
      if (heads.length === 0 || heads.some((head) => head.startsWith(BRANCHES))) return false;
      if (heads.length > 1) return true;
      this.withEitherHash(() => this.git(['fetch', '--quiet', '--no-tags', '--', url, heads[0] as string]));
      const names = this.text(['ls-tree', '--name-only', 'FETCH_HEAD']).split('\n');
      return names.some((name) => !/^(readme.*|licen[cs]e.*|\.gitignore|)$/i.test(name));
    } finally {
      fs.rmSync(cache, { recursive: true, force: true });
    }
  }

  list(): Map<string, string[]> {
    const { url, cache } = this.settings;
    if (!fs.existsSync(path.join(cache, 'objects'))) this.git(['init', '--bare', '--quiet', '--template=']);
    // Only one exchange runs at a time, so any lock files were left by one that was killed.
    const locks = fs.existsSync(path.join(cache, BRANCHES))
      ? fs.readdirSync(path.join(cache, BRANCHES)).map((name) => BRANCHES + name)
      : [];
    for (const name of [...locks, 'packed-refs.lock'])
      if (name.endsWith('.lock')) fs.rmSync(path.join(cache, name), { force: true });
    this.withEitherHash(() =>
      this.git(['fetch', '--quiet', '--prune', '--no-tags', '--', url, `+${BRANCHES}*:${BRANCHES}*`]),
    );
    const ids = this.text(['for-each-ref', '--format=%(refname:lstrip=3)', BRANCHES]).split('\n').filter(isMachineId);
    for (const id of ids) {
      const rows = this.text(['ls-tree', BRANCHES + id])
        .split('\n')
        .map((row) => row.split(/\s/));
      this.blobs.set(id, new Map(rows.map(([, , blob = '', name = '']) => [name, blob])));
    }
    return new Map([...this.blobs].map(([id, files]) => [id, [...files.keys()]]));
  }

  read(machine: string, name: string): Buffer | undefined {
    const blob = this.blobs.get(machine)?.get(name);
    return blob ? this.git(['cat-file', 'blob', blob]) : undefined;
  }

  write(machine: string, files: ReadonlyMap<string, () => Buffer>): void {
    this.withEitherHash(() => this.replaceBranch(machine, files));
  }

  private replaceBranch(machine: string, files: ReadonlyMap<string, () => Buffer>): void {
    const rows = [...files].map(([name, bytesOf]) => {
      // A base is named by its checksum, so one with a known name need not be hashed again.
      const known = name.startsWith('base') ? this.blobs.get(machine)?.get(name) : undefined;
      return `100644 blob ${known ?? this.text(['hash-object', '-w', '--stdin'], bytesOf())}\t${name}\n`;
    });
    const branch = BRANCHES + machine;
    const commit = (own: readonly string[], ...parent: string[]) =>
      this.text([
        'commit-tree',
        '--no-gpg-sign',
        '-m',
        'Tasks and time',
        ...parent,
        this.text(['mktree'], own.join('')),
      ]);
    const push = (parent: string) => {
      const top = commit(rows, '-p', parent);
      this.git(['push', '--quiet', '--no-verify', '--', this.settings.url, `+${top}:${branch}`]);
      // Otherwise the next fetch would download what was just pushed.
      this.git(['update-ref', branch, top]);
    };
    try {
      const isBaseKept = files.size > 1 && [...files.keys()].every((name) => this.blobs.get(machine)?.has(name));
      push(isBaseKept ? `${branch}^` : commit(rows.slice(0, -1)));
    } catch (error) {
      // A server that forbids forced pushes still takes a commit on top.
      if (!this.blobs.has(machine)) throw error;
      push(branch);
    }
  }
}
