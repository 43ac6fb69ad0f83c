// What an element and its ancestors do to all that is drawn inside: the backdrop, fading, filters and scaling.
import { SVG } from '../parse/tree.js';
import { toColor, type Rgba } from '../style/color.js';
import type { Style } from '../style/computed.js';
import { evaluate, LENGTH, NUMBER } from '../style/math.js';
import { isLength } from '../style/properties/grammar.js';
import { Css, Group } from '../style/properties/longhands.js';
import { hasWord, makeValue, onlyWord, splitOn, wordOf, type Value } from '../style/values.js';
import { ANY_COLOR, combine, either, exactly, greyOf, luminance, over, type ColorRange } from './color-range.js';
import { addBlur } from './legibility.js';
import {
  depthScale,
  determinant,
  facesAway,
  flatten,
  IDENTITY,
  letterScale,
  multiply,
  transformOf,
  type Matrix,
} from './matrix.js';
import { Reason } from './reasons.js';
import { MIN_OPACITY } from './thresholds.js';

export interface Paint {
  /** How the screen looks here without the text. */
  readonly backdrop: ColorRange;
  /** Gives the colour on screen of something opaque drawn here. Undefined while nothing alters colours. */
  readonly tone: Tone | undefined;
  readonly opacity: number;
  /** A background that is clipped to the text, and so acts as its ink. */
  readonly textFill: ColorRange | undefined;
  readonly blur: number;
  readonly matrix: Matrix;
  /** The matrix that children build on. */
  readonly childMatrix: Matrix;
  /** The factor by which letters are drawn. */
  readonly scale: number;
  /** What hides all of the content, whatever descendants do. */
  readonly reasons: number;
}

/** Where black lands, and how far each unit of a channel moves it. Fading and most filters have this form. */
interface Tone {
  readonly black: ColorRange;
  readonly gain: number;
  /** Whether colours lose their hue first. */
  readonly grey: boolean;
}

type Draft = { -readonly [Key in keyof Paint]: Paint[Key] };

const PAINT_GROUPS = Group.background | Group.opacity | Group.effects | Group.transform | Group.clip;
const NO_TONE: Tone = { black: [0, 0, 0, 0, 0, 0], gain: 1, grey: false };

/** The blank page under the root element. */
export function canvasPaint(root: Style): Paint {
  const backdrop = exactly(toColor(makeValue('word', 'canvas'), undefined, root.darkScheme)!);
  return {
    backdrop,
    tone: undefined,
    opacity: 1,
    textFill: undefined,
    blur: 0,
    matrix: IDENTITY,
    childMatrix: IDENTITY,
    scale: 1,
    reasons: 0,
  };
}

/** Whether a box's own `opacity` hides all that is in it. */
export function isTransparent(style: Style): boolean {
  return (style.groups & Group.opacity) !== 0 && evaluate(style.get(Css.opacity)?.[0], NUMBER, style, 1) < MIN_OPACITY;
}

export function onScreen(drawn: ColorRange, tone: Tone | undefined): ColorRange {
  if (tone === undefined) return drawn;
  const { black, gain } = tone;
  const color = tone.grey ? greyOf(drawn) : drawn;
  // A negative gain turns the least into the most.
  return combine(black, black, (start, _, at) =>
    Math.min(Math.max(start + gain * color[gain < 0 ? (at + 3) % 6 : at]!, 0), 255),
  );
}

