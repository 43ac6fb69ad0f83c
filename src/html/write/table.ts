import { keepShape } from '../shapes.js';
import { hasClass } from './appearance.js';
import { Block, joinAnchors, MAX_HELD_BLOCKS, type BlockQueue, type Container } from './blocks.js';
import type { PageBox } from './box.js';
import { CODE_CELL_CLASS, GUTTER_CLASS } from './code-names.js';
import { fillGrid } from './grid.js';
import { CellContents, type Cell, type Row, type RowGroup } from './table-cells.js';
import { asCode } from './table-code.js';
import { asRecords } from './table-records.js';

/** `styled` tables are other elements that CSS displays as one. */
export type TableKind = 'data' | 'styled' | 'presentation';

interface Shape {
  readonly isHeaded: boolean;
  /** Whether it has one row or one column. */
  readonly isFlat: boolean;
  readonly isLong: boolean;
}

/** Past these, a cell is a part of the page rather than a value. A table with headers is given more room. */
const MAX_CELL_BLOCKS = { plain: 8, headed: 40 };
const MAX_CELL_CHARS = { plain: 600, headed: 4000 };
/** A table is written in parts of this size, so that a very long one takes no long pause and little memory. */
const MAX_HELD_CELLS = 10_000;
const MAX_COLUMN_SPAN = 1000;

function spanOf(attribute: string | undefined): number {
  return attribute === undefined ? 1 : Number.parseInt(attribute, 10);
}

/** Notes which blocks each cell holds, and at the end of the table decides how to write them. */
export class Table {
  /** How many levels of tables this one is. */
  nesting = 1;
  private readonly queue: BlockQueue;
  private readonly container: Container;
  private readonly kind: TableKind;
  private readonly contents: CellContents;
  private rows: Row[] = [];
  private cells: Cell[] = [];
  /** The queue's count of flushes at the first of the cells. */
  private flushes = 0;
  /** Whether earlier rows have been written as a grid already. */
  private hasWrittenRows = false;
  /** How many of the held rows, and of those to come, a cell reaches into. */
  private spannedRows = 0;
  private readonly body: RowGroup = { order: 0 };
  private hasHeader = false;
  private hasFooter = false;
  /** The row of the cells that stand in none. */
  private looseRow: Row | undefined = undefined;

  constructor(queue: BlockQueue, container: Container, kind: TableKind, isMarkdown: boolean) {
    this.queue = queue;
    this.container = container;
    this.kind = kind;
    this.contents = new CellContents(queue, container, isMarkdown);
    queue.openTables++;
    keepShape(this);
  }

  /** Only the first header and the first footer are moved. */
  addGroup(order: number): RowGroup {
    const isFirst = order < 0 ? !this.hasHeader : !this.hasFooter;
    this.hasHeader ||= order < 0;
    this.hasFooter ||= order > 0;
    return { order: isFirst ? order : 0 };
  }

  addRow(group: RowGroup = this.body): Row {
    const isSpanned = this.spannedRows > this.rows.length && this.rows.at(-1)!.group === group;
    const heldBlocks = this.cells.length === 0 ? 0 : this.queue.blocks.length - this.cells[0]!.start;
    const held = Math.max(this.cells.length, this.rows.length);
    if (held >= MAX_HELD_CELLS * (isSpanned ? 5 : 1) || heldBlocks >= MAX_HELD_BLOCKS / 3) {
      this.writeHeldRows();
      // Inside another table, this leaves room for the next part and the tables in its cells.
      if (this.queue.openTables === 1 || this.queue.blocks.length >= MAX_HELD_BLOCKS / 8) this.queue.flush();
    }
    const row = { cells: [], group };
    this.rows.push(row);
    this.looseRow = undefined;
    return row;
  }

  addCell(box: PageBox, row: Row | undefined, isHeader: boolean): Cell {
    const takesSpans = box.tag === 'td' || box.tag === 'th';
    const columns = spanOf(box.attribute(takesSpans ? 'colspan' : 'aria-colspan'));
    const rows = spanOf(box.attribute(takesSpans ? 'rowspan' : 'aria-rowspan'));
    // The row that is being filled is the last one. One that is too long to hold goes on in another.
    let current = row === undefined ? this.looseRow : this.rows.at(-1);
    if (current === undefined || current.cells.length >= MAX_HELD_CELLS) current = this.addRow(row?.group);
    this.looseRow = row === undefined ? current : undefined;
    if (this.cells.length === 0) {
      this.queue.makeRoom();
      this.flushes = this.queue.flushes;
    }
    const start = this.queue.cut();
    const cell: Cell = {
      text: '',
      columns: columns > 1 ? Math.min(columns, MAX_COLUMN_SPAN) : 1,
      rows: rows === 0 ? Infinity : rows > 1 ? rows : 1,
      isHeader: isHeader || (row !== undefined && row.group.order < 0),
      start,
      end: start,
      picture: '',
      hasCodeLines: false,
      isGutter: current.cells.length === 0 && hasClass(box, GUTTER_CLASS),
      isCode: current.cells.length === 1 && current.cells[0]!.isGutter && hasClass(box, CODE_CELL_CLASS),
      nesting: 0,
    };
    current.cells.push(cell);
    this.spannedRows = Math.max(this.spannedRows, this.rows.length - 1 + cell.rows);
    this.cells.push(cell);
    return cell;
  }

  /** Returns whether the blocks were replaced by others that want a blank line after them. */
  finish(): boolean {
    this.queue.openTables--;
    return this.writeHeldRows();
  }

