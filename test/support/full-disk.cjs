// Preloaded into a built program, so that whatever it makes under HOME finds the disk full.
const fs = require('node:fs');

for (const name of ['mkdirSync', 'writeFileSync', 'copyFileSync']) {
  const real = fs[name];
  fs[name] = (file, ...rest) => {
    if (!String(file).startsWith(process.env.HOME)) return real(file, ...rest);
    throw Object.assign(new Error(`ENOSPC: ${name}`), { code: 'ENOSPC', syscall: name });
  };
}