/** `unfaded` ignores an opacity that hides everything. */
export function paintOf(style: Style, outer: Paint, unfaded: boolean): Paint {
  const { groups } = style;
  if ((groups & PAINT_GROUPS) === 0 && outer.matrix === outer.childMatrix) return outer;
  if (style.display.outer === 'contents') return outer;
  // Spelt out, since copies made by spreading differ in shape and slow down all that reads them.
  const paint: Draft = {
    backdrop: outer.backdrop,
    tone: outer.tone,
    opacity: outer.opacity,
    textFill: outer.textFill,
    blur: outer.blur,
    matrix: outer.childMatrix,
    childMatrix: flatten(outer.childMatrix),
    scale: outer.scale,
    reasons: outer.reasons,
  };
  if (groups & Group.transform) addTransform(paint, style, outer);
  if (groups & Group.opacity)
    fade(paint, evaluate(style.get(Css.opacity)?.[0], NUMBER, style, 1), unfaded ? 0 : Reason.opacity);
  if (groups & Group.clip) fade(paint, maskStrength(style), Reason.clip);
  if (groups & Group.effects) addEffects(paint, style);
  if (groups & (Group.background | Group.effects) && (style.visible || style.isRootOrBody) && !style.insideSvg) {
    addBackground(paint, style);
  }
  return paint;
}

function addTransform(paint: Draft, style: Style, outer: Paint): void {
  const transformable = style.display.outer !== 'inline' || (style.namespace === SVG && style.tag !== 'tspan');
  const own = transformable ? transformOf(style, 0, 0) : IDENTITY;
  const zoom = (evaluate(style.get(Css.zoom)?.[0], NUMBER, style, 1) || 1) * depthScale(style, own);
  paint.matrix = multiply(
    multiply(paint.matrix, own),
    zoom === 1 ? IDENTITY : [zoom, 0, 0, 0, 0, zoom, 0, 0, 0, 0, zoom, 0],
  );
  const keepsDepth = style.word(Css.transformStyle) === 'preserve-3d';
  paint.childMatrix = keepsDepth ? paint.matrix : flatten(paint.matrix);
  if (paint.matrix !== outer.matrix) paint.scale = letterScale(paint.matrix);
  const turnedAway = transformable && style.word(Css.backfaceVisibility) === 'hidden' && facesAway(paint.matrix);
  if (turnedAway || determinant(own) === 0 || (paint.scale < 1e-6 && !keepsDepth)) {
    // The paint is put back, so that `include` shows the text as if it had no transform.
    Object.assign(paint, { matrix: outer.matrix, childMatrix: outer.childMatrix, scale: outer.scale });
    paint.reasons |= Reason.transform;
  }
}

/** Fading below the threshold is noted and not applied, so that the other reasons can still be told apart. */
function fade(paint: Draft, amount: number, reason: number): void {
  if (!(amount < 1)) return;
  if (paint.opacity * amount < MIN_OPACITY) {
    paint.reasons |= reason;
    return;
  }
  const { black, gain, grey } = paint.tone ?? NO_TONE;
  paint.opacity *= amount;
  paint.tone = { black: over(black, amount, paint.backdrop), gain: gain * amount, grey };
}

/** The colours of a gradient. Undefined for any other image. */
function stopsOf(image: Value, style: Style): Rgba[] | undefined {
  if (image.name.endsWith('image-set') && splitOn(image.args, ',').length === 1)
    return image.args[0] && stopsOf(image.args[0], style);
  if (!image.name.endsWith('-gradient')) return undefined;
  return image.args.map((arg) => toColor(arg, style.color, style.darkScheme)).filter((color) => color !== undefined);
}

/** The most that a mask lets through. */
function maskStrength(style: Style): number {
  const images = style.get(Css.maskImage)?.filter((image) => image.type !== 'mark' && wordOf(image) !== 'none') ?? [];
  if (images.length === 1 && style.get(Css.maskSize)?.some((side) => side.type === 'number' && side.number === 0))
    return 0;
  const byLuminance = style.word(Css.maskMode) === 'luminance';
  const strength = (color: Rgba): number =>
    color[3] * (byLuminance ? luminance(color[0], color[1], color[2]) / 255 : 1);
  const stops = images.flatMap((image) => stopsOf(image, style)?.map(strength) ?? [1]);
  return stops.length === 0 ? 1 : stops.reduce((most, alpha) => Math.max(most, alpha));
}

