import { joinAnchors, type Block, type BlockQueue, type Container } from './blocks.js';
import type { GridCell } from './grid.js';
import { Markup } from './notation.js';

export interface Cell extends GridCell {
  text: string;
  /** Its blocks, as positions in the queue. */
  readonly start: number;
  end: number;
  /** The mark for a picture, in case the cell holds nothing else. */
  picture: string;
  /** Whether it holds inline code of several lines. */
  hasCodeLines: boolean;
  /** Whether its class says that it holds line numbers, or the code beside them. */
  readonly isGutter: boolean;
  readonly isCode: boolean;
  /** How many levels of tables it holds. */
  nesting: number;
}

export interface RowGroup {
  /** The header comes first and the footer last, wherever the markup has them. */
  readonly order: number;
}

export interface Row {
  readonly cells: Cell[];
  readonly group: RowGroup;
}

/** Reads what the cells of one table hold, from the blocks that wait in the queue. */
export class CellContents {
  /** What the table stands in. */
  readonly container: Container;
  readonly queue: BlockQueue;
  private readonly isMarkdown: boolean;

  constructor(queue: BlockQueue, container: Container, isMarkdown: boolean) {
    this.queue = queue;
    this.container = container;
    this.isMarkdown = isMarkdown;
  }

  blocksOf({ start, end }: Cell): Block[] {
    return this.queue.blocks.slice(start, end);
  }

  /** A cell's lines, parted by semicolons where they have no punctuation of their own. */
  oneLine(cell: Cell): string {
    const only = cell.end - cell.start === 1 ? this.queue.blocks[cell.start]! : undefined;
    if (only?.kind === 'text' && only.container === this.container && !only.text.includes('\t'))
      return only.text.trim();
    let line = '';
    let previous = '';
    let container = this.container;
    for (let at = cell.start; at < cell.end; at++) {
      const block = this.queue.blocks[at]!;
      let text = (block.cells?.filter(Boolean).join(', ') ?? block.text).trim();
      if (text === '') continue;
      if (block.kind === 'code' && this.isMarkdown) text = Markup.code[0] + text + Markup.code[1];
      if (
        block.container !== container &&
        block.container.depth >= container.depth &&
        block.container !== this.container
      ) {
        const { kind, marker } = block.container;
        if (kind === 'quote' || marker.length > 1) text = `${marker || '>'} ${text}`;
      }
      const isParted = /[.,;:!?<([{=]/.test(previous.slice(-1)) || /^[()>\]}]/.test(text);
      line += line === '' ? text : (isParted ? ' ' : '; ') + text;
      previous = text;
      container = block.container;
    }
    this.queue.budget.spendOnEach(line, /[\t\n]/g, 8);
    // A line end from a code block would start a line that nothing has escaped.
    return line.replace(/[\t\n]/g, ' ');
  }

  anchorsOf(cells: readonly Cell[]): string[] | undefined {
    let anchors: string[] | undefined;
    for (const { start, end } of cells) {
      for (let at = start; at < end; at++) anchors = joinAnchors(anchors, this.queue.blocks[at]!.anchors);
    }
    return anchors;
  }
}
