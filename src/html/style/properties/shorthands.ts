// Each function splits a shorthand's value among its longhands, or returns undefined if it is invalid.
// A longhand that is left undefined takes its initial value.
import { isMark, makeValue, onlyWord, splitOn, wordOf, type Value, type Values } from '../values.js';
import { either, functions, isAngle, isColor, isImage, isNumber, isOffset, words } from './grammar.js';
import { Css, isBoxWord, isFontSize, isLineHeight, isMaskMode, isStrokeWidth, type Longhand } from './longhands.js';

export type Expansion = readonly (Values | undefined)[] | undefined;

const word = (name: string): Value => makeValue('word', name);
const number = (amount: number, unit: string): Value => makeValue('number', unit, `${amount}${unit}`, amount);
const listOf = (value: Value | undefined): Values | undefined => value && [value];

function joinWithCommas(items: readonly Value[]): Values {
  return items.flatMap((item, at) => (at === 0 ? [item] : [makeValue('mark', ','), item]));
}

/** One to four values for top, right, bottom and left, or one or two for a pair. */
export function expandSides(values: Values, longhands: readonly Longhand[]): Expansion {
  if (values.length === 0 || values.length > longhands.length) return undefined;
  if (!values.every((value) => longhands[0]!.accepts([value]))) return undefined;
  return longhands.map((_, side) => [values[side] ?? values[side - 2] ?? values[0]!]);
}

const isFontPrefix = either(
  words(`normal italic oblique small-caps bold bolder lighter condensed expanded semi-condensed semi-expanded
    extra-condensed extra-expanded ultra-condensed ultra-expanded`),
  (value) => (isNumber(value) || isAngle(value)) && !isFontSize(value),
);

const isFontStyle = words('italic oblique');
const isFontWeight = either(isNumber, words('bold bolder lighter'));

/** Gives the font's size, line height, weight, style and family. */
export function expandFont(values: Values): Expansion {
  if (/^(?:caption|icon|menu|message-box|small-caption|status-bar)$/.test(onlyWord(values)))
    return [undefined, undefined];
  const at = values.findIndex((value) => !isFontPrefix(value));
  const lineHeight = isMark(values[at + 1], '/') ? values[at + 2] : undefined;
  const family = values.slice(at + (lineHeight ? 3 : 1));
  const valid =
    isFontSize(values[at]) &&
    (lineHeight === undefined || isLineHeight(lineHeight)) &&
    splitOn(family, ',').every(
      (name) => name.length > 0 && name.every(({ type }) => type === 'word' || type === 'string'),
    );
  if (!valid) return undefined;
  const [weight, style] = [isFontWeight, isFontStyle].map((check) => [
    values.slice(0, at).find(check) ?? word('normal'),
  ]);
  return [listOf(values[at]), listOf(lineHeight), weight, style, family];
}

const isDecorationLine = words('underline overline line-through');

export function expandTextDecoration(values: Values): Expansion {
  const lines = values.filter(isDecorationLine);
  return [lines.length > 0 ? lines : [word('none')]];
}

const isListDetail = either(isImage, words('inside outside none'));

/** Gives the type of `list-style`. */
export function expandListStyle(values: Values): Expansion {
  const none = values.find((value) => wordOf(value) === 'none');
  return [[values.find((value) => !isListDetail(value)) ?? none ?? word('disc')]];
}

const isLayerImage = either(isImage, words('none'));
const isLayerDetail = either(
  isOffset,
  isBoxWord,
  isMaskMode,
  words(`left right top bottom center repeat repeat-x repeat-y no-repeat space round scroll fixed local auto cover
    contain add subtract intersect exclude no-clip`),
  (value) => isMark(value, '/'),
);

/** Gives the image, size, colour and clip of `background`. */
export function expandLayers(values: Values): Expansion {
  const layers = splitOn(values, ',');
  const rest = values.filter((value) => !isMark(value, ',') && !isLayerImage(value) && !isLayerDetail(value));
  const [color] = rest;
  if (rest.length > 1 || (color && !(isColor(color) && layers.at(-1)!.includes(color)))) return undefined;
  if (layers.some((layer) => layer.length === 0 || layer.filter(isLayerImage).length > 1)) return undefined;
  const slash = values.findIndex((value) => isMark(value, '/'));
  return [
    joinWithCommas(layers.map((layer) => layer.find(isLayerImage) ?? word('none'))),
    slash < 0 ? undefined : values.slice(slash + 1, slash + 3).filter(isOffset),
    listOf(color),
    listOf(values.findLast(isBoxWord)),
  ];
}

/** Gives the mask's image, size and mode. */
export function expandMask(values: Values): Expansion {
  const layers = expandLayers(values);
  return (
    layers && [layers[0], layers[1], splitOn(values, ',').length === 1 ? listOf(values.find(isMaskMode)) : undefined]
  );
}

/** Gives the stroke's width and colour. */
export function expandTextStroke(values: Values): Expansion {
  const parts = [listOf(values.find(isStrokeWidth)), listOf(values.find(isColor))];
  return parts.filter(Boolean).length === values.length ? parts : undefined;
}

/** Gives flex-grow and flex-basis. */
export function expandFlex(values: Values): Expansion {
  const keyword = onlyWord(values);
  if (keyword === 'none' || keyword === 'auto') return [[number(Number(keyword === 'auto'), '')], undefined];
  const factors = values.filter(isNumber).slice(0, 2);
  const basis = values.filter((value) => !factors.includes(value));
  if (values.length === 0 || (basis.length > 0 && !Css.flexBasis.accepts(basis))) return undefined;
  return [[factors[0] ?? number(1, '')], basis.length > 0 ? basis : [number(0, '%')]];
}

export function expandFlexFlow(values: Values): Expansion {
  return [listOf(values.find((value) => Css.flexDirection.accepts([value])))];
}

/** Gives the two halves of `a / b`. */
export function expandSlashPair(values: Values): Expansion {
  const [before, after] = splitOn(values, '/');
  return [before, after];
}

const isEasing = either(
  words('linear ease ease-in ease-out ease-in-out step-start step-end'),
  functions('linear cubic-bezier steps'),
);

/** The longhands come in the order in which a value is offered to them, so the name is last. */
export function expandAnimation(values: Values, longhands: readonly Longhand[]): Expansion {
  const zero = number(0, 's');
  const initial = [zero, zero, number(1, ''), word('normal'), word('none'), word('running'), word('none')];
  const animations: Value[][] = [];
  for (const layer of splitOn(values, ',')) {
    const found: (Value | undefined)[] = [];
    for (const value of layer.filter((part) => !isEasing(part))) {
      const slot = longhands.findIndex((longhand, at) => !found[at] && longhand.accepts([value]));
      if (slot < 0) return undefined;
      found[slot] = value;
    }
    if (layer.length === 0 || wordOf(found.at(-1)) === 'inherit') return undefined;
    animations.push(initial.map((fallback, at) => found[at] ?? fallback));
  }
  return longhands.map((_, at) => joinWithCommas(animations.map((animation) => animation[at]!)));
}
