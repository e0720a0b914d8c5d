import { onTestFinished } from 'vitest';
import type { Theme } from '../../components/ui/theme.ts';
import { Dashboard } from '../../src/dashboard/dashboard.ts';
import { drawDashboard, type Frames } from '../../src/dashboard/screen/frames.tsx';
import type { UiState } from '../../src/dashboard/state/state.ts';
import { instant } from './instants.ts';
import type { Line, Sandbox } from './sandbox.ts';

export interface Setting {
  readonly columns?: number;
  readonly rows?: number;
  /** As `--session` would pin it. */
  readonly session?: string;
  readonly theme?: Theme;
  readonly views?: UiState['views'];
}

/** A row without its padding and the sides of a dialog. */
const squeezed = (row: string) =>
  row
    .replace(/^[│╭╰]|─*[│╮╯]$/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** The dashboard over a sandbox's store, with no terminal: keys go in and the screen comes out as text. */
export class HeadlessDashboard {
  readonly dash: Dashboard;
  private readonly frames: Frames;
  hasQuit = false;
  readonly copied: string[] = [];
  readonly notified: string[] = [];

  constructor(
    readonly box: Sandbox,
    { columns = 60, rows = 30, session, views, theme = { styles: 'none', ascii: false } }: Setting = {},
  ) {
    const context = { ...box.context(session), now: () => instant(box.env.TODO_NOW as string) };
    this.dash = new Dashboard(context, { columns, rows }, () => (this.hasQuit = true), views, {
      copy: (text) => this.copied.push(text),
      notify: (text) => this.notified.push(text),
      edit: (text) => text,
    });
    this.frames = drawDashboard(this.dash, theme);
    onTestFinished(async () => void (await this.frames.close()));
  }

  /** Keys with spaces between them: characters, or names such as `enter`, `escape`, `space` and `ctrl-u`. */
  press(keys: string): this {
    for (const name of keys.split(' ')) {
      this.dash.press({ name, text: name === 'space' ? ' ' : [...name].length === 1 ? name : undefined });
    }
    return this;
  }

  type(text: string): this {
    for (const character of text) this.press(character === ' ' ? 'space' : character);
    return this;
  }

  paste(text: string): this {
    this.dash.press({ name: 'paste', text });
    return this;
  }

  /** Clicks on the first place where the screen shows this text. */
  click(text: string): this {
    const rows = this.screen.split('\n');
    const row = rows.findIndex((each) => each.includes(text));
    if (row < 0) throw new Error(`"${text}" is not on the screen:\n${this.screen}`);
    this.dash.press(this.frames.aimed({ name: 'click', at: { row, column: rows[row].indexOf(text) } }));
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
    return this;
  }

  /** Runs `todo` as in the next pane, and lets the dashboard notice. */
  async todo(...lines: Line[]): Promise<this> {
    await this.box.ok(...lines);
    this.dash.reload();
    return this;
  }

  get screen(): string {
    return this.frames.current().join('\n');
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
    return this.lines.findLast((line) => line.startsWith('❯ '))?.slice(2);
  }

  /** The rows between the tabs and the footer or dialog, without the blank ones. */
  get body(): string[] {
    const rows = this.screen.split('\n');
    const below = rows.slice(rows.findIndex((row) => row.startsWith('─')) + 1);
    const end = below.findIndex((row) => /^[─╭]/.test(row));
    return below.slice(0, end).map(squeezed).filter(Boolean);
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
