import { Box, type DOMElement, measureElement } from 'ink';
import { type ReactNode, useContext, useLayoutEffect, useRef, useState } from 'react';
import { Clickable } from './Clickable.tsx';
import { Column, type Size } from './layout.tsx';
import { HasCursorContext } from './rows.tsx';
import { AnchorContext, middleOf, scrollOffset } from './scroll.ts';

/** One or more rows of a list. Only the entries on or near the screen are rendered. */
export interface Entry {
  /** Absent for an entry that the cursor skips. */
  readonly key?: string;
  render(isSelected: boolean): ReactNode;
}

export const fixedEntry = (node: ReactNode): Entry => ({ render: () => node });

/** Once an entry's first row has scrolled out, up to this many more go with it. */
const STRAY_ROWS = 2;

/** Keeps the selected entry in the middle, as far as the list's ends allow. Entries may have any height. */
export function ScrollList({
  entries,
  selected,
  width,
  height,
}: Size & { entries: readonly Entry[]; selected?: string }) {
  const index = middleOf(
    entries.map(({ key }) => key),
    useContext(AnchorContext),
    selected,
  );
  // An entry has at least one row, so `height` of them fill the screen.
  const first = scrollOffset(index, entries.length, height);
  const hasCursor = useContext(HasCursorContext);
  const list = useRef<DOMElement>(null);
  const [hiddenRows, setHiddenRows] = useState(0);

  useLayoutEffect(() => {
    if (index === 0) return setHiddenRows(0);
    const entry = list.current?.childNodes[index - first]?.yogaNode;
    if (!list.current || !entry) return;
    const top = entry.getComputedTop();
    const middle = top + Math.floor(entry.getComputedHeight() / 2);
    const offset = scrollOffset(middle, measureElement(list.current).height, height);
    const tops = list.current.childNodes.map(({ yogaNode }) => yogaNode?.getComputedTop() ?? 0);
    const whole = tops.find((each) => each >= offset && each <= offset + STRAY_ROWS);
    setHiddenRows(Math.min(top, whole ?? offset));
  });

  return (
    <Column width={width} height={Math.max(0, height)} overflowY="hidden">
      <Box ref={list} flexDirection="column" flexShrink={0} marginTop={-hiddenRows}>
        {entries.slice(first, first + Math.max(0, height)).map(({ key, render }, place) => (
          <Clickable key={first + place} target={key === undefined ? undefined : { kind: 'stop', key }}>
            {render(hasCursor && key !== undefined && key === selected)}
          </Clickable>
        ))}
      </Box>
    </Column>
  );
}

export interface ScrollColumn {
  readonly entries: readonly Entry[];
  readonly width: number;
}

export const COLUMN_GAP = 2;

/** Lists side by side, with one cursor among them. */
export const ScrollColumns = (props: { columns: readonly ScrollColumn[]; selected?: string; height: number }) => (
  <Box columnGap={COLUMN_GAP}>
    {props.columns.map((column, place) => (
      <ScrollList key={place} {...column} selected={props.selected} height={props.height} />
    ))}
  </Box>
);

export const keysOf = (columns: readonly ScrollColumn[]): string[] =>
  columns.flatMap(({ entries }) => entries.flatMap(({ key }) => key ?? []));
