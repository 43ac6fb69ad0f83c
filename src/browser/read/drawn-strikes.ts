// Shops strike out an old price by laying a thin `::before` or `::after` across it.
import { isPrice } from '../../html/internal.js';
import type { Box } from './box.js';
import { heightOf, widthOf } from './geometry.js';
import type { Pieces } from './pieces.js';
import { isRun, isUnrendered, type Step } from './scene.js';

const MAX_PRICE_STEPS = 16;
const MAX_LINE_PX = 4;

/** Whether the box at some step holds a price with a line drawn through it. */
export function isCrossedOut(box: Box, at: number, steps: readonly Step[], pieces: Pieces): boolean {
  if (box.style.css.position !== 'relative') return false;
  let text = '';
  let hasLine = false;
  for (let next = at + 1; next <= at + MAX_PRICE_STEPS; next++) {
    const step = steps[next];
    if (!step || step.depth <= box.depth) return hasLine && isPrice(text);
    if (isUnrendered(step)) continue;
    if (isRun(step)) text += pieces.texts.get(step) ?? '';
    else hasLine ||= step.parent === box && isLineAcross(step, box);
  }
  return false;
}

function isLineAcross({ rect, style: { css }, sheet, node }: Box, price: Box): boolean {
  if (css.position !== 'absolute' || !sheet.capture.tree.name(node).startsWith('::')) return false;
  if (css.visibility !== 'visible' || css.opacity === '0' || heightOf(rect) === 0) return false;
  const height = heightOf(price.rect);
  // The rectangle around a slanted line is taller than the line.
  const isSlanted = css.rotate !== 'none' || /^matrix\([^,]*, (?!0,)/.test(css.transform);
  const offset = (rect.top + rect.bottom - price.rect.top - price.rect.bottom) / 2;
  const overlap = Math.min(rect.right, price.rect.right) - Math.max(rect.left, price.rect.left);
  return (
    heightOf(rect) <= (isSlanted ? height : MAX_LINE_PX) &&
    Math.abs(offset) <= height * 0.2 &&
    overlap >= widthOf(price.rect) * 0.8
  );
}
