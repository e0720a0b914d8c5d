import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { buildStore, DIST, promptPayload, SCRATCH } from './stores.mjs';
import { interleave, median, printRow, ratioOf } from './timing.mjs';

const ROOT = path.dirname(DIST);
const CONFIG = 'esbuild.config.mjs';
/** A trick that saves less than this share of the time without it is not worth its code. */
const LEAST_SAVING = 0.03;

/** As in an installation that its user cannot write to. */
const NO_CACHE = ['src/bin/todo.ts', ', command);', ', undefined);'];

/** Each trick, the work that it is for, and the edit that turns it off. The `drawing` section has the patches of Ink. */
const TRICKS = [
  {
    name: 'the compile cache',
    work: 'hook',
    off: NO_CACHE,
  },
  {
    name: 'the quick bundle',
    work: 'hook',
    off: ['src/cli/route.ts', "? 'quick'", "? 'full'"],
  },
  {
    name: 'the daily bundle',
    work: 'task add',
    off: ['src/cli/route.ts', "? 'daily'", "? 'full'"],
  },
  {
    name: 'minified bundles, with no cache',
    work: 'hook',
    off: [CONFIG, 'minify: true', 'minify: false'],
    given: NO_CACHE,
  },
  {
    name: "Node's modules loaded late",
    work: 'hook',
    off: [
      'src/bin/host.ts',
      'export const host',
      "['child_process', 'crypto'].map(process.getBuiltinModule); export const host",
    ],
  },
  {
    name: "Node's modules not copied",
    work: 'hook',
    off: [CONFIG, '/^node:(buffer|fs|path|vm)$/', '/^$/'],
  },
  {
    name: 'Commander without child_process',
    work: 'task add',
    off: [CONFIG, '[noSubprocesses]', '[]'],
  },
  {
    name: 'the emoji pattern built late',
    work: 'first frame',
    off: [CONFIG, 'lazyEmoji, ', ''],
  },
  {
    name: 'the compile cache',
    work: 'first frame',
    off: ['src/bin/todo-tui-main.ts', "'any'", 'undefined'],
  },
  {
    name: "React's production build",
    work: 'first frame',
    off: [CONFIG, '"production"', '"development"'],
  },
];

/** Builds a copy of the source with some edits, and returns its dist/. */
function buildWith(...edits) {
  const copy = fs.mkdtempSync(path.join(SCRATCH, 'source-'));
  for (const name of ['src', 'components', 'build', 'docs/licenses', CONFIG, 'package.json', 'tsconfig.json'])
    fs.cpSync(path.join(ROOT, name), path.join(copy, name), { recursive: true });
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(copy, 'node_modules'));
  for (const [file, find, replace] of edits.filter(Boolean)) {
    const parts = fs.readFileSync(path.join(copy, file), 'utf8').split(find);
    if (parts.length !== 2) throw new Error(`${file} should hold this exactly once: ${find}`);
    fs.writeFileSync(path.join(copy, file), parts.join(replace));
  }
  execFileSync(process.execPath, [path.join(copy, CONFIG)]);
  return path.join(copy, 'dist');
}

/** TRICK=emoji runs only the tricks with that in their names. */
export function tricks(rounds) {
  const env = { ...buildStore(1000).env, COLUMNS: '120', LINES: '36' };
  const original = path.join(env.HOME, 'original');
  fs.cpSync(env.TODO_HOME, original, { recursive: true });
  const WORK = {
    hook: (dist) => ({ args: [path.join(dist, 'todo.cjs'), 'hook', 'claude'], input: promptPayload(env) }),
    'task add': (dist) => ({ args: [path.join(dist, 'todo.cjs'), 'task', 'add', 'One more'] }),
    'first frame': (dist) => ({ args: [path.join(dist, 'todo-tui.mjs'), '--once'] }),
  };
  console.log('\nEach trick for speed at 1,000 tasks: off, on, and the share that it saves');
  for (const { name, work, off, given } of TRICKS.filter((trick) => trick.name.includes(process.env.TRICK ?? ''))) {
    const job = (dist) => () => {
      // Every run starts from the same store.
      fs.rmSync(env.TODO_HOME, { recursive: true });
      fs.cpSync(original, env.TODO_HOME, { recursive: true });
      return { ...WORK[work](dist), env };
    };
    // The savings are small beside the noise, so short runs get more rounds.
    const jobs = { off: job(buildWith(off, given)), on: job(given ? buildWith(given) : DIST) };
    const times = interleave(jobs, work === 'first frame' ? rounds : 3 * rounds);
    const saving = 1 - ratioOf(times.on, times.off);
    const [without, withIt] = [times.off, times.on].map((each) => median(each).toFixed(1));
    printRow(
      `${name}: ${work}`,
      `${without}, ${withIt} ms ${(100 * saving).toFixed(1)}%`,
      '3%',
      saving >= LEAST_SAVING,
    );
  }
}
