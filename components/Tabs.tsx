import { Lines } from './Lines.tsx';
import { dim, firstThatFits, type Line, span, truncate, widthOf } from './line.ts';

export interface TabsProps {
  readonly names: readonly string[];
  readonly active: number;
  /** What narrows or orders the view, and where in it the selection is. */
  readonly aside: string;
  /** The plugins that are failing, if any. */
  readonly failing?: string;
  readonly width: number;
}

/** The rule under the header, which also says which view this is and which digits lead to the others. */
export function Tabs({ names, active, aside, failing, width }: TabsProps) {
  const tabs = (named: boolean): Line => [
    dim('─'),
    ...names.map((name, index) =>
      index === active
        ? span(` ${index + 1} ${name} `, 'key')
        : dim(
            named
              ? ` ${index + 1} ${name} `
              : `${index === 0 ? ' ' : ''}${index + 1}${index === active - 1 ? '' : ' '}`,
          ),
    ),
  ];
  const warning = failing
    ? firstThatFits(width / 3, [span(` ! sync: ${failing} failing`, 'error')], [span(' ! sync', 'error')])
    : [];
  const end = aside || failing ? [...warning, span(aside && ` ${aside}`, 'accent'), dim(' ─')] : [];
  const start = firstThatFits(width - widthOf(end) - 1, tabs(true), tabs(false));
  const shown = truncate(end, width - widthOf(start));
  return (
    <Lines
      lines={[[...start, dim('─'.repeat(Math.max(0, width - widthOf(start) - widthOf(shown)))), ...shown]]}
      width={width}
    />
  );
}
