import { Block, joinAnchors } from './blocks.js';
import { placeCells } from './grid.js';
import { withoutMarkup } from './notation.js';
import type { Cell, CellContents, Row } from './table-cells.js';

const MAX_LABEL_CHARS = 60;

/** Cells that hold code or long text keep their blocks, each under the name of its column. */
export function asRecords(rows: readonly Row[], contents: CellContents): Block[] | undefined {
  const grid = placeCells(rows);
  const labels = grid?.[0]!.map((slot) => (slot ? labelOf(slot.cell, contents) : ''));
  if (grid === undefined || labels!.some((label) => label.length > MAX_LABEL_CHARS)) return undefined;
  const blocks: Block[] = [];
  const unused = new Set(labels);
  for (const [row, slots] of grid.entries()) {
    let breaks = 2;
    for (const [column, slot] of slots.entries()) {
      if (row === 0 || slot?.row !== row || slots[column - 1] === slot) continue;
      const content = contents.blocksOf(slot.cell);
      const [first] = content;
      if (first === undefined && slot.cell.picture === '') continue;
      const label = labels![column] && `${labels![column]!}: `;
      unused.delete(labels![column]!);
      if (blocks.at(-1)?.kind !== 'text') breaks = 2;
      if (first?.kind === 'text' && first.heading === 0 && first.container === contents.container) {
        first.text = label + first.text;
        first.breaks = breaks;
      } else if (label !== '' || first === undefined) {
        blocks.push(
          new Block('text', (label + (first ? '' : slot.cell.picture)).trimEnd(), contents.container, breaks),
        );
      }
      for (const block of content) blocks.push(block);
      breaks = 1;
    }
  }
  const rest = [...unused].filter(Boolean).join(' | ');
  if (rest !== '') blocks.unshift(new Block('text', rest, contents.container, 2));
  if (blocks[1] !== undefined && rest !== '') blocks[1].breaks = 2;
  if (blocks[0] !== undefined) blocks[0].anchors = joinAnchors(contents.anchorsOf(rows[0]!.cells), blocks[0].anchors);
  return blocks;
}

function labelOf(header: Cell, contents: CellContents): string {
  const line = contents.oneLine(header);
  // One that is this long is no label, whatever share of it is markup.
  if (line.length > 100 * MAX_LABEL_CHARS) return line;
  return withoutMarkup(line).replace(/:$/, '');
}
