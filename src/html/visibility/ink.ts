import { SVG } from '../parse/tree.js';
import { BLACK, type Rgba } from '../style/color.js';
import type { Style } from '../style/computed.js';
import { evaluate, LENGTH, NUMBER } from '../style/math.js';
import { isImage, isLength } from '../style/properties/grammar.js';
import { Css, Group, type Longhand } from '../style/properties/longhands.js';
import { splitOn } from '../style/values.js';
import { exactly, greatestDifference, type ColorRange } from './color-range.js';
import { isTooBlurred, isTooFaint, isTooSmall, shadowStrength, strokeStrength } from './legibility.js';
import { onScreen, shadowColor, type Paint } from './paint.js';
import { Reason } from './reasons.js';
import { MAX_LETTER_OVERLAP } from './thresholds.js';

/** Why letters in this style cannot be read against `backdrop`, or 0. `zoom` is an SVG's own scale. */
export function inkReasons(style: Style, paint: Paint, backdrop: ColorRange, zoom: number): number {
  let reasons = 0;
  if (!style.visible || (style.word(Css.WebkitTextSecurity) || 'none') !== 'none') reasons |= Reason.visibility;
  // `font-size-adjust` sets the height of small letters, which is about half the font size.
  const adjust = evaluate(style.get(Css.fontSizeAdjust)?.at(-1), NUMBER) * 2;
  const size = style.fontSize * zoom * (adjust >= 0 ? adjust : 1);
  if (style.pixels(Css.letterSpacing, style.fontSize) < -style.fontSize * MAX_LETTER_OVERLAP)
    reasons |= Reason['font-size'];
  if (isTooSmall(size * paint.scale)) reasons |= isTooSmall(size) ? Reason['font-size'] : Reason.transform;
  if (isTooBlurred(paint.blur, size) && size > 0) reasons |= Reason.opacity;
  const contrast = style.namespace === SVG ? svgContrast(style, paint, backdrop) : textContrast(style, paint, backdrop);
  if (isTooFaint(contrast)) reasons |= isTooFaint(contrast / paint.opacity) ? Reason.color : Reason.opacity;
  return reasons;
}

function contrastOf(color: Rgba, paint: Paint, backdrop: ColorRange): number {
  return color[3] * greatestDifference(onScreen(exactly(color), paint.tone), backdrop);
}

/** The strongest of the fill, the outline and the shadows. */
function textContrast(style: Style, paint: Paint, backdrop: ColorRange): number {
  const fill = style.colorOf(Css.WebkitTextFillColor) ?? style.color;
  let contrast = contrastOf(fill, paint, backdrop);
  if (!isTooFaint(contrast)) return contrast;
  if (paint.textFill !== undefined)
    contrast = Math.max(contrast, (1 - fill[3]) * greatestDifference(paint.textFill, backdrop));
  if ((style.groupsAbove & Group.ink) === 0) return contrast;

  if (style.get(Css.WebkitTextStrokeWidth) !== undefined) {
    const width = style.pixels(Css.WebkitTextStrokeWidth, NaN);
    const stroke = contrastOf(style.colorOf(Css.WebkitTextStrokeColor) ?? style.color, paint, backdrop);
    contrast = Math.max(contrast, stroke * strokeStrength(width));
  }
  for (const shadow of splitOn(style.get(Css.textShadow) ?? [], ',')) {
    const [x, y, blur = 0] = shadow.filter(isLength).map((length) => evaluate(length, LENGTH, style));
    const strength = shadowStrength(Math.hypot(x!, y!), blur, style.fontSize, fill[3]);
    contrast = Math.max(contrast, strength * contrastOf(shadowColor(shadow, style), paint, backdrop));
  }
  return contrast;
}

function svgContrast(style: Style, paint: Paint, backdrop: ColorRange): number {
  const strength = (longhand: Longhand, opacity: Longhand, initial: Rgba | undefined): number => {
    const values = style.get(longhand);
    const color = values === undefined ? initial : style.colorOf(longhand);
    const contrast = isImage(values?.[0]) ? 255 : color === undefined ? 0 : contrastOf(color, paint, backdrop);
    const share = evaluate(style.get(opacity)?.[0], NUMBER, style, 1);
    return share < 1 ? contrast * share : contrast;
  };
  const stroked = style.pixels(Css.strokeWidth, 1) !== 0;
  return Math.max(
    strength(Css.fill, Css.fillOpacity, BLACK),
    stroked ? strength(Css.stroke, Css.strokeOpacity, undefined) : 0,
  );
}
