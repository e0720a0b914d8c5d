import fs from 'node:fs';
import vm from 'node:vm';

/** A hash of the bundles, set by the build. V8 itself checks only that a source has the same length. */
declare const BUILD: string;

// Compiling is most of what a short command costs, and Node has a compile cache of its own only from version 22.
// This one lives beside the bundles, so that nobody can write it who could not rewrite the program anyway.

function saveCache(file: string, source: string): void {
  const temporary = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(`${__dirname}/cache`, { recursive: true });
    const fd = fs.openSync(temporary, 'w');
    // Every function is compiled, not only those that this run happens to call.
    const v8 = process.getBuiltinModule('node:v8');
    v8.setFlagsFromString('--no-lazy');
    const script = new vm.Script(source);
    v8.setFlagsFromString('--lazy');
    fs.writeFileSync(fd, script.createCachedData());
    fs.fsyncSync(fd);
    fs.renameSync(temporary, file);
  } catch {
    // A read-only installation runs without the cache.
  }
}

export function runBundle(name: string): void {
  const filename = `${__dirname}/${name}.cjs`;
  const cache = `${__dirname}/cache/${name}-${BUILD}-${process.version}-${process.arch}`;
  const source = `(function(require,__dirname){${fs.readFileSync(filename, 'utf8')}\n})`;
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  if (!cachedData) saveCache(cache, source);
  new vm.Script(source, { filename, cachedData }).runInThisContext()(require, __dirname);
}
