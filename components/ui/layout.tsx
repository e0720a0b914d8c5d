import { Box, type BoxProps } from 'ink';
import type { ReactNode } from 'react';
import { Text, type TextProps } from './Text.tsx';

// The few arrangements of Box that every screen uses.

export interface Size {
  readonly width: number;
  readonly height: number;
}

type ContainerProps = BoxProps & { readonly children?: ReactNode };

/** Children from top to bottom, each at its full height. */
export const Column = (props: ContainerProps) => <Box flexDirection="column" flexShrink={0} {...props} />;

/** A column of a fixed size. What does not fit is cut off at the bottom. */
export const Pane = ({ width, height, ...props }: Size & ContainerProps) => (
  <Column width={width} height={Math.max(0, height)} overflowY="hidden">
    {height > 0 && <Column {...props} />}
  </Column>
);

/** One row of `Fill` and `Cell`, with a space between them. */
export const Row = (props: ContainerProps) => <Box height={1} columnGap={1} flexShrink={0} {...props} />;

/** Text that takes the room that the cells leave, and ends in an ellipsis if that is too little. */
export const Fill = (props: TextProps) => (
  <Box flexGrow={1} flexBasis={0}>
    <Text {...props} />
  </Box>
);

/** Text as wide as itself, or in a column of the given width. */
export function Cell({ width, align, ...props }: TextProps & { width?: number; align?: 'right' }) {
  if (width === undefined) return <Text {...props} />;
  return (
    <Box width={width} justifyContent={align === 'right' ? 'flex-end' : 'flex-start'}>
      <Text {...props} />
    </Box>
  );
}

const NO_SIDES = { borderTop: false, borderBottom: false, borderLeft: false, borderRight: false };

/** A thin line along one side of a box. */
export const Rule = ({ side = 'borderTop', ...props }: ContainerProps & { side?: 'borderTop' | 'borderLeft' }) => (
  <Box borderStyle="single" borderDimColor {...NO_SIDES} {...{ [side]: true }} {...props} />
);
