import { DITTO_MARK } from './notation.js';

export interface GridCell {
  readonly text: string;
  readonly columns: number;
  /** Infinity reaches to the end of the row group. */
  readonly rows: number;
  readonly isHeader: boolean;
}

export interface GridRow<Cell extends GridCell = GridCell> {
  readonly cells: readonly Cell[];
  /** Rows of one group share this. No cell reaches into another group. */
  readonly group: object;
}

/** A spanning cell with more text than this is written once. */
const MAX_REPEATED_CHARS = 60;
/** Spans and short rows may not make a table much larger than its markup. */
const MAX_SLOTS_PER_CELL = 8;
const SPARE_SLOTS = 10_000;
const SPARE_COLUMNS = 50;
const REPEATED_CHARS_PER_CELL = 100;

interface Slot<Cell> {
  readonly cell: Cell;
  readonly row: number;
  readonly column: number;
}

/** The cell that covers each column of each row, as in HTML's table model. Undefined if that is out of all proportion. */
export function placeCells<Cell extends GridCell>(
  rows: readonly GridRow<Cell>[],
): (Slot<Cell> | undefined)[][] | undefined {
  const cellCount = countCells(rows);
  const maxWidth = Math.min((SPARE_SLOTS + MAX_SLOTS_PER_CELL * cellCount) / rows.length, SPARE_COLUMNS + cellCount);
  const starts = new Set<number>();
  const grid: (Slot<Cell> | undefined)[][] = [];
  for (const [row, { cells, group }] of rows.entries()) {
    const above = rows[row - 1]?.group === group ? grid[row - 1]! : [];
    const slots = above.map((slot) => (slot && slot.row + slot.cell.rows > row ? slot : undefined));
    let column = 0;
    for (const cell of cells) {
      while (slots[column] !== undefined) column++;
      if (column >= maxWidth) return undefined;
      starts.add(column);
      const slot = { cell, row, column };
      for (const end = Math.min(column + cell.columns, maxWidth); column < end; column++) slots[column] ??= slot;
    }
    grid.push(slots);
  }
  // A column in which no cell starts is not drawn: `colspan="100"` only means "to the end".
  const columns = [...starts].sort((a, b) => a - b);
  return grid.map((slots) => columns.map((column) => slots[column]));
}

/** The text of each column of each row. A cell that spans is repeated, so that every row can be read alone. */
export function fillGrid(rows: readonly GridRow[]): string[][] {
  const width = rows[0]?.cells.length;
  const isPlain = rows.every(
    ({ cells }) => cells.length === width && cells.every((cell) => cell.rows === 1 && cell.columns === 1),
  );
  const grid = isPlain ? undefined : placeCells(rows);
  if (grid === undefined) return rows.map(({ cells }) => cells.map(({ text }) => text));
  let room = REPEATED_CHARS_PER_CELL * countCells(rows);
  const repeat = (text: string): string => ((room -= text.length) < 0 ? '' : text);
  return grid.map((slots, row) =>
    slots.map((slot, column) => {
      if (slot === undefined) return '';
      const { text, isHeader } = slot.cell;
      const isShort = text.length <= MAX_REPEATED_CHARS;
      if (slots[column - 1] !== slot) return slot.row === row ? text : repeat(isShort ? text : DITTO_MARK);
      // A cell that starts its row and spans is a title or a label, unless it heads some of the columns.
      const isLabel = slot.column === 0 && (!isHeader || row > 0 || slots.at(-1) === slot);
      return isShort && !isLabel ? repeat(text) : '';
    }),
  );
}

function countCells(rows: readonly GridRow[]): number {
  return rows.reduce((sum, { cells }) => sum + cells.length, 0);
}
