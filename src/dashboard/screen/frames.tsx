import { Writable } from 'node:stream';
import chalk from 'chalk';
import { type DOMElement, type Instance, render } from 'ink';
import type { ReactNode } from 'react';
import { ClickablesContext, type ClickTarget } from '../../../components/ui/Clickable.tsx';
import { applyTheme, type Theme, ThemeContext } from '../../../components/ui/theme.ts';
import { targetAt } from '../mouse.ts';
import type { Dash } from '../state/state.ts';
import type { Key } from '../terminal/keyboard.ts';
import { App } from './App.tsx';

export interface FrameOptions {
  readonly theme: Theme;
  columns(): number;
  /** Called after each change, with every row of the screen. */
  onFrame?(rows: string[]): void;
}

/**
 * Runs Ink, and takes whole frames from it in place of a terminal. Left to itself, Ink 6 draws nothing when CI is set,
 * clears the screen when a frame fills it, and leaves debris after a resize. The live dashboard, `--once` and the
 * tests all draw through this class.
 */
export class Frames {
  /** Settles when drawing ends, and fails if a component has thrown. */
  readonly done: Promise<unknown>;
  private readonly ink: Instance;
  private readonly root: ReactNode;
  private readonly clickables = new Map<DOMElement, ClickTarget>();
  private latest = '';
  private isPending = false;

  constructor(
    element: ReactNode,
    private readonly options: FrameOptions,
  ) {
    // Ink styles text through chalk, which would guess from the environment. The theme decides here.
    chalk.level = 1;
    const sink = new Writable({
      decodeStrings: false,
      write: (frame: string, _encoding, next) => {
        if (frame) this.receive(frame);
        next();
      },
    });
    const stdout = Object.defineProperty(sink, 'columns', { get: options.columns }) as NodeJS.WriteStream;
    this.root = (
      <ThemeContext value={options.theme}>
        <ClickablesContext value={this.clickables}>{element}</ClickablesContext>
      </ThemeContext>
    );
    this.ink = render(this.root, {
      stdout,
      debug: true,
      patchConsole: false,
      exitOnCtrlC: false,
      isScreenReaderEnabled: false,
    });
    this.done = this.ink.waitUntilExit();
  }

  /** A component that measures itself renders twice in a row. Only the second frame is passed on. */
  private receive(frame: string): void {
    this.latest = frame;
    if (this.isPending || !this.options.onFrame) return;
    this.isPending = true;
    queueMicrotask(() => {
      this.isPending = false;
      this.options.onFrame?.(this.rows());
    });
  }

  private rows(): string[] {
    return applyTheme(this.latest, this.options.theme)
      .split('\n')
      .map((row) => row.trimEnd());
  }

  /** The rows as of now, without waiting for React's next turn. */
  current(): string[] {
    this.ink.rerender(this.root);
    return this.rows();
  }

  /** Gives a click what is under it. Any other key is returned as it is. */
  aimed(key: Key): Key {
    if (!key.at) return key;
    this.current();
    return { ...key, target: targetAt(this.clickables, key.at) };
  }

  close(): Promise<unknown> {
    this.ink.unmount();
    return this.done;
  }
}

export const drawDashboard = (dash: Dash, theme: Theme, onFrame?: FrameOptions['onFrame']): Frames =>
  new Frames(<App dash={dash} />, { theme, columns: () => dash.ui.columns, onFrame });
