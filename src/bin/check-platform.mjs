// Runs ahead of every program and of the build, so it is plain JavaScript that an old Node can still parse.

const [major, minor] = process.versions.node.split('.').map(Number);
// Versions 21 to 22.2 are newer than 20.19 and yet lack process.getBuiltinModule.
const isSupported = major > 22 || (major === 22 && minor >= 3) || (major === 20 && minor >= 19);

if (process.platform === 'win32') {
  console.error('todo-tui does not run on Windows itself. Install and use it inside WSL.');
  process.exit(1);
}
if (!isSupported) {
  console.error(`todo-tui needs Node 20.19, or 22.3 or later; ${process.execPath} is ${process.versions.node}.`);
  process.exit(1);
}
