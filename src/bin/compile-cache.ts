import fs from 'node:fs';
import vm from 'node:vm';

/** A hash of the bundles, set by the build. V8 itself checks only that a source has the same length. */
declare const BUILD: string;

// Compiling is most of what a short command costs, and Node has a compile cache of its own only from version 22.
// This one lives beside the bundles, so that nobody can write it who could not rewrite the program anyway.

/** A cache holds the functions that have run. Now and then a run adds those that earlier ones did not reach. */
const REFRESH_CHANCE = 1 / 10;

function save(file: string, script: vm.Script, oldLength: number): void {
  try {
    fs.mkdirSync(`${__dirname}/cache`, { recursive: true });
    const data = script.createCachedData();
    if (data.length <= oldLength) return;
    fs.writeFileSync(`${file}.${process.pid}`, data, { flush: true });
    fs.renameSync(`${file}.${process.pid}`, file);
  } catch {
    // A read-only installation runs without the cache.
  }
}

/** Each command has a cache of its own, so that none loads code that only others need. */
export function runBundle(bundle: string, command: string): void {
  const filename = `${__dirname}/${bundle}.cjs`;
  const cache = `${__dirname}/cache/${BUILD}-${process.version}-${process.arch}-${bundle}-${command}`;
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const source = `(function(require,__dirname){${fs.readFileSync(filename, 'utf8')}\n})`;
  const script = new vm.Script(source, { filename, cachedData });
  if (!cachedData || Math.random() < REFRESH_CHANCE) {
    process.on('exit', (code) => code === 0 && save(cache, script, cachedData?.length ?? 0));
  }
  script.runInThisContext()(require, __dirname);
}
