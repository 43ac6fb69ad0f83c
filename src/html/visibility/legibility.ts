// When letters can be read. The static cascade and the browser's snapshot each work out sizes and colours in their own
// way, and both ask these functions for the verdict.
import { MAX_BLUR_PER_FONT_PX, MIN_CONTRAST, MIN_FONT_PX } from './thresholds.js';

/** A shadow further off than this many font sizes may lie anywhere, and does not count. */
const MAX_SHADOW_OFFSET_PER_FONT_PX = 4;

export function isTooSmall(fontPx: number): boolean {
  return fontPx < MIN_FONT_PX;
}

/** `contrast` is the most that the ink changes one colour channel (0 to 255), over every colour its backdrop may have. */
export function isTooFaint(contrast: number): boolean {
  return contrast < MIN_CONTRAST;
}

export function isTooBlurred(blurPx: number, fontPx: number): boolean {
  return blurPx > fontPx * MAX_BLUR_PER_FONT_PX;
}

/** The radius of one blur after another. */
export function addBlur(firstPx: number, secondPx: number): number {
  return Math.hypot(firstPx, secondPx);
}

/** How much of its colour a shadow lends to the shapes of letters, from 0 to 1. */
export function shadowStrength(offsetPx: number, blurPx: number, fontPx: number, fillAlpha: number): number {
  if (!(offsetPx <= fontPx * MAX_SHADOW_OFFSET_PER_FONT_PX)) return 0;
  // Behind solid letters even a wide shadow gives them an edge, though a fainter one. Alone it has no shape to read.
  if (isTooBlurred(blurPx, fontPx) && fillAlpha <= 0.5) return 0;
  // A shadow's radius is twice a filter's.
  return blurPx > 0 ? Math.min(1, (fontPx * MAX_BLUR_PER_FONT_PX) / blurPx / 2) : 1;
}

/** How much of its colour an outline shows, from 0 to 1. One thinner than a pixel is drawn fainter. */
export function strokeStrength(widthPx: number): number {
  return widthPx < 1 ? widthPx : 1;
}
