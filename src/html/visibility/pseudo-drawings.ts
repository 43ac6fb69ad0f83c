// What a `::before` or `::after` draws without words. Such rules are compiled only on demand, so few boxes are asked.
import { nextInTree } from '../parse/traversal.js';
import { NONE } from '../parse/tree.js';
import type { Style } from '../style/computed.js';
import { isImage } from '../style/properties/grammar.js';
import { Css } from '../style/properties/longhands.js';
import type { Styler } from '../style/styler.js';
import { isPrice, MAX_PRICE_CHARS } from '../write/prices.js';
import type { Box } from './box.js';
import { letterScale, transformOf } from './matrix.js';
import { isTransparent } from './paint.js';

const MAX_PRICE_NODES = 12;
const MAX_LINE_PX = 3;
/** Taken for 100%, so that a share can be told from a length. */
const WHOLE = 10_000;

/** Finds a line through a price, and a picture in a cell that has no text. */
export function drawingOf(box: Box, styler: Styler): Box['drawing'] {
  const { textLength, tree, element } = box;
  if (textLength === 0) {
    const cell = box.style.display.outer === 'cell' ? box : box.parent?.block;
    const isAsked = cell?.textLength === 0 && cell.style.display.outer === 'cell' && tree.has(element, 'class');
    return isAsked && hasPseudoElement(box, styler, isPicture) ? 'picture' : undefined;
  }
  if (textLength > MAX_PRICE_CHARS || box.style.position !== 'relative') return undefined;
  let text = '';
  let node = element;
  for (let count = 0; node !== NONE && count < MAX_PRICE_NODES; count++, node = nextInTree(tree, node, element))
    if (tree.isText(node)) text += tree.text(node);
  return node === NONE && isPrice(text) && hasPseudoElement(box, styler, isLineAcross) ? 'strike' : undefined;
}

function hasPseudoElement(box: Box, styler: Styler, matches: (style: Style) => boolean): boolean {
  return ['before', 'after'].some((name) => {
    const style = styler.pseudoStyleOf(box, name);
    return (
      style !== undefined && style.display.outer !== 'none' && style.visible && !isTransparent(style) && matches(style)
    );
  });
}

function isPicture(style: Style): boolean {
  return isImage(style.get(Css.content)?.[0]);
}

function isLineAcross(style: Style): boolean {
  if (style.position !== 'absolute' || style.get(Css.content)?.[0]?.type !== 'string') return false;
  const [top, bottom] = [style.pixels(Css.top, WHOLE), style.pixels(Css.bottom, WHOLE)];
  const offset = Number.isNaN(top) ? bottom : top;
  const height = style.pixels(Css.height, WHOLE);
  const isThin = Number.isNaN(height) ? Number.isNaN(top + bottom) : height <= MAX_LINE_PX;
  const width = style.pixels(Css.width, WHOLE);
  const drawn = Number.isNaN(width) ? WHOLE - style.pixels(Css.left, WHOLE) - style.pixels(Css.right, WHOLE) : width;
  const isAcross = Math.abs(offset / WHOLE - 0.5) <= 0.15 && drawn >= WHOLE * 0.8;
  return isThin && isAcross && letterScale(transformOf(style, 0, 0)) > 0.5;
}
