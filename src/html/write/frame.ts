import { keepShape } from '../shapes.js';
import type { Container } from './blocks.js';
import type { Cell, Row, RowGroup } from './table-cells.js';
import type { Table, TableKind } from './table.js';
import type { TagRole } from './tags.js';

/** What the writer remembers of a box while it is open. One frame serves all the boxes at its depth. */
export class Frame {
  readonly parent: Frame | undefined;
  child: Frame | undefined = undefined;
  role: TagRole = 'other';
  /** How many line ends stand around it. Zero for a box within a line. */
  breaks = 0;
  /** How many spans it opened in the line. */
  spans = 0;
  /** How much text, and how many blocks, there were when it opened. */
  writtenBefore = 0;
  blocksBefore = 0;
  /** The container to go back to, if the box opened one. */
  outerContainer: Container | undefined = undefined;
  /** For a list: its latest item. */
  lastItem: Container | undefined = undefined;
  /** Kept in Markdown only, to find the language of code further in. */
  classes: string | undefined = undefined;
  /** Whether it is an inline box whose children stand side by side. */
  isInlineRow = false;
  /** Whether it makes blocks of all its children, as a flex box or a grid does. */
  makesBlocks = false;
  /** The table whose rows it holds, from the first of them on. */
  table: Table | undefined = undefined;
  tableKind: TableKind = 'styled';
  /** Whether it is a row that sets its children side by side. */
  holdsCells = false;
  isCell = false;

  // These pass from a box to its children.
  fontSize = 16;
  isBold = false;
  isItalic = false;
  isInCode = false;
  isInControl = false;
  /** Inside a lowered inline block, which piles a superscript on a subscript without ending the line. */
  isInPile = false;
  tableHolder: Frame | undefined = undefined;
  group: RowGroup | undefined = undefined;
  row: Row | undefined = undefined;
  cell: Cell | undefined = undefined;

  constructor(parent: Frame | undefined) {
    this.parent = parent;
    keepShape(this);
  }

  /** The frame for the next child, with what it inherits. */
  enter(role: TagRole, fontSize: number): Frame {
    const child = (this.child ??= new Frame(this));
    child.role = role;
    child.breaks = child.spans = 0;
    child.outerContainer = child.lastItem = child.classes = child.table = undefined;
    child.isInlineRow = child.makesBlocks = child.holdsCells = child.isCell = false;
    child.tableKind = 'styled';
    child.fontSize = fontSize;
    child.isBold = this.isBold;
    child.isItalic = this.isItalic;
    child.isInCode = this.isInCode || role === 'code';
    child.isInControl = this.isInControl || role === 'link' || role === 'button';
    child.isInPile = this.isInPile;
    child.tableHolder = this.tableHolder;
    child.group = this.group;
    child.row = this.row;
    child.cell = this.cell;
    return child;
  }
}
