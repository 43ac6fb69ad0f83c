// What a box's tag and style say about the text in it.
import { Declares, type PageBox } from './box.js';

/** The least room between two boxes that the eye takes for a space. */
export const WORD_GAP_PX = 4;

/** Text that is moved by less than this share of its size is only being aligned. Text of full size needs twice that. */
const MIN_SHIFT_PER_FONT_PX = 0.15;

/** The OpenType features for raised and lowered figures, unless they are switched off. */
const SCRIPT_FEATURE = /"(sups|subs|sinf)"(?! (?:0|off))/;

const SOME_WIDTH = /^(?:[1-9]|0?\.\d|calc)/;

/** Whether text is raised or lowered. A box that is merely aligned counts only if it `touches` the text before. */
export function scriptOf(box: PageBox, outerFontSize: number, touches: boolean): 'raised' | 'lowered' | undefined {
  if (box.tag === 'sup') return 'raised';
  if (box.tag === 'sub') return 'lowered';
  const isSvgSpan = box.tag === 'tspan';
  if ((box.declares & Declares.offset) === 0 && !isSvgSpan) return undefined;
  const align = (isSvgSpan && box.attribute('baseline-shift')) || box.css('vertical-align');
  if (align === 'super') return 'raised';
  if (align === 'sub') return 'lowered';
  const { fontSize } = box.style;
  if (!touches) return undefined;
  const variant = box.css('font-variant-position');
  if (variant === 'super' || variant === 'sub') return variant === 'super' ? 'raised' : 'lowered';
  const feature = SCRIPT_FEATURE.exec(box.css('font-feature-settings'))?.[1];
  if (feature !== undefined) return feature === 'sups' ? 'raised' : 'lowered';
  const isSmall = fontSize <= outerFontSize * 0.9;
  if (isSmall && (align === 'top' || align === 'text-top')) return 'raised';
  let shift = align.endsWith('%') ? (Number.parseFloat(align) / 100) * fontSize : box.pixels('vertical-align') || 0;
  if (box.css('position') === 'relative') shift += -box.pixels('top') || box.pixels('bottom') || 0;
  if (Math.abs(shift) < fontSize * MIN_SHIFT_PER_FONT_PX * (isSmall ? 1 : 2)) return undefined;
  return shift > 0 ? 'raised' : 'lowered';
}

/** A deletion counts however it is drawn, since sites that take its line away colour it instead. */
export function isStruck(box: PageBox): boolean {
  const { tag } = box;
  if (tag === 'del' || box.drawing === 'strike') return true;
  const line = box.declares & Declares.decoration ? box.css('text-decoration-line') : '';
  return line === '' ? tag === 's' || tag === 'strike' : line.includes('line-through');
}

export function isBold(box: PageBox, byDefault: boolean): boolean {
  const weight = box.declares & Declares.font ? box.css('font-weight') : '';
  return weight === '' ? byDefault : weight.startsWith('bold') || Number(weight) >= 600;
}

export function isItalic(box: PageBox, byDefault: boolean): boolean {
  const style = box.declares & Declares.font ? box.css('font-style') : '';
  return style === '' ? byDefault : style.startsWith('italic') || style.startsWith('oblique');
}

/** The margin and padding on one side, in pixels. */
export function roomBeside(box: PageBox, side: 'left' | 'right'): number {
  if ((box.declares & Declares.spacing) === 0) return 0;
  return side === 'left'
    ? (box.pixels('margin-left') || 0) + (box.pixels('padding-left') || 0)
    : (box.pixels('margin-right') || 0) + (box.pixels('padding-right') || 0);
}

/** Whether an inline block is given a width, and so stands as a column does. */
export function hasOwnWidth(box: PageBox): boolean {
  return (
    box.style.display.outer === 'atomic' && (SOME_WIDTH.test(box.css('width')) || SOME_WIDTH.test(box.css('min-width')))
  );
}

export function hasClass(box: PageBox, pattern: RegExp): boolean {
  const classes = box.attribute('class');
  return classes !== undefined && pattern.test(classes);
}

/** Whether the children of a box stand side by side. */
export function isFlexRow(box: PageBox): boolean {
  return box.style.display.inner === 'flex' && !box.css('flex-direction').startsWith('column');
}
