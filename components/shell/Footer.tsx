import { Box } from 'ink';
import { useContext } from 'react';
import { type Hint, hintsThatFit, hintWidth, KeyHints } from '../ui/KeyHints.tsx';
import { Column, Pane, Rule, type Size } from '../ui/layout.tsx';
import { Paragraph, Text } from '../ui/Text.tsx';
import { wrap } from '../ui/text-width.ts';
import { ThemeContext } from '../ui/theme.ts';

export interface Notice {
  readonly text: string;
  readonly tone: 'plain' | 'error';
}

const MOST_NOTICE_ROWS = 6;

export const noticeHeight = (notice: Notice | undefined, width: number): number =>
  notice ? Math.min(MOST_NOTICE_ROWS, wrap(notice.text, width - 2).length) : 0;

/** Under this width the leads stand in the rule, and leave the whole row to the view's own keys. */
const NARROW = 60;

/** As many hints as fit, in order, and then the leads. Short of room, only the last lead stays. */
function Hints({
  hints,
  leads,
  width,
  rows,
}: {
  hints: readonly Hint[];
  leads: readonly Hint[];
  width: number;
  rows: number;
}) {
  const { ascii } = useContext(ThemeContext);
  const all = hints.map((hint) => (ascii ? { ...hint, key: hint.key.replace('⏎', 'Enter') } : hint));
  const kept = width < NARROW - 1 ? leads.slice(-1) : leads;
  const room = kept.reduce((left, lead) => left - hintWidth(lead) - 2, width);
  const above = rows > 1 ? hintsThatFit(all, width) : [];
  return (
    <>
      {above.length > 0 && <KeyHints hints={above} />}
      <KeyHints hints={[...hintsThatFit(all.slice(above.length), room), ...kept]} />
    </>
  );
}

const RuleWith = ({ hints }: { hints: readonly Hint[] }) => (
  <Box height={1}>
    <Rule flexGrow={1} />
    <Text>
      {' '}
      <KeyHints hints={hints} />
      <Text tone="dim"> ─</Text>
    </Text>
  </Box>
);

interface FooterProps extends Size {
  /** Absent while a dialog is open, which has hints of its own. */
  readonly hints?: readonly Hint[];
  /** The keys that lead to all the others. */
  readonly leads: readonly Hint[];
  readonly notice?: Notice;
}

export function Footer({ hints, leads, notice, width, height }: FooterProps) {
  const hasRule = hints && height >= noticeHeight(notice, width) + 2;
  const areLeadsInRule = hasRule && width < NARROW;
  return (
    <Pane width={width} height={height}>
      {areLeadsInRule ? <RuleWith hints={leads} /> : hasRule && <Rule />}
      <Column paddingLeft={1}>
        {notice && (
          <Paragraph
            text={notice.text}
            width={width - 2}
            maxRows={MOST_NOTICE_ROWS}
            tone={notice.tone === 'error' ? 'error' : 'accent'}
          />
        )}
        {hints && (
          <Hints
            hints={hints}
            leads={areLeadsInRule ? [] : leads}
            width={width - 1}
            rows={!notice && height > 2 ? 2 : 1}
          />
        )}
      </Column>
    </Pane>
  );
}
