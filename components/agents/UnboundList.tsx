import { Box } from 'ink';
import { KeyHints } from '../ui/KeyHints.tsx';
import { Cell, Column, Fill, Pane, Row, type Size } from '../ui/layout.tsx';
import { Text } from '../ui/Text.tsx';

export interface UnboundRow {
  readonly id: string;
  readonly name: string;
  /** Its messages count for the person's task. */
  readonly follows: boolean;
  /** The task that one key would give it. */
  readonly offer?: string;
}

const MOST_ROWS = 3;

/** Only the first can be given its task with the key, so only that one has the offer, on a row of its own. */
export const unboundHeight = (rows: readonly UnboundRow[], height: number): number =>
  rows.length === 0 || height < 6 ? 0 : Math.min(rows.length, MOST_ROWS, height - 5) + 1;

export function UnboundList({ rows, width, height }: Size & { rows: readonly UnboundRow[] }) {
  return (
    <Pane width={width} height={height} paddingLeft={2}>
      {rows.slice(0, MOST_ROWS).map(({ id, name, follows, offer }, index) => (
        <Column key={id}>
          <Row paddingRight={1}>
            <Fill>
              <Text tone={follows ? 'running' : 'warn'}>◇</Text> {name}
            </Fill>
            <Cell tone={follows ? 'dim' : 'warn'}>{follows ? 'follows you' : 'no task'}</Cell>
          </Row>
          {index === 0 && (
            <Box paddingLeft={2}>
              <KeyHints hints={[{ key: 'b', label: offer === undefined ? 'give it a task' : `give it "${offer}"` }]} />
            </Box>
          )}
        </Column>
      ))}
    </Pane>
  );
}
