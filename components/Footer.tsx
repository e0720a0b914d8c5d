import { useContext } from 'react';
import { type Hint, hintsThatFit, hintWidth, KeyHints } from './KeyHints.tsx';
import { Column, Pane, Rule, type Size } from './layout.tsx';
import { Paragraph } from './Text.tsx';
import { wrap } from './text-width.ts';
import { ThemeContext } from './theme.ts';

export interface Notice {
  readonly text: string;
  readonly tone: 'plain' | 'error';
}

const MOST_NOTICE_ROWS = 6;

export const noticeHeight = (notice: Notice | undefined, width: number): number =>
  notice ? Math.min(MOST_NOTICE_ROWS, wrap(notice.text, width - 2).length) : 0;

/** As many hints as fit, in order. The last one, which leads to all the others, always stays. */
function Hints({ hints, width }: { hints: readonly Hint[]; width: number }) {
  const { ascii } = useContext(ThemeContext);
  const all = hints.map((hint) => (ascii ? { ...hint, key: hint.key.replace('⏎', 'Enter') } : hint));
  const last = all.pop();
  return last && <KeyHints hints={[...hintsThatFit(all, width - 2 - hintWidth(last)), last]} />;
}

interface FooterProps extends Size {
  /** Absent while a dialog is open, which has hints of its own. */
  readonly hints?: readonly Hint[];
  readonly notice?: Notice;
}

export function Footer({ hints, notice, width, height }: FooterProps) {
  return (
    <Pane width={width} height={height}>
      {hints && height >= noticeHeight(notice, width) + 2 && <Rule />}
      <Column paddingLeft={1}>
        {notice && (
          <Paragraph
            text={notice.text}
            width={width - 2}
            maxRows={MOST_NOTICE_ROWS}
            tone={notice.tone === 'error' ? 'error' : 'accent'}
          />
        )}
        {hints && <Hints hints={hints} width={width - 1} />}
      </Column>
    </Pane>
  );
}