  private writeHeldRows(): boolean {
    const rows =
      this.hasHeader || this.hasFooter ? this.rows.toSorted((a, b) => a.group.order - b.group.order) : this.rows;
    const isHeld = this.flushes === this.queue.flushes;
    const blocks = this.isRewritable() && isHeld ? (asCode(rows, this.contents) ?? this.asData(rows)) : undefined;
    if (blocks !== undefined) this.replaceCells(blocks);
    else if (isHeld) for (const row of rows) this.keepRowTogether(row);
    this.hasWrittenRows = blocks?.at(-1)?.kind === 'row';
    this.rows = [];
    this.cells = [];
    this.spannedRows = 0;
    return blocks !== undefined;
  }

  /** Content between cells has no place in a grid. Rewriting deep nests level by level would take quadratic time. */
  private isRewritable(): boolean {
    const { cells } = this;
    for (const cell of cells) this.nesting = Math.max(this.nesting, cell.nesting + 1);
    const touch = cells.every((cell, at) => at === 0 || cell.start === cells[at - 1]!.end);
    return cells.length > 1 && this.nesting <= 2 && touch;
  }

  private replaceCells(blocks: readonly Block[]): void {
    const { queue, cells } = this;
    const after = queue.blocks.splice(cells.at(-1)!.end);
    queue.blocks.length = cells[0]!.start;
    if (blocks.length > 0 && !(this.hasWrittenRows && blocks[0]!.kind === 'row')) blocks[0]!.breaks = 2;
    for (const block of blocks) queue.blocks.push(block);
    for (const block of after) queue.blocks.push(block);
    queue.cut();
  }

  private asData(rows: readonly Row[]): Block[] | undefined {
    const fits = this.fitsGrid(rows);
    if (fits === undefined) return undefined;
    if (fits) return this.asGrid(rows);
    const filled = rows.filter(({ cells }) => cells.length > 0);
    const first = filled[0]!.cells;
    const hasHeaderRow = filled.length > 1 && first.length > 1 && first.slice(1).every((cell) => cell.isHeader);
    return hasHeaderRow ? asRecords(filled, this.contents) : undefined;
  }

  /** Whether each cell can be written on one line. Undefined for a table that is layout whatever it holds. */
  private fitsGrid(rows: readonly Row[]): boolean | undefined {
    if (this.kind === 'presentation') return undefined;
    const filled = rows.filter(({ cells }) => cells.length > 0);
    const isHeaded = this.hasWrittenRows || (filled.length > 1 && this.cells.some((cell) => cell.isHeader));
    const isOneColumn = filled.every(({ cells }) => cells.length === 1);
    if (!isHeaded && (isOneColumn || (this.kind === 'styled' && filled.length === 1))) return undefined;
    const shape = { isHeaded, isFlat: isOneColumn || (filled.length === 1 && !isHeaded), isLong: filled.length >= 3 };
    return filled.every(({ cells }, at) =>
      cells.every((cell) => this.isValue(cell, shape, at === 0 && cells.length > 1)),
    );
  }

  /** Whether a cell can be written on one line. */
  private isValue(cell: Cell, { isHeaded, isFlat, isLong }: Shape, mayHeadColumn: boolean): boolean {
    const count = cell.end - cell.start;
    const room = isHeaded ? 'headed' : 'plain';
    if (cell.hasCodeLines || count > (isFlat ? 1 : MAX_CELL_BLOCKS[room])) return false;
    let chars = 0;
    for (let at = cell.start; at < cell.end; at++) {
      const { kind, text, heading } = this.queue.blocks[at]!;
      if (kind === 'code' && text.trim().includes('\n')) return false;
      if (!isHeaded && ((kind === 'row' && !isLong) || (heading > 0 && (isFlat || (count > 1 && !mayHeadColumn)))))
        return false;
      chars += text.length;
    }
    return count <= 1 || chars <= MAX_CELL_CHARS[room];
  }

  private asGrid(rows: readonly Row[]): Block[] {
    for (const cell of this.cells) cell.text = this.contents.oneLine(cell) || cell.picture;
    const grid = fillGrid(rows);
    const blocks: Block[] = [];
    let anchors: string[] | undefined;
    let width = 0;
    for (let at = 0; at < rows.length; at++) {
      const { cells } = rows[at]!;
      anchors = joinAnchors(anchors, this.contents.anchorsOf(cells));
      if (cells.every(({ text }) => text === '')) continue;
      const block = new Block('row', '', this.container, 1);
      block.cells = grid[at]!;
      block.startsTable = blocks.length === 0 && !this.hasWrittenRows;
      block.anchors = anchors;
      anchors = undefined;
      width = Math.max(width, block.cells.length);
      blocks.push(block);
    }
    // Markdown drops the cells that reach past the header.
    while (blocks.length > 0 && blocks[0]!.cells!.length < width) blocks[0]!.cells!.push('');
    return blocks;
  }

  /** In a layout table, a row of one-line cells stays one line: an item beside its price, say. Others are set off. */
  private keepRowTogether({ cells }: Row): void {
    if (cells.length < 2) return;
    if (cells.some(({ start, end }) => end - start > 1)) {
      for (const block of [this.queue.blocks[cells[0]!.start], this.queue.blocks[cells.at(-1)!.end]])
        if (block) block.breaks = 2;
      return;
    }
    const filled = cells.filter(({ start, end }) => end > start);
    const blocks = filled.map(({ start }) => this.queue.blocks[start]!);
    const isPlain = ({ kind, heading, container }: Block, at: number): boolean =>
      kind === 'text' && heading === 0 && container === this.container && filled[at]!.start === filled[0]!.start + at;
    if (blocks.every(isPlain)) for (const block of blocks.slice(1)) block.breaks = 0;
  }
}
