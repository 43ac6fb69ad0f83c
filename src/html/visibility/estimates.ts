// Sizes that only layout could tell exactly. Each guess errs on the side that keeps text.
import { skipSpace } from '../parse/characters.js';
import { Contains } from '../parse/document-index.js';
import { firstElement, nextElement } from '../parse/traversal.js';
import { NONE, type NodeId, type Tree } from '../parse/tree.js';
import type { Style } from '../style/computed.js';
import { DEFAULT_FONT_PX, evaluate, NUMBER } from '../style/math.js';
import { Css } from '../style/properties/longhands.js';
import type { Box } from './box.js';

/** Content that starts this far out of sight counts as out of sight, however long it runs. */
export const FAR_PX = 1000;

/** Smaller moves are everyday spacing. */
export const NUDGE_PX = 40;

const PICTURE_PX = 400;

export function textWidth(length: number, style: Style): number {
  return length * style.fontSize * 0.55;
}

export function lineHeight(style: Style): number {
  const factor = evaluate(style.get(Css.lineHeight)?.[0], NUMBER, style);
  const height = Number.isNaN(factor) ? style.pixels(Css.lineHeight, style.fontSize) : factor * style.fontSize;
  return Number.isNaN(height) ? style.fontSize * 1.2 : height;
}

export function holdsOnlyText({ tree, element }: Box): boolean {
  return firstElement(tree, element) === NONE;
}

function holdsPicture({ index, element }: Box): boolean {
  return (index.contains(element) & Contains.picture) !== 0;
}

export function contentWidth(box: Box): number {
  const { textLength, style } = box;
  if (holdsOnlyText(box)) return textWidth(textLength, style);
  // A child may have a font or a size of its own.
  const text = Math.max(textWidth(textLength, style), (textLength * DEFAULT_FONT_PX) / 2);
  return text + (holdsPicture(box) ? PICTURE_PX : 40);
}

export function contentHeight(box: Box, width: number): number {
  const { textLength, style } = box;
  const lines = Math.ceil(textWidth(textLength, style) / Math.max(width, 100)) || 1;
  const line = Math.max(lineHeight(style), style.fontSize);
  if (holdsOnlyText(box)) return lines * line;
  return (
    (lines + 2 + textLength / 10) * Math.max(line, DEFAULT_FONT_PX) +
    (holdsPicture(box) ? PICTURE_PX : 0) +
    (style.outOfFlow ? 0 : styledChildren(box) * style.viewport.height)
  );
}

/** How many children might have a height of their own, as the slides of a page that scrolls by transform do. */
function styledChildren({ tree, element }: Box): number {
  let count = 0;
  let child = firstElement(tree, element);
  for (; tree.attributeCount(child) > 0 && count < 8; child = nextElement(tree, child)) count++;
  return count > 1 ? count : 0;
}

/** Whether children stand side by side and may run past the box, as a carousel's slides do. */
export function isTrack({ tree, element, style }: Box): boolean {
  if (nextElement(tree, firstElement(tree, element)) === NONE || style.position === 'fixed') return false;
  const { inner } = style.display;
  if (inner === 'flex') return !style.word(Css.flexDirection).startsWith('column');
  return inner === 'grid' || style.word(Css.whiteSpace) === 'nowrap';
}

/** The length of a text without the white space that it starts with. */
function lengthOnLine(tree: Tree, node: NodeId): number {
  const text = tree.text(node);
  return text.length - skipSpace(text, 0);
}

/** At most how much of its parent lies above a box. */
export function roomAbove({ tree, index, element }: Box): number {
  let room = 0;
  for (
    let node = tree.previous(element), steps = 0;
    node !== NONE && room < FAR_PX;
    node = tree.previous(node), steps++
  ) {
    const length = index.textLength(node);
    if (tree.isText(node)) room += (length && lengthOnLine(tree, node)) / 2 + 0.5 + steps;
    else if (/^(?:head|script|style|link|meta|template)$/.test(tree.tag(node))) room += steps;
    else if (tree.attributeCount(node) === 0 && length > 0 && firstElement(tree, node) === NONE)
      room += 50 + length / 2;
    else room += FAR_PX;
  }
  return Math.min(room, FAR_PX);
}

/** What has a width that its text does not tell. */
const WIDE_CONTENTS = Contains.picture | Contains.indirectText | Contains.use | Contains.largeBlock;

/** At most how far along its line an inline box starts. */
export function roomBefore({ tree, index, element, parent }: Box): number {
  const style = parent!.style;
  if (!/^(?:|left|start|justify)$/.test(style.word(Css.textAlign))) return Infinity;
  let room = 0;
  for (let node = tree.previous(element); node !== NONE && room < FAR_PX; node = tree.previous(node)) {
    const length = index.textLength(node);
    if (tree.isText(node)) room += textWidth(length && lengthOnLine(tree, node), style) + 8;
    else room += index.contains(node) & WIDE_CONTENTS ? FAR_PX : textWidth(length, style) + 24;
  }
  return room < FAR_PX ? room : Infinity;
}
