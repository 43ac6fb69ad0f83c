import type { Budget } from '../limits.js';
import { keepShape } from '../shapes.js';
import { MAX_PRICE_CHARS } from './prices.js';

/** A list item or a quotation, which sets its lines off by what they start with. */
export class Container {
  readonly kind: 'page' | 'item' | 'quote';
  readonly parent: Container | undefined;
  readonly depth: number;
  /** An item's number or letter as the page shows it, `-` for a bullet, or ''. */
  readonly marker: string;
  /** What its lines after the first start with. Undefined until the first has been printed. */
  indent: string | undefined = undefined;
  /** What follows an item's number in Markdown. */
  delimiter = '.';

  constructor(kind: Container['kind'], parent: Container | undefined, marker: string = '') {
    this.kind = kind;
    // Deeper ones are not indented further, or the output would grow with the square of the depth.
    this.parent = parent !== undefined && parent.depth >= MAX_DEPTH ? parent.parent : parent;
    this.depth = (this.parent?.depth ?? -1) + 1;
    this.marker = marker;
    keepShape(this);
  }
}

const MAX_DEPTH = 12;

/** A line of text, a code block, a table row or a rule. */
export class Block {
  kind: 'text' | 'code' | 'row' | 'rule';
  text: string;
  container: Container;
  /** How many line ends come before it. Zero joins it to the line before, as the next cell of a layout table. */
  breaks: number;
  /** A heading's level, `CONTINUES_HEADING` for its further lines, or 0. */
  heading = 0;
  /** The ids of the elements that start here. */
  anchors: string[] | undefined = undefined;
  cells: string[] | undefined = undefined;
  /** Whether a row is its table's first. */
  startsTable = false;
  language = '';
  /** Whether a code block is one element to a line, so that the next such line belongs to it. */
  isCodeLine = false;
  /** Whether it holds line numbers, if code turns out to follow. */
  isGutter = false;

  constructor(kind: Block['kind'], text: string, container: Container, breaks: number) {
    this.kind = kind;
    this.text = text;
    this.container = container;
    this.breaks = breaks;
    keepShape(this);
  }
}

export const CONTINUES_HEADING = -1;

/** Whether a text is nothing but numbers, with the punctuation of line numbers and any markup. */
export function isNumbers(text: string): boolean {
  // oxlint-disable-next-line no-control-regex
  return /^[\s\x01-\x0f]*\d[\d\s\x01-\x0f.:|]*$/.test(text);
}

/** Holds blocks back for as long as a table, a column of line numbers or the box around them may still change them. */
export class BlockQueue {
  readonly blocks: Block[] = [];
  /** How many have ever been added. */
  added = 0;
  openTables = 0;
  /** How often the blocks have been let go. Positions from before the last time mean nothing. */
  flushes = 0;
  /** Pays for each block, and for each further pass over those that wait. */
  readonly budget: Budget;
  /** Whether a `br` has come since a block last closed. The lines that it parts may turn out to be code. */
  hasLineBreak = false;
  /** Those before this position belong to another cell, and are left alone. */
  private floor = 0;
  /** How many of the last ones are nothing but numbers. */
  private numbers = 0;
  private readonly print: (block: Block) => void;

  constructor(print: (block: Block) => void, budget: Budget) {
    this.budget = budget;
    this.print = print;
  }

  /** Marks the edge of a cell, and returns its position. */
  cut(): number {
    return (this.floor = this.blocks.length);
  }

  add(block: Block): void {
    const { blocks } = this;
    this.added++;
    this.budget.spend(STEPS_PER_BLOCK);
    this.numbers = block.text.charCodeAt(0) <= 0x39 && isNumbers(block.text) ? this.numbers + 1 : 0;
    if (block.kind === 'code') {
      this.numbers = Math.min(this.numbers, 1);
      while (this.last?.isGutter) block.anchors = joinAnchors(blocks.pop()!.anchors, block.anchors);
      const { last } = this;
      if (block.isCodeLine && last?.isCodeLine && last.container === block.container) {
        last.text += `\n${block.text}`;
        this.numbers = 0;
        last.anchors = joinAnchors(last.anchors, block.anchors);
        return;
      }
    }
    if (this.openTables === 0 && blocks.length >= BATCH) {
      const mayChange = this.numbers > 0 || this.hasLineBreak || block.text.length <= MAX_PRICE_CHARS;
      if (!mayChange || blocks.length >= MAX_GUTTER_LINES) this.flush();
    }
    if (blocks.length >= MAX_HELD_BLOCKS) this.flush();
    blocks.push(block);
  }

  /** For a table that holds no cell yet. The tables around it may lose theirs, so that it will keep its own. */
  makeRoom(): void {
    if (this.blocks.length >= MAX_HELD_BLOCKS / 2) this.flush();
  }

  /** Whether the last `count` blocks are nothing but numbers. */
  endsInNumbers(count: number): boolean {
    return count > 0 && count <= this.numbers && count <= this.blocks.length - this.floor;
  }

  /** The last `count` blocks, if they are plain lines of one container that can still be changed. */
  lastLines(count: number): Block[] | undefined {
    if (count > this.blocks.length - this.floor) return undefined;
    this.budget.spend(4 * count);
    const lines = this.blocks.slice(-count);
    const { container } = lines[0]!;
    const isPlain = (line: Block): boolean =>
      line.kind === 'text' && line.heading === 0 && line.container === container;
    return lines.every(isPlain) ? lines : undefined;
  }

  /** Puts one block in the place of the last `count`. */
  join(count: number, kind: Block['kind'], text: string): void {
    const rest = this.blocks.splice(1 - count);
    const first = this.blocks.at(-1)!;
    first.kind = kind;
    first.text = text;
    if (kind === 'code') first.breaks = 2;
    for (const { anchors } of rest) first.anchors = joinAnchors(first.anchors, anchors);
    this.added -= rest.length;
    this.numbers = 0;
  }

  /** Leaves the last `count` blocks out, if code stands before or after them. */
  markGutter(count: number): void {
    const { blocks } = this;
    const start = blocks.length - count;
    if (start > this.floor && blocks[start - 1]!.kind === 'code') {
      blocks.length = start;
      this.numbers = 0;
    }
    for (let at = blocks.length - 1; at >= start && !blocks[at]!.isGutter; at--) blocks[at]!.isGutter = true;
  }

  flush(): void {
    for (const block of this.blocks) this.print(block);
    this.blocks.length = this.floor = 0;
    this.flushes++;
  }

  get last(): Block | undefined {
    return this.blocks.length > this.floor ? this.blocks.at(-1) : undefined;
  }
}

const STEPS_PER_BLOCK = 12;
const BATCH = 64;
const MAX_GUTTER_LINES = 20_000;
/** A table whose cells hold this many lines lays out a page, and is written as it comes. */
export const MAX_HELD_BLOCKS = 200_000;

export function joinAnchors(first: string[] | undefined, second: string[] | undefined): string[] | undefined {
  if (first === undefined || second === undefined) return first ?? second;
  const [longer, shorter] = first.length < second.length ? [second, first] : [first, second];
  for (const anchor of shorter) longer.push(anchor);
  return longer;
}
