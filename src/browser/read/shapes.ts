import { ANY_METRICS, parseValues, shapeBounds } from '../../html/internal.js';
import { EVERYWHERE, heightOf, NOWHERE, widthOf, type Rect } from './geometry.js';

/** The rectangle around what a computed `clip` or `clip-path` leaves of a box that is drawn at `scale`. */
export function clipBounds(clip: string, box: Rect, scale: number): Rect {
  const shape = parseValues(clip).find((value) => value.type === 'function');
  // Computed lengths are in pixels already.
  const bounds = shape && shapeBounds(shape, ANY_METRICS, widthOf(box) / scale, heightOf(box) / scale);
  if (bounds === undefined || bounds.some(Number.isNaN)) return EVERYWHERE;
  const [left, top, right, bottom] = bounds;
  if (right <= left || bottom <= top) return NOWHERE;
  return {
    left: box.left + left * scale,
    top: box.top + top * scale,
    right: box.left + right * scale,
    bottom: box.top + bottom * scale,
  };
}
