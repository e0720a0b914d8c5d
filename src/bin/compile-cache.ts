import fs from 'node:fs';
import vm from 'node:vm';
import { bestEffort } from '../base/system/errors.ts';
import { replaceFile } from '../base/system/files.ts';

/** A hash of the bundles, set by the build. V8 itself checks only that a source has the same length. */
declare const BUILD: string;

// Compiling is most of what a short command costs, and Node has a compile cache of its own only from version 22.
// This one lives beside the bundles, so that nobody can write it who could not rewrite the program anyway.
const DIRECTORY = `${__dirname}/cache`;

/** A cache holds the functions that have run. Now and then a run adds those that earlier ones did not reach. */
const REFRESH_CHANCE = 1 / 10;

// V8 trusts the body of a cache, and crashes on a damaged one. So a file holds it twice, and is used only if the two
// agree. A checksum would be smaller, but loading node:zlib or node:crypto takes most of the time that the cache saves.

function load(file: string): Buffer | undefined {
  const bytes = fs.readFileSync(file);
  const first = bytes.subarray(0, bytes.length >> 1);
  return first.length > 0 && first.equals(bytes.subarray(first.length)) ? first : undefined;
}

function save(file: string, script: vm.Script, oldLength: number): void {
  fs.mkdirSync(DIRECTORY, { recursive: true });
  // A read-only installation stops here, before the work.
  fs.accessSync(DIRECTORY, fs.constants.W_OK);
  const data = script.createCachedData();
  if (data.length > oldLength) replaceFile(file, Buffer.concat([data, data]), 0o644);
}

/** Each command has a cache of its own, so that none loads code that only others need. */
export function runBundle(bundle: string, command: string | undefined): void {
  const filename = `${__dirname}/${bundle}.cjs`;
  const cache = command && `${DIRECTORY}/${BUILD}-${process.version}-${process.arch}-${bundle}-${command}`;
  const cachedData = cache ? bestEffort(() => load(cache)) : undefined;
  const source = `(function(require,__dirname){${fs.readFileSync(filename, 'utf8')}\n})`;
  const script = new vm.Script(source, { filename, cachedData });
  const usedLength = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
  if (cache && (usedLength === 0 || Math.random() < REFRESH_CHANCE))
    process.on('exit', (code) => code === 0 && bestEffort(() => save(cache, script, usedLength)));
  script.runInThisContext()(require, __dirname);
}