function addEffects(paint: Draft, style: Style): void {
  const adjust = (gain: number, lift: number, grey = false): void => {
    const outer = paint.tone ?? NO_TONE;
    paint.tone = {
      black: combine(outer.black, outer.black, (start) => start + outer.gain * lift),
      gain: outer.gain * gain,
      // A gain above 1 clips each channel before the hue is lost, which a tone cannot express.
      grey: grey || (outer.grey && gain <= 1),
    };
  };
  // The last filter is the outermost.
  for (const { name, args } of style.get(Css.filter)?.toReversed() ?? []) {
    const amount = args.length === 0 ? 1 : Math.max(evaluate(args[0], NUMBER, style, 1), 0);
    if (name === 'opacity') fade(paint, amount, Reason.opacity);
    else if (name === 'blur') paint.blur = addBlur(paint.blur, evaluate(args[0], LENGTH, style) || 0);
    else if (name === 'brightness') adjust(amount, 0);
    else if (name === 'contrast') adjust(amount, 127.5 * (1 - amount));
    else if (name === 'invert') adjust(1 - 2 * Math.min(amount, 1), 255 * Math.min(amount, 1));
    else if (name === 'grayscale' ? amount > 0.98 : name === 'saturate' && amount < 0.02) adjust(1, 0, true);
    else if (name === 'drop-shadow') paint.backdrop = ANY_COLOR;
  }
  const dimsBackdrop = style.get(Css.backdropFilter)?.some(({ name }) => /brightness|invert|contrast/.test(name));
  if (dimsBackdrop || hasWord(style.get(Css.borderImage), 'fill')) paint.backdrop = ANY_COLOR;
  const mode = style.word(Css.mixBlendMode);
  if (mode === '' || mode === 'normal') return;
  const { backdrop } = paint;
  const [darkest, lightest] = [Math.min(...backdrop), Math.max(...backdrop)];
  const blend = (black: ColorRange, gain: number): void => void (paint.tone = { black, gain, grey: false });
  if (mode === 'multiply' || mode === 'darken') blend(NO_TONE.black, lightest / 255);
  else if (/^(?:screen|lighten|plus-lighter|color-dodge)$/.test(mode)) blend(backdrop, 1 - darkest / 255);
  else if (mode === 'difference' || mode === 'exclusion') blend(backdrop, 1 - (darkest + lightest) / 255);
}

function addBackground(paint: Draft, style: Style): void {
  const lay = (color: Rgba, below: ColorRange): ColorRange =>
    over(onScreen(exactly(color), paint.tone), color[3], below);
  const color = style.colorOf(Css.backgroundColor);
  let result = color === undefined || color[3] === 0 ? paint.backdrop : lay(color, paint.backdrop);
  // An image with a size of its own may leave some of what is below in sight.
  const size = style.get(Css.backgroundSize);
  const partial = size !== undefined && size.length > 0 && onlyWord(size) === '';
  for (const image of style.get(Css.backgroundImage)?.toReversed() ?? []) {
    // An empty address loads nothing.
    if ((image.type !== 'url' && image.type !== 'function') || (image.args[0] ?? image).text === '') continue;
    const below = result;
    const layers = stopsOf(image, style)?.map((stop) => lay(stop, below)) ?? [];
    result =
      layers.length === 0
        ? either(onScreen(ANY_COLOR, paint.tone), below)
        : layers.reduce(either, partial ? below : layers[0]!);
  }
  if (hasWord(style.get(Css.backgroundClip), 'text')) {
    paint.textFill = result;
    return;
  }
  for (const shadow of splitOn(style.get(Css.boxShadow) ?? [], ',')) {
    const reach = shadow.filter(isLength).reduce((sum, length) => sum + Math.abs(evaluate(length, LENGTH, style)), 0);
    if (!hasWord(shadow, 'inset') || reach < style.fontSize) continue;
    result = either(result, lay(shadowColor(shadow, style), result));
  }
  paint.backdrop = result;
}

export function shadowColor(shadow: readonly Value[], style: Style): Rgba {
  return shadow.map((part) => toColor(part, style.color, style.darkScheme)).find(Boolean) ?? style.color;
}
