import { createContext } from 'react';

/** A row that is ready for the terminal. */
export interface StyledRow {
  readonly text: string;
  readonly width: number;
}

const FIRST = 0x21;

/**
 * Ink takes each row apart into characters and styles and puts it together again, which is five sixths of the time
 * of a frame. Our rows are already fitted and styled. So in the live dashboard Ink lays out one plain character for
 * each, and `fill` puts the rows where those characters landed.
 */
export class StandIns {
  private blocks: StyledRow[][] = [];

  /** Ink asks for a rectangle's rows in order, and they all get the same character. */
  standFor(row: StyledRow, index: number): string {
    if (index === 0) this.blocks.push([]);
    this.blocks.at(-1)?.push(row);
    return String.fromCharCode(FIRST + this.blocks.length - 1);
  }

  fill(frame: string): string[] {
    const { blocks } = this;
    this.blocks = [];
    return frame.split('\n').map((line) => {
      let [filled, column] = ['', 0];
      for (const { 0: mark, index } of line.matchAll(/\S/g)) {
        const row = blocks[mark.charCodeAt(0) - FIRST]?.shift();
        if (!row?.width) continue;
        filled += ' '.repeat(Math.max(0, index - column)) + row.text;
        column = index + row.width;
      }
      return filled.trimEnd();
    });
  }
}

export const StandInContext = createContext<StandIns | undefined>(undefined);
