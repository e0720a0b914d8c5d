import { useContext } from 'react';
import type { ClickTarget, Point } from '../ui/Clickable.tsx';
import { Clickable } from '../ui/Clickable.tsx';
import { dim, Line, Lines, span, widthOf } from '../ui/Line.tsx';
import type { ThingRow } from '../ui/rows.tsx';
import { thingSpans } from '../ui/rows.tsx';
import { textWidth } from '../ui/text-width.ts';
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
/** The cells of the pointer, the mark and the spaces around the facts. */
const BESIDE_FACTS = 5;

/** What is running and what needs the person. */
export function TopRows({ rows, selected, width }: TopRowsProps) {
  const nameWidth = Math.min(Math.floor(width / 3), Math.max(...rows.map(({ name }) => textWidth(name.text))));
  const withFacts = (row: (typeof rows)[number]): ThingRow => {
    const { name, summary, figures = [] } = row;
    const padding = ' '.repeat(Math.max(0, nameWidth - textWidth(name.text)));
    const room = width - textWidth(name.text + padding) - widthOf(figures) - figures.length - BESIDE_FACTS;
    const facts = summary.flatMap((list = []) => list).filter(({ text }) => text !== name.text);
    const [spans] = summaryRows([facts], room);
    return spans ? { ...row, badges: [dim(padding + spans.map(({ text }) => text).join(''))] } : row;
  };
  const targetAt = ({ row }: Point): ClickTarget | undefined => rows[row] && { kind: 'top', key: rows[row].key };
  return (
    <Clickable width={width} target={targetAt}>
      <Lines rows={rows.map((row) => thingSpans(width < ROOMY ? row : withFacts(row), width, row.key === selected))} />
    </Clickable>
  );
}
