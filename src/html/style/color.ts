import * as culori from 'culori/fn';
import { lookUp } from '../collections.js';
import { ANGLE, ANY_METRICS, evaluate, NUMBER } from './math.js';
import { SYSTEM_COLORS } from './user-agent.js';
import { isMark, makeValue, someValue, splitOn, wordOf, type Value, type Values } from './values.js';

/** Red, green and blue from 0 to 255, and alpha from 0 to 1. */
export type Rgba = readonly [number, number, number, number];

const HEX_DIGITS = /^(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;

const TRANSPARENT: Rgba = [0, 0, 0, 0];
export const BLACK: Rgba = [0, 0, 0, 1];
export const WHITE: Rgba = [255, 255, 255, 1];

/** culori's names for CSS colour spaces, where they differ. Wide gamuts count as sRGB: close enough for contrast. */
const MODES: Readonly<Record<string, culori.Mode>> = {
  rgb: 'rgb',
  srgb: 'rgb',
  'display-p3': 'rgb',
  'a98-rgb': 'rgb',
  'prophoto-rgb': 'rgb',
  rec2020: 'rgb',
  'srgb-linear': 'lrgb',
  'display-p3-linear': 'lrgb',
  xyz: 'xyz65',
  'xyz-d65': 'xyz65',
  'xyz-d50': 'xyz50',
  hsl: 'hsl',
  hwb: 'hwb',
  lab: 'lab',
  lch: 'lch',
  oklab: 'oklab',
  oklch: 'oklch',
};

let modesLoaded = false;

/** Done on first use, so that importing runs nothing. */
function loadModes(): void {
  modesLoaded = true;
  culori.useMode(culori.modeRgb);
  culori.useMode(culori.modeLrgb);
  culori.useMode(culori.modeHsl);
  culori.useMode(culori.modeHwb);
  culori.useMode(culori.modeLab);
  culori.useMode(culori.modeLch);
  culori.useMode(culori.modeOklab);
  culori.useMode(culori.modeOklch);
  culori.useMode(culori.modeXyz50);
  culori.useMode(culori.modeXyz65);
}

const clamp = (amount: number): number => (amount > 0 ? Math.min(amount, 1) : 0);

function toRgba(color: culori.Color | undefined): Rgba | undefined {
  const rgb = color?.mode === 'rgb' ? color : culori.converter('rgb')(color);
  return rgb && [clamp(rgb.r) * 255, clamp(rgb.g) * 255, clamp(rgb.b) * 255, clamp(rgb.alpha ?? 1)];
}

function fromRgba([r, g, b, alpha]: Rgba): culori.Rgb {
  return { mode: 'rgb', r: r / 255, g: g / 255, b: b / 255, alpha };
}

function parse(text: string): Rgba | undefined {
  if (!modesLoaded) loadModes();
  try {
    return toRgba(culori.parse(text));
  } catch {
    // culori throws on a few malformed colours, where it should return undefined.
    return undefined;
  }
}

/** For the digits after the `#`. */
function fromHex(digits: string): Rgba | undefined {
  if (!HEX_DIGITS.test(digits)) return undefined;
  const isShort = digits.length <= 4;
  const bits = Number.parseInt(digits.padEnd(isShort ? 4 : 8, 'f'), 16);
  const channel = (at: number): number => (isShort ? ((bits >>> (4 * at)) & 15) * 17 : (bits >>> (8 * at)) & 255);
  return [channel(3), channel(2), channel(1), channel(0) / 255];
}

/** `rgb(1, 2, 3)` and `rgba(1, 2, 3, 0.4)`, which are nearly all of the colour functions that pages use. */
function fromPlainRgb(args: Values): Rgba | undefined {
  const isPlain = (arg: Value, at: number): boolean =>
    at % 2 === 1 ? isMark(arg, ',') : arg.type === 'number' && arg.name === '';
  if ((args.length !== 5 && args.length !== 7) || !args.every(isPlain)) return undefined;
  const channel = (at: number): number => Math.min(Math.max(args[at]!.number, 0), 255);
  return [channel(0), channel(2), channel(4), clamp(args[6]?.number ?? 1)];
}

/** The colour that a value stands for, or undefined if it is not one. */
export function toColor(value: Value | undefined, current: Rgba = BLACK, dark = false): Rgba | undefined {
  if (value === undefined || value.color !== undefined) return value?.color;
  const color = readColor(value, current, dark);
  if (color !== undefined && !someValue([value], dependsOnElement)) value.color = color;
  return color;
}

function dependsOnElement({ type, name }: Value): boolean {
  if (type !== 'word' && type !== 'function') return false;
  return name === 'currentcolor' || name === 'light-dark' || Object.hasOwn(SYSTEM_COLORS, name);
}

function readColor(value: Value, current: Rgba, dark: boolean): Rgba | undefined {
  if (value.type === 'hash') return fromHex(value.text);
  if (value.type === 'word') {
    const { name } = value;
    if (name === 'currentcolor') return current;
    if (name === 'transparent') return TRANSPARENT;
    const system = lookUp(SYSTEM_COLORS, name);
    if (system !== undefined) return fromHex((system[dark ? 1 : 0] ?? system[0]).slice(1));
    const named = lookUp<number>(culori.colorsNamed, name);
    return named === undefined ? undefined : [named >> 16, (named >> 8) & 255, named & 255, 1];
  }
  if (value.type !== 'function') return undefined;
  const inner = (part: Values | undefined): Rgba | undefined =>
    part?.length === 1 ? toColor(part[0], current, dark) : undefined;
  switch (value.name) {
    case 'light-dark': {
      const sides = splitOn(value.args, ',').map(inner);
      return sides.length === 2 && sides[0] && sides[1] ? sides[dark ? 1 : 0] : undefined;
    }
    case 'contrast-color': {
      const against = inner(value.args);
      return against && (against[0] * 0.3 + against[1] * 0.59 + against[2] * 0.11 > 118 ? BLACK : WHITE);
    }
    case 'color-mix':
      return mix(splitOn(value.args, ','), inner);
    default:
      return (
        ((value.name === 'rgb' || value.name === 'rgba') && fromPlainRgb(value.args)) || fromChannels(value, inner)
      );
  }
}

type Resolve = (part: Values | undefined) => Rgba | undefined;

function mix(parts: Values[], resolve: Resolve): Rgba | undefined {
  const named = wordOf(parts[0]![0]) === 'in';
  const mode = named ? lookUp(MODES, wordOf(parts[0]![1])) : 'oklab';
  const sides = parts.slice(named ? 1 : 0).map((part) => {
    const weight = part.find((value) => evaluate(value, NUMBER, ANY_METRICS, 1) >= 0);
    return {
      color: resolve(part.filter((value) => value !== weight)),
      share: weight && evaluate(weight, NUMBER, ANY_METRICS, 1),
    };
  });
  const [first, second] = sides;
  if (mode === undefined || sides.length !== 2 || !first?.color || !second?.color) return undefined;
  const firstShare = first.share ?? 1 - (second.share ?? 0.5);
  const secondShare = second.share ?? 1 - firstShare;
  const total = firstShare + secondShare;
  if (firstShare > 1 || secondShare > 1) return undefined;
  if (total === 0) return TRANSPARENT;
  if (!modesLoaded) loadModes();
  const blend = culori.interpolateWithPremultipliedAlpha(
    [fromRgba(first.color), fromRgba(second.color)],
    mode as 'rgb',
  );
  const mixed = blend(secondShare / total);
  return toRgba({ ...mixed, alpha: (mixed.alpha ?? 1) * Math.min(total, 1) });
}

const toDecimal = (amount: number): string => (Number.isInteger(amount) ? String(amount) : amount.toFixed(6));

/** rgb(), oklch(), color() and their kin. Math and `from` are worked out here, and culori reads what is left. */
function fromChannels({ name, args }: Value, resolve: Resolve): Rgba | undefined {
  const relative = wordOf(args[0]) === 'from';
  let channels = args.slice(relative ? 2 : 0);
  const space = name === 'color' ? wordOf(channels.shift()) : name.replace(/^(rgb|hsl)a$/, '$1');
  const mode = lookUp(MODES, space);
  const origin = relative ? resolve(args.slice(1, 2)) : undefined;
  if (mode === undefined || (relative && origin === undefined)) return undefined;

  const words = origin === undefined ? {} : channelsOf(origin, mode, space);
  if (relative && !channels.some((value) => isMark(value, '/'))) {
    channels = [...channels, makeValue('mark', '/'), makeValue('word', 'alpha')];
  }
  const text = channels.map((value) => {
    if (wordOf(value) === 'none') return '0';
    if (value.type === 'word') return lookUp(words, value.name)?.toFixed(6) ?? value.name;
    if (value.type === 'number') return toDecimal(value.number) + value.name;
    if (value.type !== 'function') return value.type === 'mark' ? value.name : '?';
    const plain = [NUMBER, ANGLE].map((dimension) => evaluate(value, dimension, ANY_METRICS, NaN, words));
    const amount = plain.find((candidate) => !Number.isNaN(candidate));
    return amount?.toFixed(6) ?? `${evaluate(value, NUMBER, ANY_METRICS, 100, words).toFixed(6)}%`;
  });
  const opener =
    name !== 'color'
      ? `${name}(`
      : `color(${{ rgb: 'srgb', lrgb: 'srgb-linear' }[mode as string] ?? space.replace(/^xyz$/, 'xyz-d65')} `;
  return parse(`${opener}${text.join(' ').replaceAll(' ,', ',')})`);
}

/** The channel keywords of a relative colour, on the scales that CSS gives them. */
function channelsOf(origin: Rgba, mode: culori.Mode, space: string): Record<string, number> {
  if (!modesLoaded) loadModes();
  const converted = culori.converter(mode)(fromRgba(origin)) as unknown as Record<string, number | undefined>;
  const scale = space === 'rgb' ? 255 : space === 'hsl' || space === 'hwb' ? 100 : 1;
  return Object.fromEntries(
    culori.getMode(mode).channels.map((channel: string) => {
      const unscaled = channel === 'h' || channel === 'alpha';
      return [channel, (converted[channel] ?? 0) * (unscaled ? 1 : scale)];
    }),
  );
}
