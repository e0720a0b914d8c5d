import { Writable } from 'node:stream';
import { render, renderToString } from 'ink';
import { StandInContext, StandIns } from '../../components/stand-ins.ts';
import type { Theme } from '../../components/theme.ts';
import { App } from './App.tsx';
import type { Dashboard } from './dashboard.ts';

/**
 * Has Ink hand over each whole frame and touch no terminal. Left to itself, Ink 6 draws nothing when CI is set,
 * clears the screen when a frame fills it, and leaves debris after a resize. The promise fails if drawing does.
 */
export function streamFrames(dash: Dashboard, theme: Theme, onFrame: (rows: string[]) => void): Promise<unknown> {
  const standIns = new StandIns();
  const sink = new Writable({
    decodeStrings: false,
    write(frame: string, _encoding, done) {
      if (frame) onFrame(standIns.fill(frame));
      done();
    },
  });
  const stdout = Object.defineProperty(sink, 'columns', { get: () => dash.ui.columns }) as NodeJS.WriteStream;
  const options = { stdout, debug: true, patchConsole: false, exitOnCtrlC: false, isScreenReaderEnabled: false };
  return render(
    <StandInContext value={standIns}>
      <App dash={dash} theme={theme} />
    </StandInContext>,
    options,
  ).waitUntilExit();
}

export const oneFrame = (dash: Dashboard, theme: Theme): string =>
  renderToString(<App dash={dash} theme={theme} />, { columns: dash.ui.columns });
