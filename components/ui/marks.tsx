import type { TaskState } from '../../src/model/tasks/tree.ts';
import type { Span } from './Line.tsx';
import { dim, Line, span } from './Line.tsx';
import { Text } from './Text.tsx';

/** Every mark has one meaning, and the help lists them from here. */
export const MARKS = {
  going: { ...span('●', 'running'), help: 'you or an agent work on it' },
  waits: { ...span('◐', 'warn'), help: 'waits for your answer' },
  asks: { ...span('◆', 'warn'), help: 'an agent asks you' },
  gap: { ...span('░', 'warn'), help: 'a gap: not counted yet' },
  blocked: { ...span('■', 'warn'), help: 'blocked' },
  problem: { ...span('▲', 'error'), help: 'something is wrong' },
  paused: { ...span('‖'), help: 'paused' },
  open: { ...dim('○'), help: 'open' },
  closed: { ...dim('✓'), help: 'closed, or done' },
  folder: { ...dim('▾'), help: 'a folder' },
  folded: { ...dim('▸'), help: 'a folded folder' },
  invoice: { ...dim('$'), help: 'an invoice, or billed time' },
  high: { ...span('!', 'strong'), help: 'high priority' },
  repeats: { ...dim('↻'), help: 'repeats' },
  marked: { ...span('*', 'accent'), help: 'marked, to change several' },
} satisfies Record<string, Span & { help: string }>;

export const STATE_MARKS: Record<TaskState, Span> = {
  running: MARKS.going,
  silent: MARKS.open,
  paused: MARKS.paused,
  idle: MARKS.open,
  closed: MARKS.closed,
  folder: MARKS.folder,
};

export const Mark = ({ text, tone }: Span) => <Text tone={tone}>{text}</Text>;

/** The first cell of a row that the cursor can rest on. */
export const Pointer = ({ isSelected }: { isSelected: boolean }) => <Text tone="key">{isSelected ? '❯' : ' '}</Text>;

export const Heading = ({ title, aside }: { title: string; aside?: string }) => (
  <Line spans={[span(` ${title}`, 'strong'), dim(aside ? `  ${aside}` : '')]} />
);
