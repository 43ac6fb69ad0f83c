import { Block, isNumbers } from './blocks.js';
import type { CellContents, Row } from './table-cells.js';

/** Code beside its line numbers: all of it in one row, or a row for each line. */
export function asCode(rows: readonly Row[], contents: CellContents): Block[] | undefined {
  if (rows.some(({ cells }) => cells.length !== 2 || cells[0]!.isHeader)) return undefined;
  const code = new Block('code', '', contents.container, 2);
  const lines: string[] = [];
  let expected: number | undefined;
  for (const { cells } of rows) {
    const [gutter, source] = [contents.blocksOf(cells[0]!), contents.blocksOf(cells[1]!)];
    if (!source.every(({ kind }) => kind === 'code') || !gutter.every(({ text }) => isNumbers(text))) return undefined;
    for (const { text } of gutter) {
      for (const [number] of text.matchAll(/\d+/g)) {
        contents.queue.budget.spend(8);
        if (Number(number) !== (expected ?? Number(number))) return undefined;
        expected = Number(number) + 1;
      }
    }
    lines.push(source.map(({ text }) => text).join('\n'));
    code.language ||= source[0]?.language ?? '';
  }
  code.text = lines.join('\n');
  if (code.text.trim() === '') return undefined;
  code.anchors = contents.anchorsOf(rows.flatMap(({ cells }) => cells));
  return [code];
}
