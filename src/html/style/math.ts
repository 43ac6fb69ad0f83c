import { lookUp } from '../collections.js';
import { keepShape } from '../shapes.js';
import { isMark, splitOn, wordOf, type Value, type Values } from './values.js';

// Dimensions are spaced so that multiplying two quantities adds theirs.
export const NUMBER = 0;
export const LENGTH = 1;
export const ANGLE = 100;
export const TIME = 10_000;
export const RESOLUTION = 1_000_000;

/** The size of the browser window, in CSS pixels. */
export interface Viewport {
  /** Default 1280. */
  width: number;
  /** Default 720. */
  height: number;
}

/** What relative units refer to. */
export interface Metrics {
  readonly fontSize: number;
  readonly rootFontSize: number;
  readonly viewport: Viewport;
  /** The nearest size container around the element. */
  readonly container?: Viewport | undefined;
}

export const DEFAULT_FONT_PX = 16;

/** For checking a value's syntax, and for values that hold no length. */
export const ANY_METRICS: Metrics = { fontSize: 16, rootFontSize: 16, viewport: { width: 100, height: 100 } };

type Quantity = readonly [amount: number, dimension: number];

const INVALID: Quantity = [NaN, NaN];

const FIXED_UNITS: Readonly<Record<string, Quantity>> = {
  '': [1, NUMBER],
  px: [1, LENGTH],
  pt: [4 / 3, LENGTH],
  pc: [16, LENGTH],
  in: [96, LENGTH],
  cm: [37.795, LENGTH],
  mm: [3.7795, LENGTH],
  q: [0.9449, LENGTH],
  deg: [1, ANGLE],
  grad: [0.9, ANGLE],
  rad: [57.29578, ANGLE],
  turn: [360, ANGLE],
  s: [1, TIME],
  ms: [0.001, TIME],
  x: [1, RESOLUTION],
  dppx: [1, RESOLUTION],
  dpi: [1 / 96, RESOLUTION],
  dpcm: [2.54 / 96, RESOLUTION],
};

/** As shares of the font size, in a typical font. */
const FONT_UNITS: Readonly<Record<string, number>> = { em: 1, ex: 0.5, ch: 0.5, cap: 0.7, ic: 1, lh: 1.2 };

const CONSTANTS: Readonly<Record<string, number>> = { pi: Math.PI, e: Math.E, infinity: 1e30, '-infinity': -1e30 };

function unitOf(unit: string, { fontSize, rootFontSize, viewport, container = viewport }: Metrics): Quantity {
  const fixed = lookUp(FIXED_UNITS, unit);
  if (fixed !== undefined) return fixed;
  const rooted = unit.startsWith('r');
  const share = lookUp(FONT_UNITS, rooted ? unit.slice(1) : unit);
  if (share !== undefined) return [share * (rooted ? rootFontSize : fontSize), LENGTH];
  const { width, height } = unit.startsWith('cq') ? container : viewport;
  const side = /^(?:[sld]?v|cq)([whib]|min|max)$/.exec(unit)?.[1];
  if (side === undefined) return INVALID;
  const size = side === 'min' || side === 'max' ? Math[side](width, height) : 'wi'.includes(side) ? width : height;
  return [size / 100, LENGTH];
}

/**
 * The size of a number or math function, in pixels, degrees or seconds. NaN if it is not of the wanted dimension.
 * `whole` is what 100% stands for; without it a percentage is NaN. `words` are extra constants.
 */
export function evaluate(
  value: Value | undefined,
  dimension: number,
  metrics: Metrics = ANY_METRICS,
  whole: number = NaN,
  words: Readonly<Record<string, number>> = CONSTANTS,
): number {
  if (value?.type === 'number') {
    if (value.name === '%') return (value.number / 100) * whole;
    if (value.name === '' && value.number === 0 && dimension <= ANGLE) return 0;
    if (dimension === LENGTH && value.name === 'px') return value.number;
    if (dimension === LENGTH && value.name === 'em') return value.number * metrics.fontSize;
    if (dimension === LENGTH && value.name === 'rem') return value.number * metrics.rootFontSize;
    if (value.name === '') return dimension === NUMBER ? value.number : NaN;
  } else if (value?.type !== 'function') {
    return NaN;
  }
  const [amount, found] = new Calculation(metrics, [whole / 100, dimension], words).term(value);
  return found === dimension ? amount : NaN;
}

