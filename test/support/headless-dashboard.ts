import { createElement } from 'react';
import type { Theme } from '../../components/ui/theme.ts';
import { Dashboard } from '../../src/dashboard/dashboard.ts';
import { App } from '../../src/dashboard/screen/App.tsx';
import { helpOnShow, layoutOf } from '../../src/dashboard/state/layout.ts';
import type { DashboardFeature } from '../../src/dashboard/state/types.ts';
import { DASHBOARD } from '../../src/features/index.ts';
import { mount } from './drawing.tsx';
import { instant } from './instants.ts';
import type { Line, Sandbox } from './sandbox.ts';

export interface Setting {
  readonly columns?: number;
  readonly rows?: number;
  /** As `--session` would pin it. */
  readonly session?: string;
  readonly theme?: Theme;
  readonly features?: readonly DashboardFeature[];
}

/** What a terminal sends for each key that has a name. Esc is the extended form, since a lone one is waited on. */
const BYTES = {
  enter: '\r',
  escape: '\x1b[27u',
  space: ' ',
  tab: '\t',
  'shift-tab': '\x1b[Z',
  backspace: '\x7f',
  delete: '\x1b[3~',
  up: '\x1b[A',
  down: '\x1b[B',
  right: '\x1b[C',
  left: '\x1b[D',
  home: '\x1b[H',
  end: '\x1b[F',
  pageup: '\x1b[5~',
  pagedown: '\x1b[6~',
  'ctrl-delete': '\x1b[3;5~',
  'ctrl-right': '\x1b[1;5C',
  'ctrl-left': '\x1b[1;5D',
  'wheel-up': '\x1b[<64;1;1M',
  'wheel-down': '\x1b[<65;1;1M',
};

function bytesOf(name: string): string {
  const [, modifier, rest] = /^(ctrl|alt)-(.+)$/.exec(name) ?? [];
  if (Object.hasOwn(BYTES, name)) return BYTES[name];
  if (modifier) return modifier === 'alt' ? `\x1b${bytesOf(rest)}` : String.fromCharCode(rest.charCodeAt(0) & 0x1f);
  if ([...name].length > 1) throw new Error(`There is no key "${name}".`);
  return name;
}

