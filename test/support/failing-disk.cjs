// Preloaded into a built program. It makes the FAULT_STEP-th file operation under HOME fail with FAULT_CODE, and
// writes down which one that was. EIO strikes once, a full disk stays full, and a denied permission stays denied.
// KILL ends the process there.
const fs = require('node:fs');

const { HOME, FAULT_CODE: code, FAULT_STEP } = process.env;
const { writeFileSync } = fs;
const NEEDS_SPACE = /^(write|mkdir|fsync|rename)/;
const opened = new Map();
let [step, depth] = [0, 0];

function fails(name, file, flags) {
  if (!file?.startsWith(HOME)) return false;
  if ((code === 'ENOSPC' || code === 'KILL') && !NEEDS_SPACE.test(name) && !(name === 'openSync' && flags !== 'r'))
    return false;
  if (++step === Number(FAULT_STEP)) writeFileSync(`${HOME}/struck`, `${name} ${file.slice(HOME.length)}`);
  return code === 'EIO' ? step === Number(FAULT_STEP) : step >= Number(FAULT_STEP);
}

function failing(name, real) {
  return (...args) => {
    // Node builds some of these calls from the others.
    if (depth > 0) return real(...args);
    const file = typeof args[0] === 'number' ? opened.get(args[0]) : String(args[0]);
    depth++;
    try {
      if (!fails(name, file, args[1])) {
        const result = real(...args);
        if (name === 'openSync') opened.set(result, file);
        return result;
      }
      if (name === 'existsSync' && code !== 'KILL') return false;
      if (name === 'writeFileSync' && code !== 'EACCES') real(args[0], args[1].slice(0, args[1].length / 2), args[2]);
      if (code === 'KILL') process.kill(process.pid, 'SIGKILL');
      throw Object.assign(new Error(`${code}: injected, ${name}`), { code, syscall: name });
    } finally {
      depth--;
    }
  };
}

const native = failing('realpathSync', fs.realpathSync.native);
for (const name of Object.keys(fs)) if (name.endsWith('Sync')) fs[name] = failing(name, fs[name]);
fs.realpathSync.native = native;
