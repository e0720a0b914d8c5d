import { Box } from 'ink';
import { Rule } from './layout.tsx';
import { Text } from './Text.tsx';
import { firstThatFits, textWidth } from './text-width.ts';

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
  const warning = failing ? firstThatFits(width / 3, ` ! sync: ${failing} failing`, ' ! sync') : '';
  const end = warning + (aside && ` ${aside}`);
  const named = names.map((name, index) => ` ${index + 1} ${name} `);
  const digitOnly = (index: number) => `${index === 0 ? ' ' : ''}${index + 1}${index === active - 1 ? '' : ' '}`;
  const hasRoomForNames = textWidth(`─${named.join('')}─${end && `${end} ─`}`) <= width;
  return (
    <Box width={width} height={1} flexShrink={0}>
      <Box flexShrink={0}>
        <Text>
          <Text tone="dim">─</Text>
          {named.map((tab, index) => (
            <Text key={tab} tone={index === active ? 'key' : 'dim'}>
              {hasRoomForNames || index === active ? tab : digitOnly(index)}
            </Text>
          ))}
        </Text>
      </Box>
      <Rule flexGrow={1} />
      {end && (
        <Text>
          <Text tone="error">{warning}</Text>
          <Text tone="accent">{aside && ` ${aside}`}</Text>
          <Text tone="dim"> ─</Text>
        </Text>
      )}
    </Box>
  );
}
