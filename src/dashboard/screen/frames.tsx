import { Writable } from 'node:stream';
import chalk from 'chalk';
import { type Instance, render } from 'ink';
import type { ReactNode } from 'react';
import { applyTheme } from '../../../components/ui/theme.ts';
import type { AppProps } from './App.tsx';
import { App } from './App.tsx';

export interface FrameOptions extends Omit<AppProps, 'flush'> {
  readonly stdin?: NodeJS.ReadStream;
  /** Called after each change, with every row of the screen. */
  onFrame?(rows: string[]): void;
}

/**
 * Runs Ink, and takes whole frames from it in place of a terminal. Left to itself, Ink 6 draws nothing when CI is set,
 * clears the screen when a frame fills it, and leaves debris after a resize.
 */
export class Frames {
  /** Settles when drawing ends, and fails if a component has thrown. */
  readonly done: Promise<unknown>;
  private readonly ink: Instance;
  private readonly root: ReactNode;
  private latest = '';
  private isPending = false;

  constructor(private readonly options: FrameOptions) {
    const { stdin, onFrame: _, ...app } = options;
    // Ink styles text through chalk, which would guess from the environment. The theme decides here.
    chalk.level = 1;
    const sink = new Writable({
      decodeStrings: false,
      write: (frame: string, _encoding, next) => {
        if (frame) this.receive(frame);
        next();
      },
    });
    const stdout = Object.defineProperty(sink, 'columns', { get: () => app.dash.ui.columns }) as NodeJS.WriteStream;
    this.root = <App {...app} flush={() => this.current()} />;
    this.ink = render(this.root, {
      stdout,
      ...(stdin && { stdin }),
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

  close(): Promise<unknown> {
    this.ink.unmount();
    return this.done;
  }
}
