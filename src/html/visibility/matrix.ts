import type { Style } from '../style/computed.js';
import { ANGLE, evaluate, LENGTH, NUMBER } from '../style/math.js';
import { withoutCommas } from '../style/properties/grammar.js';
import { Css } from '../style/properties/longhands.js';
import { isFunction, wordOf, type Value, type Values } from '../style/values.js';

/** An affine transform in three dimensions: three rows of four, the last column being the translation. */
export type Matrix = readonly number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];

const STEPS_PER_FUNCTION = 64;

export function multiply(a: Matrix, b: Matrix): Matrix {
  if (a === IDENTITY || b === IDENTITY) return a === IDENTITY ? b : a;
  return a.map((own, at) => {
    const [row, column] = [at & 12, at & 3];
    return (
      a[row]! * b[column]! + a[row + 1]! * b[column + 4]! + a[row + 2]! * b[column + 8]! + (column === 3 ? own : 0)
    );
  });
}

/** What is left once the content is drawn flat onto its parent. */
export function flatten(m: Matrix): Matrix {
  return m === IDENTITY ? m : [m[0]!, m[1]!, 0, 0, m[4]!, m[5]!, 0, 0, 0, 0, 1, 0];
}

/** How much a transform shrinks letters. They stay legible at half their width. */
export function letterScale(m: Matrix): number {
  const width = Math.hypot(m[0]!, m[4]!);
  const area = Math.abs(flatArea(m));
  return width === 0 ? 0 : Math.min(area / width, width * 2);
}

const flatArea = (m: Matrix): number => m[0]! * m[5]! - m[1]! * m[4]!;

export function determinant(m: Matrix): number {
  return m[8]! * (m[1]! * m[6]! - m[2]! * m[5]!) - m[9]! * (m[0]! * m[6]! - m[2]! * m[4]!) + m[10]! * flatArea(m);
}

/** By the sign of the inverse's last entry, which a mirror image leaves as it is. */
export function facesAway(m: Matrix): boolean {
  return flatArea(m) * determinant(m) < 0;
}

/** All of an element's transform properties together. Percentages refer to `width` and `height`. */
export function transformOf(style: Style, width: number, height: number): Matrix {
  let matrix = IDENTITY;
  const apply = (name: string, args: Values | undefined): void => {
    if (args === undefined || wordOf(args[0]) === 'none') return;
    style.budget.spend(STEPS_PER_FUNCTION);
    matrix = multiply(matrix, step(name, args, style, [width, height, 0]));
  };
  apply('translate', style.get(Css.translate));
  apply('rotate', style.get(Css.rotate));
  apply('scale', style.get(Css.scale));
  for (const { type, name, args } of style.get(Css.transform) ?? [])
    if (type === 'function') apply(name, withoutCommas(args));
  return matrix;
}

/** How perspective scales a box that is moved in depth. Behind the viewer it is 0. */
export function depthScale(style: Style, own: Matrix): number {
  if (own[11] === 0) return 1;
  const [first] = style.get(Css.transform) ?? [];
  const distance = isFunction(first, 'perspective')
    ? evaluate(first.args[0], LENGTH, style)
    : style.parent?.pixels(Css.perspective, NaN);
  if (distance === undefined || Number.isNaN(distance)) return 1;
  return own[11]! < distance ? Math.max(distance, 1) / (distance - own[11]!) : 0;
}

function step(name: string, args: Values, style: Style, sizes: readonly number[]): Matrix {
  const kind = name.replace(/(?:[xyz]|3d)$/, '');
  const axis = kind === name || name === 'matrix' ? -1 : 'xyz'.indexOf(name.slice(kind.length));
  const numbers = args.map((arg) => evaluate(arg, NUMBER, style, 1));
  const radians = (arg: Value | undefined): number => ((evaluate(arg, ANGLE) || 0) * Math.PI) / 180;
  /** The three components, from a function of one axis or of several. */
  const spread = (amounts: readonly number[], rest: readonly number[]): number[] =>
    rest.map((fallback, at) => (axis < 0 ? amounts[at] : at === axis ? amounts[0] : undefined) ?? fallback);

  if (name === 'matrix')
    return [numbers[0]!, numbers[2]!, 0, numbers[4]!, numbers[1]!, numbers[3]!, 0, numbers[5]!, 0, 0, 1, 0];
  if (name === 'matrix3d') return IDENTITY.map((_, at) => numbers[(at & 3) * 4 + (at >> 2)]! / (numbers[15] || 1));
  if (kind === 'translate') {
    const [x, y, z] = spread(
      args.map((arg, at) => evaluate(arg, LENGTH, style, sizes[Math.max(at, axis)]) || 0),
      [0, 0, 0],
    );
    return [1, 0, 0, x!, 0, 1, 0, y!, 0, 0, 1, z!];
  }
  if (kind === 'scale') {
    const [x, y, z] = spread(numbers, [1, axis < 0 ? numbers[0]! : 1, 1]);
    return [x!, 0, 0, 0, 0, y!, 0, 0, 0, 0, z!, 0];
  }
  if (kind === 'skew') {
    const [x, y] = spread(
      args.map((arg) => Math.tan(radians(arg))),
      [0, 0],
    );
    return [1, x!, 0, 0, y!, 1, 0, 0, 0, 0, 1, 0];
  }
  if (kind !== 'rotate') return IDENTITY;
  const named = axis >= 0 ? axis : 'xyz'.indexOf(args.map(wordOf).join('') || 'z');
  const angle = args.find((arg) => radians(arg) !== 0);
  const vector =
    args.length === 4 ? numbers.filter((_, at) => args[at] !== angle) : [0, 1, 2].map((at) => Number(at === named));
  return rotation(vector, radians(angle));
}

function rotation(vector: readonly number[], angle: number): Matrix {
  const length = Math.hypot(...vector);
  if (angle === 0 || !(length > 0)) return IDENTITY;
  const [x = 0, y = 0, z = 0] = vector.map((part) => part / length);
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const rest = 1 - cos;
  return [cos + x * x * rest, x * y * rest - z * sin, x * z * rest + y * sin, 0].concat(
    [y * x * rest + z * sin, cos + y * y * rest, y * z * rest - x * sin, 0],
    [z * x * rest - y * sin, z * y * rest + x * sin, cos + z * z * rest, 0],
  );
}
