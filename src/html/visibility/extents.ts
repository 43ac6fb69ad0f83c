// Where a box's content is likely to lie, measured from the box's edge.
import { Css } from '../style/properties/longhands.js';
import type { Box, Span } from './box.js';
import { contentHeight, contentWidth, FAR_PX, holdsOnlyText, isTrack } from './estimates.js';
import { MIN_WINDOW_PX } from './thresholds.js';

/** A panel that shows no more than this of a width above `PANEL_PX` is parked out of sight, with its edge left in. */
const SLIVER_PX = 64;
const PANEL_PX = 250;

const LONG_WORD_PX = 100;

/** Whether the window shows less than `needed` of the stretch from `start` to `end`. */
export function misses({ from, to }: Span, start: number, end: number, needed: number = MIN_WINDOW_PX): boolean {
  return (from > start && end - from < needed) || (to < end && to - start < needed);
}

export function contentIsOutOfSight(box: Box, x: Span, y: Span): boolean {
  return missesAcross(box, x) || missesDown(box, x, y);
}

function missesAcross(box: Box, x: Span): boolean {
  const { style } = box;
  const { size, paddingStart } = x;
  let length = Math.min(contentWidth(box), FAR_PX);
  if (isTrack(box))
    return misses(x, style.rightToLeft ? -Infinity : paddingStart, paddingStart + Math.max(size * 20, length));
  const sized = x.definite && style.get(Css.width) !== undefined;
  if (!holdsOnlyText(box) && style.display.outer !== 'inline') {
    // Children may stand anywhere in the box, but not where a negative margin has merely stretched it.
    length = sized ? Math.max(size, Math.min(length, LONG_WORD_PX)) : Math.min(size, FAR_PX);
  } else if (style.word(Css.whiteSpace) !== 'nowrap') {
    length = Math.min(length, Math.max(size, LONG_WORD_PX));
  }
  // Flex and grid may put the content anywhere.
  if (style.display.inner !== 'flow' && size < FAR_PX * 2) length = Math.max(size, length);

  const align = style.word(Css.textAlign);
  const atRight = align.endsWith('right') || (align !== 'left' && style.rightToLeft !== (align === 'end'));
  const spare = style.rightToLeft ? size - length : Math.max(size - length, 0);
  const start = paddingStart + spare * (align.endsWith('center') ? 0.5 : Number(atRight));
  const isPanel = style.outOfFlow && sized && length > PANEL_PX && x.to - x.from > PANEL_PX;
  return misses(x, start, start + length, isPanel ? SLIVER_PX : MIN_WINDOW_PX);
}

function missesDown(box: Box, x: Span, y: Span): boolean {
  const { style } = box;
  const natural = contentHeight(box, x.size);
  // Content runs out of a box that is too low for it, and plain text keeps to the top of one that is too high.
  const keepsToTop = holdsOnlyText(box) && style.display.inner === 'flow' && style.tag !== 'button';
  const length = y.size < style.fontSize ? Math.min(natural, FAR_PX) : keepsToTop ? Math.min(y.size, natural) : y.size;
  return misses(y, y.paddingStart, y.paddingStart + length);
}
