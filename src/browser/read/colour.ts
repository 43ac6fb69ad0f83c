import { luminance, parseValues, toColor } from '../../html/internal.js';
import { clamp } from './geometry.js';
import { readFunction } from './values.js';

/** Red, green, blue and alpha, each from 0 to 1. Not premultiplied. */
export type Rgba = readonly [number, number, number, number];

export const CLEAR: Rgba = [0, 0, 0, 0];
export const BLACK: Rgba = [0, 0, 0, 1];
export const WHITE: Rgba = [1, 1, 1, 1];

const COLOUR = /\b(?:rgba?|color|(?:ok)?lab|(?:ok)?lch)\([^()]*\)/g;
const unit = (value: number): number => clamp(value, 0, 1);

/** Every colour in a computed value, such as the stops of a gradient. */
export function coloursIn(value: string): Rgba[] {
  return (value.match(COLOUR) ?? []).flatMap((text): Rgba[] => {
    const colour = toColor(parseValues(text)[0]);
    return colour ? [[colour[0] / 255, colour[1] / 255, colour[2] / 255, colour[3]]] : [];
  });
}

export function fade([red, green, blue, alpha]: Rgba, opacity: number): Rgba {
  return [red, green, blue, alpha * opacity];
}

type Blend = (below: number, above: number) => number;

const screen: Blend = (below, above) => below + above - below * above;
const hardLight: Blend = (below, above) => (above <= 0.5 ? below * 2 * above : screen(below, 2 * above - 1));

/** Compositing and Blending 1, section 10.1. Soft light is in its simpler quadratic form. */
const SEPARABLE_BLENDS: Readonly<Record<string, Blend>> = {
  multiply: (below, above) => below * above,
  screen,
  overlay: (below, above) => hardLight(above, below),
  darken: (below, above) => Math.min(below, above),
  lighten: (below, above) => Math.max(below, above),
  'color-dodge': (below, above) => below && Math.min(1, below / (1 - above)),
  'color-burn': (below, above) => (below === 1 ? 1 : 1 - Math.min(1, (1 - below) / above)),
  'hard-light': hardLight,
  'soft-light': (below, above) => (1 - 2 * above) * below ** 2 + 2 * above * below,
  difference: (below, above) => Math.abs(below - above),
  exclusion: (below, above) => below + above - 2 * below * above,
  'plus-lighter': (below, above) => Math.min(1, below + above),
};

/** These keep the backdrop's lightness, and lightness is what carries letter shapes. */
const LIGHTNESS_KEEPING_BLENDS = ['hue', 'saturation', 'color'];

/** Paints one colour over another. */
export function over(above: Rgba, below: Rgba, blendMode: string = 'normal'): Rgba {
  if (above[3] === 0) return below;
  if (above[3] === 1 && blendMode === 'normal') return above;
  if (below[3] === 1 && LIGHTNESS_KEEPING_BLENDS.includes(blendMode)) return below;
  const blend = SEPARABLE_BLENDS[blendMode];
  const alpha = above[3] + below[3] * (1 - above[3]);
  const mix = (i: 0 | 1 | 2): number => {
    const source = blend ? (1 - below[3]) * above[i] + below[3] * blend(below[i], above[i]) : above[i];
    return (source * above[3] + below[i] * below[3] * (1 - above[3])) / alpha;
  };
  return [mix(0), mix(1), mix(2), alpha];
}

/** Applies one function of the `filter` property (Filter Effects 1, section 13.1). Others leave the colour as it is. */
export function applyFilter(colour: Rgba, filter: string): Rgba {
  const [name, content] = readFunction(filter);
  const amount = Number(content);
  const [red, green, blue, alpha] = colour;
  const each = (change: (value: number) => number): Rgba => [
    unit(change(red)),
    unit(change(green)),
    unit(change(blue)),
    alpha,
  ];
  const grey = luminance(red, green, blue);
  switch (name) {
    case 'opacity':
      return fade(colour, amount);
    case 'invert':
      return each((value) => amount + value * (1 - 2 * amount));
    case 'brightness':
      return each((value) => value * amount);
    case 'contrast':
      return each((value) => (value - 0.5) * amount + 0.5);
    case 'grayscale':
      return each((value) => value + (grey - value) * amount);
    case 'saturate':
      return each((value) => grey + (value - grey) * amount);
    default:
      return colour;
  }
}

/** The largest difference in one channel, from 0 to 255. */
export function contrastOf(a: Rgba, b: Rgba): number {
  return 255 * Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]));
}
