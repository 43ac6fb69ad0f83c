// Checks of value syntax. They matter because an invalid declaration must not override a valid one.
import { toColor } from '../color.js';
import { ANGLE, ANY_METRICS, evaluate, LENGTH, NUMBER, TIME } from '../math.js';
import { isMark, splitOn, wordOf, wordSet, type Value, type Values } from '../values.js';

export type Check = (value: Value | undefined) => boolean;
export type Grammar = (values: Values) => boolean;

function quantity(dimension: number, percent: boolean): Check {
  return (value) => !Number.isNaN(evaluate(value, dimension, ANY_METRICS, percent ? 1 : NaN));
}

export const isLength: Check = quantity(LENGTH, false);
export const isOffset: Check = quantity(LENGTH, true);
export const isNumber: Check = quantity(NUMBER, false);
export const isShare: Check = quantity(NUMBER, true);
export const isAngle: Check = quantity(ANGLE, false);
export const isTime: Check = quantity(TIME, false);

export const isColor: Check = (value) => toColor(value) !== undefined;

export const isImage: Check = (value) =>
  value?.type === 'url' ||
  (value?.type === 'function' &&
    /^(?:-webkit-)?(?:url|gradient|(?:repeating-)?(?:linear|radial|conic)-gradient|image-set|cross-fade|paint)$/.test(
      value.name,
    ));

/** A negative literal is invalid, while a negative calc() is clamped later. */
export function unsigned(check: Check): Check {
  return (value) => check(value) && value!.number >= 0;
}

export function words(list: string): Check {
  const allowed = wordSet(list);
  return (value) => value?.type === 'word' && allowed.has(value.name);
}

export function functions(list: string): Check {
  const allowed = wordSet(list);
  return (value) => value?.type === 'function' && allowed.has(value.name);
}

export function either(...checks: Check[]): Check {
  if (checks.length === 1) return checks[0]!;
  return (value) => {
    for (let at = 0; at < checks.length; at++) if (checks[at]!(value)) return true;
    return false;
  };
}

export function upTo(most: number, ...checks: Check[]): Grammar {
  const check = either(...checks);
  return (values) => values.length > 0 && values.length <= most && values.every(check);
}

export function one(...checks: Check[]): Grammar {
  const check = either(...checks);
  return (values) => values.length === 1 && check(values[0]);
}

export function orWord(word: string, grammar: Grammar): Grammar {
  return (values) => (values.length === 1 && wordOf(values[0]) === word) || grammar(values);
}

export function commaList(grammar: Grammar): Grammar {
  return (values) =>
    values.length === 1 && values[0]!.type !== 'mark' ? grammar(values) : splitOn(values, ',').every(grammar);
}

export function withoutCommas(values: Values): Values {
  return values.filter((value) => !isMark(value, ','));
}

export const anything: Grammar = (values) => values.length > 0;

const isShadowParts = upTo(6, isLength, isColor, words('inset'));

export const shadows: Grammar = orWord(
  'none',
  commaList((shadow) => isShadowParts(shadow) && shadow.filter(isLength).length >= 2),
);

/** For each transform function: what its arguments are, and how few and how many it takes. */
const TRANSFORMS: readonly (readonly [RegExp, Check, number, number])[] = [
  [/^translate$/, isOffset, 1, 2],
  [/^translate[xyz]$/, isOffset, 1, 1],
  [/^translate3d$/, isOffset, 3, 3],
  [/^scale$/, isShare, 1, 2],
  [/^scale[xyz]$/, isShare, 1, 1],
  [/^scale3d$/, isShare, 3, 3],
  [/^(?:rotate[xyz]?|skew[xy])$/, isAngle, 1, 1],
  [/^skew$/, isAngle, 1, 2],
  [/^rotate3d$/, either(isNumber, isAngle), 4, 4],
  [/^matrix$/, isNumber, 6, 6],
  [/^matrix3d$/, isNumber, 16, 16],
  [/^perspective$/, either(isLength, words('none')), 1, 1],
];

export const isTransform: Check = (value) => {
  if (value?.type !== 'function') return false;
  const args = splitOn(value.args, ',');
  return TRANSFORMS.some(
    ([name, check, least, most]) =>
      name.test(value.name) &&
      args.length >= least &&
      args.length <= most &&
      args.every((arg) => arg.length === 1 && check(arg[0])),
  );
};

export const isFilter: Check = (value) => {
  if (value?.type !== 'function') return value?.type === 'url';
  if (/^(?:url|drop-shadow|hue-rotate)$/.test(value.name)) return true;
  const known = /^(?:blur|brightness|contrast|grayscale|invert|opacity|saturate|sepia)$/.test(value.name);
  return known && (value.args.length === 0 || one(unsigned(value.name === 'blur' ? isLength : isShare))(value.args));
};
