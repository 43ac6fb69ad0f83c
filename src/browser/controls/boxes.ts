import { stripInvisible } from '../../text/index.js';
import type { Box } from '../read/box.js';

export function tagOf({ sheet, node }: Box): string {
  return sheet.capture.tree.name(node);
}

export function isHeading(box: Box): boolean {
  return /^h[1-6]$/.test(tagOf(box));
}

export function attributeOf({ sheet, node }: Box, name: string): string | undefined {
  return sheet.capture.tree.attribute(node, name);
}

/** An id together with its document, since each frame has ids of its own. */
export function idKey(box: Box, id: string | undefined): string {
  return `${box.sheet.capture.tree.frameId} ${id}`;
}

/** Returns a function that finds the nearest box that passes `test`, from a box upwards. Each box is tested once. */
export function closestFinder(test: (box: Box) => boolean): (box: Box | undefined) => Box | undefined {
  const known = new Map<Box, Box | undefined>();
  return (start) => {
    const path: Box[] = [];
    let box = start;
    for (; box && !known.has(box) && !test(box); box = box.parent) path.push(box);
    const found = box && known.has(box) ? known.get(box) : box;
    for (const passed of path) known.set(passed, found);
    return found;
  };
}

/** A page's words on one line, cut to `maxChars` characters with an ellipsis. */
export function oneLine(text: string, maxChars: number): string {
  // The start is enough, however long the text is.
  const chars = Array.from(
    stripInvisible(text.trimStart().slice(0, 20 * maxChars))
      .replace(/\s+/g, ' ')
      .trim(),
  );
  return chars.length > maxChars ? `${chars.slice(0, maxChars - 1).join('')}…` : chars.join('');
}
