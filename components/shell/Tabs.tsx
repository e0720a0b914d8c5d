import { Box } from 'ink';
import { Clickable } from '../ui/Clickable.tsx';
import { Column, Rule } from '../ui/layout.tsx';
import { Text } from '../ui/Text.tsx';
import { firstThatFits, intoRows, textWidth } from '../ui/text-width.ts';

export interface TabsProps {
  readonly names: readonly string[];
  readonly active: number;
  /** What narrows or orders the view, and where in it the selection is. */
  readonly aside: string;
  /** The plugins that are failing, if any. */
  readonly failing?: string;
  /** How long ago a shared store was last exchanged: "now", "never", or such as "5m". */
  readonly exchanged?: string;
  readonly width: number;
  readonly height?: number;
}

/** The room that is kept beside the names for the aside. */
const ASIDE = 18;

const tabWidth = (name: string) => textWidth(name) + 2;
const rowWidth = (names: readonly string[]) => names.reduce((sum, name) => sum + tabWidth(name) + 2, 0);

/** The names in as many rows as it takes to read them all and the aside, up to three. The last is on the rule. */
function rowsOf(names: readonly string[], width: number): (readonly string[])[] {
  if (rowWidth(names) + ASIDE <= width) return [names];
  const [first = [], ...rest] = intoRows(names, tabWidth, width - 2);
  const second = rest.flat();
  if (rest.length > 1) return [names];
  return rowWidth(second) + ASIDE <= width ? [first, second] : [first, second, []];
}

export const tabsHeight = (names: readonly string[], width: number): number => rowsOf(names, width).length;

/** It gives way to everything else on the rule. */
function sharedNote(age: string, room: number, after: string): string {
  const words = { now: ['synced just now', 'synced'], never: ['never synced'] }[age] ?? [
    `synced ${age} ago`,
    `synced ${age}`,
    `↑↓${age}`,
  ];
  return firstThatFits(room, ...words.map((each) => ` ${each}${after}`), '');
}

/** The rule under the header, which also says which view this is and which digits lead to the others. */
export function Tabs({ names, active, aside, failing, exchanged, width, height = 1 }: TabsProps) {
  const warning = failing ? firstThatFits(width / 3, ` ! sync: ${failing} failing`, ' ! sync') : '';
  const end = warning + (aside && ` ${aside}`);
  const rows = height > 1 ? rowsOf(names, width).slice(0, height) : [names];
  const onRule = rows.at(-1) ?? [];
  const isNamed = height > 1 || rowWidth(names) + 2 + Math.min(ASIDE - 2, textWidth(end)) <= width;
  const tabsWidth = isNamed ? rowWidth(onRule) + 1 : 2 * names.length + tabWidth(names[active] ?? '') + 1;
  const shared = exchanged ? sharedNote(exchanged, width - tabsWidth - textWidth(end) - 2, aside ? ' ·' : '') : '';
  const tab = (name: string) => {
    const index = names.indexOf(name);
    const text = isNamed || index === active ? `${index + 1} ${name}` : String(index + 1);
    return (
      <Clickable key={name} target={{ kind: 'view', name }}>
        <Text tone={index === active ? 'key' : 'dim'}>{text}</Text>
      </Clickable>
    );
  };
  return (
    <Column width={width}>
      {rows.slice(0, -1).map((row) => (
        <Box key={row.join()} height={1} paddingLeft={2} columnGap={2}>
          {row.map(tab)}
        </Box>
      ))}
      <Box height={1}>
        {onRule.length > 0 && (
          <Box flexShrink={0} paddingRight={1} columnGap={1}>
            <Text tone="dim">─</Text>
            <Box columnGap={isNamed ? 2 : 1}>{onRule.map(tab)}</Box>
          </Box>
        )}
        <Rule flexGrow={1} />
        {end + shared && (
          <Text>
            <Text tone="error">{warning}</Text>
            <Text tone="dim">{shared}</Text>
            <Text tone="accent">{aside && ` ${aside}`}</Text>
            <Text tone="dim"> ─</Text>
          </Text>
        )}
      </Box>
    </Column>
  );
}
