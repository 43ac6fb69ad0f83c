// Where a text may be cut.
import { truncate } from '../../text/index.js';
import type { PageText } from '../page-text.js';

/** The index of the last of the sorted items whose offset is at most `offset`, or -1. */
export function lastIndexUpTo<Item>(items: readonly Item[], offset: number, offsetOf: (item: Item) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (offsetOf(items[middle]!) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The last paragraph break, line break or space in the second half of a stretch, or else the end of a character. */
export function breakInText(text: string, start: number, limit: number): number {
  const middle = (start + limit) >> 1;
  const secondHalf = text.slice(middle, limit);
  for (const separator of ['\n\n', '\n', ' ']) {
    const index = secondHalf.lastIndexOf(separator);
    if (index !== -1) return middle + index + separator.length;
  }
  const { nextOffset = limit - start } = truncate(text.slice(start), { maxChars: Math.max(1, limit - start) });
  // A stranger wrote the text, so a character too long for a part must not stop the reading.
  return start + (nextOffset || String.fromCodePoint(text.codePointAt(start)!).length);
}

/** The best place after `start`, and at most at `limit`, for a part to end: between blocks wherever that is possible. */
export function breakBefore({ text, outline }: PageText, start: number, limit: number): number {
  if (limit >= text.length) return text.length;
  const { blocks, headings } = outline;
  const index = lastIndexUpTo(blocks, limit, (offset) => offset);
  const block = blocks[index] ?? start;
  // A block that no part could hold has to be cut anyway, so it may as well begin in this one.
  const fitsInNextPart = (blocks[index + 1] ?? text.length) - block <= limit - start;
  if (block <= start || (!fitsInNextPart && block < (start + limit) / 2)) return breakInText(text, start, limit);
  // A heading belongs with what follows it.
  const heading = headings[lastIndexUpTo(headings, block - 1, ({ offset }) => offset)]?.offset ?? start;
  return heading > (start + limit) / 2 && heading === blocks[index - 1] ? heading : block;
}
