import { Box, Transform } from 'ink';
import { useContext } from 'react';
import { type Line, truncate, widthOf } from './line.ts';
import { StandInContext } from './stand-ins.ts';
import { styled, ThemeContext } from './theme.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Draws lines into a rectangle, and nothing outside it. Every other component ends here. */
export function Lines({
  lines,
  width,
  height = lines.length,
}: {
  lines: readonly Line[];
  width: number;
  height?: number;
}) {
  const theme = useContext(ThemeContext);
  const shown = lines.slice(0, Math.max(0, height));
  const standIns = useContext(StandInContext);
  const draw = (index: number) => {
    const line = truncate(shown[index] ?? [], width);
    const text = line.map((each) => styled(each.text, each.role, theme)).join('');
    return standIns?.standFor({ text, width: widthOf(line) }, index) ?? text;
  };
  // Ink remembers for ever each text that it has measured. It is handed only blank rows to measure, and the
  // real ones as a transform, so that a dashboard left open for weeks does not grow.
  return (
    <Box width={width} height={Math.max(0, height)} flexShrink={0}>
      {shown.length > 0 && <Transform transform={(_, row) => draw(row)}>{shown.map(() => '.').join('\n')}</Transform>}
    </Box>
  );
}
