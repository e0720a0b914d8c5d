import { useContext } from 'react';
import type { Hint } from '../ui/KeyHints.tsx';
import { hintSpans, hintsWithLast } from '../ui/KeyHints.tsx';
import type { Span } from '../ui/Line.tsx';
import { dim, Lines, span, widthOf } from '../ui/Line.tsx';
import type { Size } from '../ui/layout.tsx';
import type { ThingRow } from '../ui/rows.tsx';
import { restOfName, ruleSpans, sideRuleSpan } from '../ui/rows.tsx';
import { cutTo, textWidth, wrap } from '../ui/text-width.ts';
import { ThemeContext } from '../ui/theme.ts';

export interface Notice {
  readonly text: string;
  readonly tone: 'plain' | 'error';
}

const MOST_NOTICE_ROWS = 6;
export const noticeRows = (notice: Notice | undefined, width: number): Span[][] =>
  (notice ? wrap(notice.text, width - 2).slice(0, MOST_NOTICE_ROWS) : []).map((text) => [
    span(` ${text}`, notice?.tone === 'error' ? 'error' : 'accent'),
  ]);

/** Two lists of facts about the selection, each with the most important first. */
export type BriefFacts = readonly [first: readonly Span[], second?: readonly Span[]];

/** Puts what the selected row has cut from its name before its facts. */
export const withRestOfName = (row: ThingRow, width: number, [first, second]: BriefFacts): BriefFacts => [
  [span(restOfName(row, width)), ...first],
  second,
];

const DOT = dim(' · ');
const withDots = (facts: readonly Span[]) => facts.flatMap((fact, index) => [index > 0 ? DOT : span(' '), fact]);

/** Takes the facts that fit in a row. A long one that does not fit is cut, if enough of it would show. */
function fitted(facts: readonly Span[], width: number): { row: Span[]; rest: Span[] } {
  const [row, rest]: [Span[], Span[]] = [[], []];
  for (const fact of facts.filter(({ text }) => text)) {
    const room = width - 1 - widthOf(withDots([...row, span('')]));
    if (textWidth(fact.text) <= room) row.push(fact);
    else if (textWidth(fact.text) > 24 && room >= 14) row.push(span(cutTo(fact.text, room), fact.tone));
    else rest.push(fact);
  }
  return { row: withDots(row), rest };
}

/** Facts that do not fit in the first row move to the end of the second. */
export function summaryRows([first, second = []]: BriefFacts, width: number): Span[][] {
  const { row, rest } = fitted(first, width);
  return [row, fitted([...second, ...rest], width).row].filter((spans) => spans.length > 0);
}

interface FooterProps extends Size {
  readonly hasRule: boolean;
  /** The width of the side pane above, with its line; 0 if there is none. */
  readonly sideWidth: number;
  /** A notice, or the facts about the selection. */
  readonly rows: readonly (readonly Span[])[];
  /** Absent while a dialog is open, which has its own. The last one always shows. */
  readonly hints?: readonly Hint[];
}

export function Footer({ hasRule, sideWidth, rows, hints, width, height }: FooterProps) {
  const { ascii } = useContext(ThemeContext);
  const named = hints?.map((hint) => (ascii ? { ...hint, key: hint.key.replace('⏎', 'Enter') } : hint));
  const length = height - Number(hasRule) - Number(hints !== undefined);
  const all = [
    ...(hasRule ? [[...ruleSpans({ rule: '' }, width - sideWidth), sideRuleSpan('┴', sideWidth)]] : []),
    ...Array.from({ length }, (_, place) => rows[place] ?? []),
    ...(named ? [[span(' '), ...hintSpans(hintsWithLast(named, width - 1))]] : []),
  ];
  return <Lines rows={all.slice(0, height)} />;
}
