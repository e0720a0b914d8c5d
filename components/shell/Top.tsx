import { useContext } from 'react';
import type { ClickTarget, Point } from '../ui/Clickable.tsx';
import { Clickable } from '../ui/Clickable.tsx';
import { dim, Line, Lines, span, widthOf } from '../ui/Line.tsx';
import type { ThingRow } from '../ui/rows.tsx';
import { thingSpans } from '../ui/rows.tsx';
import { cutTo, textWidth } from '../ui/text-width.ts';
import { ThemeContext } from '../ui/theme.ts';
import type { BriefFacts } from './Footer.tsx';
import { summaryRows } from './Footer.tsx';

export interface TabsProps {
  readonly names: readonly string[];
  readonly active: number;
  /** The person's time today. */
  readonly today: string;
}

/** Short of room, the other tabs shrink to their digits. Without styles, brackets show which one is open. */
export function Tabs({ names, active, today, width }: TabsProps & { width: number }) {
  const { styles } = useContext(ThemeContext);
  const isRoomy = names.join('  ').length + today.length + 4 <= width;
  const labels = names.map((name, index) => (isRoomy || index === active ? name : String(index + 1)));
  const [open, close] = styles === 'none' ? '[]' : '  ';
  const tabs = labels.map((label, index) =>
    index === active ? [dim(open ?? ''), span(label, 'tab'), dim(close ?? '')] : [dim(` ${label} `)],
  );
  const targetAt = ({ column }: Point): ClickTarget | undefined => {
    const name = names.find((_, index) => column < widthOf(tabs.slice(0, index + 1).flat()));
    return name === undefined ? undefined : { kind: 'view', name: name.toLowerCase() };
  };
  const room = width - 1 - widthOf(tabs.flat());
  return (
    <Clickable width={width} target={targetAt}>
      <Line spans={[...tabs.flat(), span(room >= today.length ? today.padStart(room) : '', 'strong')]} />
    </Clickable>
  );
}

interface TopRowsProps {
  readonly rows: readonly (ThingRow & { readonly key: string; readonly summary: BriefFacts })[];
  readonly selected?: string;
  readonly width: number;
}

/** From this width a row has its facts beside its name. */
const ROOMY = 66;
const FIGURES_WIDTH = 24;

/** What is running and what needs the person. */
export function TopRows({ rows, selected, width }: TopRowsProps) {
  const nameWidth = Math.min(Math.floor(width / 2), Math.max(...rows.map(({ name }) => textWidth(name.text))));
  const withFacts = (row: (typeof rows)[number]): ThingRow => {
    const name = cutTo(row.name.text, nameWidth);
    const facts = row.summary.flatMap((list = []) => list).filter(({ text }) => text !== row.name.text);
    const [spans = []] = summaryRows([facts], width - nameWidth - FIGURES_WIDTH);
    const text = ' '.repeat(nameWidth - textWidth(name)) + spans.map((each) => each.text).join('');
    return { ...row, name: span(name, row.name.tone), badges: [dim(text)] };
  };
  const targetAt = ({ row }: Point): ClickTarget | undefined => rows[row] && { kind: 'top', key: rows[row].key };
  return (
    <Clickable width={width} target={targetAt}>
      <Lines rows={rows.map((row) => thingSpans(width < ROOMY ? row : withFacts(row), width, row.key === selected))} />
    </Clickable>
  );
}
