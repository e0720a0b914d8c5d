import { Box, type DOMElement, measureElement } from 'ink';
import { createContext, type ReactNode, useContext, useLayoutEffect, useRef, useState } from 'react';
import { type Hint, hintSpans, hintsWithLast } from '../ui/KeyHints.tsx';
import { Line, span } from '../ui/Line.tsx';
import { Column, type Size } from '../ui/layout.tsx';
import { Text } from '../ui/Text.tsx';
import { TONES } from '../ui/theme.ts';

/** The cells that the border and its padding take from each row, and the rows that the border adds. */
export const BORDER = { width: 4, height: 2 };

/** What the screen grants a dialog. `width` and `height` are the room inside the border that it should plan for. */
export interface DialogRoom extends Size {
  /** With its border, a dialog is never taller than this. */
  readonly maxHeight: number;
  /** Tells the screen how tall the dialog turned out, so that the other panes can make way. */
  onHeight?(height: number): void;
}

export const DialogRoomContext = createContext<DialogRoom>({ width: 36, height: 20, maxHeight: 22 });

export const useDialogRoom = (): DialogRoom => useContext(DialogRoomContext);

interface DialogProps {
  readonly title: string;
  readonly tone?: 'accent' | 'warn';
  /** Above the children. Where height is short, the notes are cut first. */
  readonly notes?: ReactNode;
  /** Keys that stand in the bottom border, and so take no row. */
  readonly hints?: readonly Hint[];
  readonly children: ReactNode;
}

export function DialogBox({ title, tone = 'accent', notes, hints, children }: DialogProps) {
  const { width, maxHeight, onHeight } = useDialogRoom();
  const notesBox = useRef<DOMElement>(null);
  const bodyBox = useRef<DOMElement>(null);
  const [notesWanted, setNotesWanted] = useState(0);
  const [bodyWanted, setBodyWanted] = useState(0);
  const bodyRows = Math.min(bodyWanted, maxHeight - BORDER.height);
  const notesRows = Math.min(notesWanted, maxHeight - BORDER.height - bodyRows);

  useLayoutEffect(() => {
    const [top = 0, bottom = 0] = [notesBox, bodyBox].map(({ current }) =>
      current ? measureElement(current).height : 0,
    );
    setNotesWanted(top);
    setBodyWanted(bottom);
    onHeight?.(Math.min(maxHeight, top + bottom + BORDER.height));
  });

  return (
    <Column width={width + BORDER.width} borderStyle="round" borderColor={TONES[tone].color} paddingX={1}>
      <Box position="absolute" marginTop={-1} marginLeft={-1} width={width + 2}>
        <Box flexShrink={0}>
          <Text> </Text>
        </Box>
        <Text tone="strong">{title}</Text>
        <Box flexShrink={0}>
          <Text> </Text>
        </Box>
      </Box>
      {hints && (
        <Box position="absolute" marginTop={notesRows + bodyRows} marginLeft={-1} width={width + 2}>
          <Line spans={[span(' '), ...hintSpans(hintsWithLast(hints, width)), span(' ')]} />
        </Box>
      )}
      {/* Absolute, so that each part takes the height that it wants, whatever it is given. */}
      <Column height={notesRows} overflowY="hidden">
        <Box ref={notesBox} position="absolute" width={width} flexDirection="column">
          {notes}
        </Box>
      </Column>
      <Column height={bodyRows} overflowY="hidden">
        <Box ref={bodyBox} position="absolute" width={width} flexDirection="column">
          {children}
        </Box>
      </Column>
    </Column>
  );
}
