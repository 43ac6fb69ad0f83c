import { isTooBlurred, isTooSmall, MIN_WINDOW_PX } from '../../html/internal.js';
import { contains, heightOf, intersect, slice, widthOf, type Rect } from './geometry.js';
import type { Mark, OcclusionTest } from './occlusion.js';

/** The characters of one text node that stand on one line. */
export interface Line {
  text: string;
  rect: Rect;
  /** What a `::first-line` rule changes. */
  firstLine?: Pick<Mark, 'colours' | 'underlay'> | undefined;
}

/** The height of a line box over the font size, for common fonts. */
export const LINE_PER_FONT_PX = 1.15;
/** Letters squeezed closer than this, on average, run together. */
const MIN_ADVANCE_PX = 1.2;

/** A word, a piece of a very long one, or a character of a script that has no spaces. */
const PIECE = /[\u2e80-\ud7af]|[^\s\u2e80-\ud7af]{1,24}/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const ZERO_WIDTH = /[\p{M}\p{Default_Ignorable_Code_Point}]/u;
const NARROW = /[ !'(),.:;I[\]fijlrt|]/;
const WIDE = /[@MWmw\u2e80-\u{10ffff}]/u;

/** A rough width in ems. A snapshot gives the bounds of each line, not of each word in it. */
export function advanceOf(text: string): number {
  let ems = 0;
  for (const char of text) ems += NARROW.test(char) ? 0.3 : WIDE.test(char) ? 0.9 : ZERO_WIDTH.test(char) ? 0 : 0.53;
  return ems;
}

/** What a person can read of a line. A word that cannot be read leaves a space. */
export function readLine({ text, rect, firstLine }: Line, run: Mark, occlusion: OcclusionTest): string {
  const mark = firstLine ? { ...run, ...firstLine } : run;
  const { box } = mark;
  const vertical = box.style.css['writing-mode'] !== 'horizontal-tb';
  const along = vertical ? heightOf : widthOf;
  const across = vertical ? widthOf : heightOf;
  // Layout has applied every scale, so the line's own size is the best witness, unless it is slanted.
  const fontPx = Math.min(mark.fontPx, across(rect) / LINE_PER_FONT_PX);
  if (Number.isNaN(fontPx) || isTooSmall(fontPx) || box.scale === 0 || isTooBlurred(box.blurPx, fontPx)) return ' ';
  const length = box.isSlanted ? Math.hypot(widthOf(rect), heightOf(rect)) : along(rect);
  if (length < text.length * MIN_ADVANCE_PX && length < (advanceOf(text) / 0.53) * MIN_ADVANCE_PX) return ' ';

  // The top and bottom of a line box hold little ink.
  const body = slice(rect, 0.25, 0.8, !vertical);
  const { clip } = box.flow;
  if (across(intersect(body, clip)) < Math.min(MIN_WINDOW_PX, across(body) * 0.9)) return ' ';
  if (contains(clip, body)) {
    const verdict = occlusion.showsEvenly(mark, body);
    if (verdict !== undefined) return verdict ? text : ' ';
  }
  if (box.isSlanted)
    return along(intersect(body, clip)) >= along(body) / 2 && occlusion.showsMostly(mark, intersect(body, clip))
      ? text
      : ' ';

  const total = advanceOf(text) || 1;
  const reversed = !vertical && RIGHT_TO_LEFT.test(text);
  let measured = 0;
  let end = 0;
  return text.replace(PIECE, (piece: string, index: number) => {
    const start = end + advanceOf(text.slice(measured, index)) / total;
    end = start + advanceOf(piece) / total;
    measured = index + piece.length;
    const word = reversed ? slice(body, 1 - end, 1 - start, vertical) : slice(body, start, end, vertical);
    const shown = intersect(word, clip);
    const isWideEnough = along(shown) >= Math.max(along(word) / 2, Math.min(MIN_WINDOW_PX, along(word) * 0.9));
    return isWideEnough && occlusion.showsMostly(mark, shown) ? piece : ' ';
  });
}