/** A row without its padding and the sides of a dialog. */
const squeezed = (row: string) =>
  row
    .replace(/^[│╭╰]|─*[│╮╯]$/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** The dashboard over a sandbox's store, with no terminal: keys go in as bytes through Ink's stdin, and the screen comes out as text. */
export class HeadlessDashboard {
  readonly dash: Dashboard;
  private readonly ink: ReturnType<typeof mount>;
  hasQuit = false;
  readonly copied: string[] = [];
  readonly notified: string[] = [];

  constructor(
    readonly box: Sandbox,
    { columns = 60, rows = 30, session, features = DASHBOARD, theme = { styles: 'none', ascii: false } }: Setting = {},
  ) {
    const context = { ...box.context(session), now: () => instant(box.env.TODO_NOW as string) };
    const desktop = {
      copy: (text) => this.copied.push(text),
      notify: (text) => this.notified.push(text),
      edit: (text) => text,
    };
    const dash = new Dashboard(context, {
      features,
      size: { columns, rows },
      desktop,
      onQuit: () => (this.hasQuit = true),
    });
    this.dash = dash;
    const app = createElement(App, { dash, theme, onKey: (key) => dash.press(key), flush: () => this.ink.rows() });
    this.ink = mount(app, theme, () => dash.ui.columns);
  }

  /** Keys with spaces between them: characters, or names such as `enter`, `escape`, `space` and `ctrl-u`. */
  press(keys: string): this {
    for (const name of keys.split(' ')) this.ink.stdin.write(bytesOf(name));
    return this;
  }

  type(text: string): this {
    this.ink.stdin.write(text);
    return this;
  }

  paste(text: string): this {
    this.ink.stdin.write(`\x1b[200~${text}\x1b[201~`);
    return this;
  }

  /** Clicks on the first place where the screen shows this text. */
  click(text: string): this {
    const rows = this.screen.split('\n');
    const row = rows.findIndex((each) => each.includes(text));
    if (row < 0) throw new Error(`"${text}" is not on the screen:\n${this.screen}`);
    this.ink.stdin.write(`\x1b[<0;${rows[row].indexOf(text) + 1};${row + 1}M`);
    return this;
  }

  resize(columns: number, rows: number): this {
    this.dash.set({ columns, rows });
    return this;
  }

  /** Sets the sandbox's clock, and lets one tick pass. */
  at(time: string | number): this {
    this.box.at(time);
    this.dash.tick();
    return this.runJobs();
  }

  /** What the live dashboard does on its timers. */
  runJobs(): this {
    for (const { run, isLiveOnly } of this.dash.jobs) if (!isLiveOnly) run();
    return this;
  }

  /** Runs `todo` as in the next pane, and lets the dashboard notice. */
  async todo(...lines: Line[]): Promise<this> {
    await this.box.ok(...lines);
    this.dash.reload();
    return this;
  }

  get screen(): string {
    return this.ink.rows().join('\n');
  }

  /** The screen's rows, each with single spaces and without a dialog's frame. */
  get lines(): string[] {
    return this.screen.split('\n').map(squeezed);
  }

  /** The whole screen on one line, so that a sentence is found wherever it wraps. */
  get text(): string {
    return this.lines.filter(Boolean).join(' ');
  }

  /** The row that the pointer is on. */
  get selected(): string | undefined {
    return this.lines
      .findLast((line) => line.startsWith('❯'))
      ?.slice(1)
      .trim();
  }

  /** The rows at the top, between the day's strip and the rule. */
  get top(): string[] {
    const rows = this.screen.split('\n');
    return rows
      .slice(
        1,
        rows.findIndex((row) => row.startsWith('─')),
      )
      .filter((row) => !/^ \d\d /.test(row))
      .map(squeezed);
  }

  /** The rows of the main pane, without the blank ones. A rule among them keeps only its words. */
  get body(): string[] {
    const rows = this.screen.split('\n');
    const { ui } = this.dash;
    const rule = rows.findIndex((row) => row.startsWith('─'));
    const below = rows.slice(helpOnShow(ui) ? 1 : ui.view.hasSections?.(ui) ? rule : rule + 1);
    const end = below.findIndex((row) => /^([─┴]+$|╭)/.test(row));
    return below
      .slice(0, end)
      .map((row) => squeezed(row.replace(/^─.*/, (rule) => `─ ${rule.replaceAll('─', '')}`)))
      .filter(Boolean);
  }

  /** The text of the pane beside the list, on one line. */
  get side(): string {
    const { width } = layoutOf(this.dash.ui).main;
    const rows = this.screen.split('\n').filter((row) => row[width] === '│');
    return squeezed(rows.map((row) => row.slice(width + 1)).join(' '));
  }

  /** The two rows of facts about the selection, or the notice in their place. */
  get facts(): string {
    const rows = this.screen.split('\n');
    return rows
      .slice(rows.findLastIndex((row) => /^[─┴]+$/.test(row)) + 1, -1)
      .map(squeezed)
      .filter(Boolean)
      .join(' / ');
  }

  get hints(): string {
    return this.lines.at(-1) ?? '';
  }

  /** The title and rows of a dialog under the list; empty if none is open. */
  get dialog(): string[] {
    const rows = this.screen.split('\n').filter((row) => /^[╭│]/.test(row));
    return rows.map(squeezed).filter(Boolean);
  }
}

/** Runs these commands in the sandbox, and then opens the dashboard. A bare time such as "09:10" sets the clock. */
export async function dashboardAfter(box: Sandbox, lines: readonly Line[], setting?: Setting) {
  await box.ok(...lines);
  return new HeadlessDashboard(box, setting);
}
