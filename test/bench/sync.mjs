import fs from 'node:fs';
import path from 'node:path';
import { buildStore, emptyHome, history, SCRATCH, TODO, todo } from './stores.mjs';
import { interleave, median, printRatio, ratioOf, timeProcess } from './timing.mjs';

const compact = (at) => new Date(at * 1000).toISOString().replace(/[-:]|\.000/g, '');

/** The periods of `count` tasks, as Timewarrior would export them. */
export const intervalsOf = (count) =>
  history(count).flatMap(({ title, periods }) =>
    periods.map(([, start, end]) => ({ start: compact(start), end: compact(end), tags: [title] })),
  );

const WRITERS = {
  timewarrior: JSON.stringify,
  csv: (intervals) =>
    `task,start,end\n${intervals.map(({ tags, start, end }) => `${tags},${start},${end}\n`).join('')}`,
};

function imports(rounds) {
  for (const [source, write] of Object.entries(WRITERS)) {
    const job = (count) => {
      const file = path.join(SCRATCH, `${source}-${count}`);
      fs.writeFileSync(file, write(intervalsOf(count)));
      const { periods } = JSON.parse(todo(emptyHome(), ['import', source, file, '--dry-run', '--json']));
      if (periods !== 10 * count) throw new Error(`${source} would bring in ${periods} periods of ${10 * count}.`);
      return () => ({ args: [TODO, 'import', source, file], env: emptyHome() });
    };
    const { small, large } = interleave({ small: job(1000), large: job(10_000) }, rounds);
    printRatio(
      `import ${source}, 100,000 periods (of 10,000)`,
      ratioOf(large, small),
      12,
      `${median(large).toFixed(0)} ms`,
    );
  }
}

const pause = (milliseconds) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

function plugin(rounds) {
  const [plain, synced] = [buildStore(1000).env, buildStore(1000).env];
  const plugins = path.join(synced.HOME, '.config/todo/plugins');
  fs.mkdirSync(plugins, { recursive: true });
  fs.writeFileSync(path.join(plugins, 'pull'), '#!/bin/sh\ntodo export --since 1 > last.json\n', { mode: 0o755 });
  todo(plain, ['beat', '--session', 'bench']);
  const beat = (env) => ({ args: [TODO, 'beat', '--session', 'bench'], env });
  const first = timeProcess(beat(synced));
  // People's messages do not come back to back, so each beat finds the plugin's last run over.
  const spaced = (env) => () => {
    pause(350);
    return beat(env);
  };
  const { without, within } = interleave({ without: spaced(plain), within: spaced(synced) }, rounds);
  printRatio('beat with a plugin (of one without)', ratioOf(within, without), 1.1, `${median(within).toFixed(0)} ms`);
  printRatio('  the first, which starts the watcher', first / median(without), undefined, `${first.toFixed(0)} ms`);
  fs.rmSync(plugins, { recursive: true });
}

export function sync(rounds) {
  console.log('\nImport and plugins');
  imports(Math.ceil(rounds / 15));
  plugin(rounds);
}
