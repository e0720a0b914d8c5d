import { Lines } from './Lines.tsx';
import { fit, type Line, spaces, span, truncate, widthOf } from './line.ts';

/** What a dialog holds. Where height is short, the notes give way to the body. */
export interface Sheet {
  readonly title: string;
  readonly tone?: 'accent' | 'warn';
  readonly notes: readonly Line[];
  readonly body: readonly Line[];
}

/** The cells that the frame takes from each line, and the rows that it adds. */
export const FRAME = { width: 4, height: 2 };

export const sheetHeight = (sheet: Sheet): number => sheet.notes.length + sheet.body.length + FRAME.height;

export function Dialog({ sheet, width, height }: { sheet: Sheet; width: number; height: number }) {
  const edge = (text: string) => span(text, sheet.tone ?? 'accent');
  const inner = width - FRAME.width;
  const room = Math.max(0, height - FRAME.height);
  const content = [...sheet.notes.slice(0, Math.max(0, room - sheet.body.length)), ...sheet.body].slice(0, room);
  const title = truncate([span(sheet.title, 'strong')], inner);
  const lines = [
    [edge('╭ '), ...title, edge(` ${'─'.repeat(Math.max(0, inner - widthOf(title)))}╮`)],
    ...content.map((line) => [edge('│'), spaces(1), ...fit(line, inner), spaces(1), edge('│')]),
    [edge(`╰${'─'.repeat(width - 2)}╯`)],
  ];
  return <Lines lines={lines} width={width} height={height} />;
}
