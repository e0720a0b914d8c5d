import type { Context, Env } from '../../../app/context.ts';
import { deepEqual } from '../../../base/equal.ts';
import { errorCode } from '../../../base/system/errors.ts';
import { withInput } from '../../../model/clock/keyboard-time.ts';
import { loadKeyboardTime, saveKeyboardTime } from '../../../store/keyboard-time.ts';

interface Probe {
  readonly command: readonly [string, ...string[]];
  applies(env: Env): boolean;
  /** Reads the instant of the last key or mouse move from the output. NaN if there is none. */
  lastInput(output: string, now: number): number;
}

/** For an output in which `pattern` finds how long the desktop has been idle. */
const idleFor = (pattern: RegExp, unitsInSecond: number) => (output: string, now: number) =>
  now - Math.floor(Number(pattern.exec(output)?.[1]) / unitsInSecond);

const MUTTER = 'org.gnome.Mutter.IdleMonitor';

const PROBES: readonly Probe[] = [
  {
    command: ['tmux', 'list-clients', '-F', '#{client_activity}'],
    applies: (env) => Boolean(env.TMUX),
    lastInput: (output) => Math.max(...(output.match(/\d+/g) ?? []).map(Number)),
  },
  {
    command: ['xprintidle'],
    applies: (env) => Boolean(env.DISPLAY && !env.WAYLAND_DISPLAY),
    lastInput: idleFor(/^(\d+)/, 1e3),
  },
  {
    command: [
      'gdbus',
      'call',
      '--session',
      '--dest',
      MUTTER,
      '--object-path',
      '/org/gnome/Mutter/IdleMonitor/Core',
      '--method',
      `${MUTTER}.GetIdletime`,
    ],
    applies: (env) => /gnome/i.test(env.XDG_CURRENT_DESKTOP ?? ''),
    lastInput: idleFor(/uint64 (\d+)/, 1e3),
  },
  {
    command: ['ioreg', '-c', 'IOHIDSystem', '-r', '-d', '1'],
    // macOS sets this in every session of its desktop.
    applies: (env) => env.__CF_USER_TEXT_ENCODING !== undefined,
    lastInput: idleFor(/"HIDIdleTime" = (\d+)/, 1e9),
  },
];

const PATIENCE_MS = 3000;

/** Asks tmux and the desktop when the person last typed or moved the mouse, and keeps that as time at the keyboard. */
export class KeyboardWatch {
  private readonly probes: Set<Probe>;

  constructor(private readonly context: Context) {
    this.probes = new Set(PROBES.filter((probe) => probe.applies(context.env)));
  }

  private ask(probe: Probe): Promise<number> {
    const [program, ...args] = probe.command;
    const { childProcess, env, now } = this.context;
    return new Promise((resolve) => {
      childProcess().execFile(program, args, { env, timeout: PATIENCE_MS }, (error, output) => {
        if (errorCode(error) === 'ENOENT') this.probes.delete(probe);
        resolve(error ? Number.NaN : probe.lastInput(output, now()));
      });
    });
  }

  async sample(): Promise<void> {
    const { store, now } = this.context;
    const instants = (await Promise.all([...this.probes].map((probe) => this.ask(probe)))).filter(Number.isFinite);
    const old = loadKeyboardTime(store);
    const stretches = withInput(old, Math.max(...instants), now());
    if (!deepEqual(stretches, old)) saveKeyboardTime(store, stretches);
  }
}
