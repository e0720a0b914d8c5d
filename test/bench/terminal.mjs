import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const PATIENCE_MS = 60_000;

/** A program in a 120x36 pseudo-terminal, which util-linux's `script` provides. */
export class Pane {
  #output = '';
  #onOutput = () => {};

  constructor(words, env, cwd = env.HOME) {
    this.pidFile = path.join(env.HOME, 'pane.pid');
    const command = `stty cols 120 rows 36; echo $$ > "${this.pidFile}"; exec ${words.map((word) => `"${word}"`).join(' ')}`;
    this.began = performance.now();
    this.script = spawn('script', ['-qfc', command, '/dev/null'], { env, cwd });
    this.script.stdout.setEncoding('utf8').on('data', (text) => {
      this.#output += text;
      this.#onOutput();
    });
  }

  get pid() {
    return Number(fs.readFileSync(this.pidFile, 'utf8'));
  }

  /** The instant at which `text` arrives. Earlier output is forgotten, and then `act` is done. */
  until(text, act = () => {}) {
    this.#output = '';
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`Never shown: ${JSON.stringify(text)}`)), PATIENCE_MS);
      this.#onOutput = () => {
        if (!this.#output.includes(text)) return;
        clearTimeout(timer);
        resolve(performance.now());
      };
      act();
    });
  }

  close() {
    process.kill(-this.pid, 'SIGKILL');
    return new Promise((resolve) => this.script.on('close', resolve));
  }
}

export const residentMegabytes = (pid) =>
  Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/** Of the programs that it has run and waited for. The system counts it in hundredths of a second. */
function childrenMilliseconds(pid) {
  const [user, system] = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').slice(13, 15);
  return 10 * (Number(user) + Number(system));
}

/** The processor time of all its threads and children so far. */
export const busyMilliseconds = (pid) =>
  fs
    .readdirSync(`/proc/${pid}/task`)
    .reduce(
      (sum, thread) =>
        sum + Number.parseInt(fs.readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10) / 1e6,
      childrenMilliseconds(pid),
    );

/** Milliseconds from starting a program to its showing `text`. */
export async function firstFrame(words, env, text, cwd) {
  const pane = new Pane(words, env, cwd);
  const elapsed = (await pane.until(text)) - pane.began;
  await pane.close();
  return elapsed;
}