const RADIANS = Math.PI / 180;

/** Functions whose arguments and result share one dimension. */
const LIKE_FOR_LIKE: Readonly<Record<string, (...amounts: number[]) => number>> = {
  calc: (amount, extra) => (extra === undefined ? amount : NaN),
  min: Math.min,
  max: Math.max,
  clamp: (low, amount, high) => Math.max(low, Math.min(amount, high)),
  abs: Math.abs,
  hypot: Math.hypot,
  mod: (a, b) => a - b * Math.floor(a / b),
  rem: (a, b) => a % b,
};

const ROUNDINGS: Readonly<Record<string, (amount: number) => number>> = {
  nearest: Math.round,
  up: Math.ceil,
  down: Math.floor,
  'to-zero': Math.trunc,
};

class Calculation {
  private readonly metrics: Metrics;
  private readonly percent: Quantity;
  private readonly words: Readonly<Record<string, number>>;

  constructor(metrics: Metrics, percent: Quantity, words: Readonly<Record<string, number>>) {
    this.metrics = metrics;
    this.percent = percent;
    this.words = words;
    keepShape(this);
  }

  term(value: Value | undefined): Quantity {
    switch (value?.type) {
      case 'number': {
        const [size, dimension] = value.name === '%' ? this.percent : unitOf(value.name, this.metrics);
        return [value.number * size, dimension];
      }
      case 'word':
        return [lookUp(this.words, value.name) ?? lookUp(CONSTANTS, value.name) ?? NaN, NUMBER];
      case 'block':
        return value.name === '(' ? this.sum(value.args) : INVALID;
      case 'function':
        return this.call(value.name.replace('-webkit-', ''), splitOn(value.args, ','));
      default:
        return INVALID;
    }
  }

  private sum(values: Values): Quantity {
    let total = 0;
    let totalDimension: number | undefined;
    let [amount, dimension] = this.term(values[0]);
    for (let at = 1; ; at += 2) {
      const operator = values[at];
      const [next, nextDimension] = this.term(values[at + 1]);
      if (isMark(operator, '*')) {
        [amount, dimension] = [amount * next, dimension + nextDimension];
      } else if (isMark(operator, '/')) {
        [amount, dimension] = [amount / next, dimension - nextDimension];
      } else {
        if ((totalDimension ??= dimension) !== dimension) return INVALID;
        total += amount;
        if (operator === undefined) return [total, dimension];
        if (!isMark(operator, '+') && !isMark(operator, '-')) return INVALID;
        [amount, dimension] = [operator.name === '-' ? -next : next, nextDimension];
      }
    }
  }

  private call(name: string, parts: Values[]): Quantity {
    const rounding = name === 'round' ? lookUp(ROUNDINGS, wordOf(parts[0]![0])) : undefined;
    const args = parts.slice(rounding ? 1 : 0, 256).map((part) => this.sum(part));
    const [first, dimension] = args[0] ?? INVALID;
    if (args.some((arg) => arg[1] !== dimension)) return INVALID;
    const amounts = args.map((arg) => arg[0]);
    const second = amounts[1];
    switch (name) {
      case 'round':
        return [(rounding ?? Math.round)(first / (second ?? 1)) * (second ?? 1), dimension];
      case 'progress':
        return [Math.min(Math.max((first - second!) / (amounts[2]! - second!), 0), 1), NUMBER];
      case 'sign':
        return [Math.sign(first), NUMBER];
      case 'sin':
      case 'cos':
      case 'tan':
        return [Math[name](dimension === ANGLE ? first * RADIANS : first), NUMBER];
      case 'asin':
      case 'acos':
      case 'atan':
      case 'atan2':
        return [Math[name](first, second ?? NaN) / RADIANS, ANGLE];
      case 'pow':
      case 'sqrt':
      case 'exp':
        return [Math[name](first, second ?? NaN), dimension];
      case 'log':
        return [Math.log(first) / Math.log(second ?? Math.E), dimension];
      default:
        return [lookUp(LIKE_FOR_LIKE, name)?.(...amounts) ?? NaN, dimension];
    }
  }
}
