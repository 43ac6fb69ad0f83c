// @media, @supports and @container. As in CSS, a condition is true, false or unknown, and unknown does not apply.
import { lookUp } from '../collections.js';
import { FEATURE_ANSWERS, FEATURE_QUANTITIES, PROPERTY_FAMILIES, UNSUPPORTED_PROPERTIES } from './browser-features.js';
import { isSubstitution, splitDeclaration, wideKeyword } from './declaration.js';
import { closingBracket, skipSpaceAndComments } from './lexer.js';
import { DEFAULT_FONT_PX, evaluate, LENGTH, NUMBER, type Viewport } from './math.js';
import { findProperty } from './properties/registry.js';
import { isMark, onlyWord, parseValues, someValue, splitOn, wordOf, type Value, type Values } from './values.js';

type Truth = boolean | undefined;

/** Joins terms by `not`, `and` and `or`. `test` judges a term that is not itself a bracketed condition. */
export function evaluateCondition(values: Values, test: (term: Value) => Truth): Truth {
  const judge = (term: Value | undefined): Truth => {
    if (term?.type !== 'block') return term?.type === 'function' ? test(term) : undefined;
    const [first] = term.args;
    const nested = first?.type === 'block' || wordOf(first) === 'not' || /^(?:and|or)$/.test(wordOf(term.args[1]));
    return nested ? evaluateCondition(term.args, test) : test(term);
  };
  if (wordOf(values[0]) === 'not') return values.length === 2 ? negate(judge(values[1])) : undefined;
  const joiner = values.length === 1 ? 'and' : wordOf(values[1]);
  if (values.length % 2 === 0 || !/^(?:and|or)$/.test(joiner)) return undefined;
  if (values.some((value, at) => at % 2 === 1 && wordOf(value) !== joiner)) return undefined;
  const results = values.filter((_, at) => at % 2 === 0).map(judge);
  const decisive = joiner === 'or';
  if (results.includes(decisive)) return decisive;
  return results.includes(undefined) ? undefined : !decisive;
}

function negate(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

export function mediaMatches(list: string, viewport: Viewport): boolean {
  return mediaListMatches(parseValues(list), viewport);
}

export function mediaListMatches(values: Values, viewport: Viewport): boolean {
  return values.length === 0 || splitOn(values, ',').some((query) => queryMatches(query, viewport));
}

function queryMatches(query: Values, viewport: Viewport): Truth {
  const test = (term: Value): Truth => (term.type === 'block' ? featureMatches(term.args, viewport) : undefined);
  const prefix = /^(?:not|only)$/.test(wordOf(query[0])) ? 1 : 0;
  const type = wordOf(query[prefix]);
  if (type === '') return evaluateCondition(query, test);
  const rest = query.slice(prefix + 1);
  if (rest.length > 0 && (wordOf(rest[0]) !== 'and' || rest.length === 1 || wordOf(rest[2]) === 'or')) return false;
  const matches =
    (type === 'screen' || type === 'all') && (rest.length === 0 || evaluateCondition(rest.slice(1), test));
  return wordOf(query[0]) === 'not' ? negate(matches) : matches;
}

/** A feature that is a quantity: its size and its dimension. */
function measure(feature: string, { width, height }: Viewport): readonly [number, number] | undefined {
  const name = feature.startsWith('device-') ? feature.slice('device-'.length) : feature;
  if (name === 'width' || name === 'inline-size') return [width, LENGTH];
  if (name === 'height' || name === 'block-size') return [height, LENGTH];
  return name === 'aspect-ratio' ? [width / height, NUMBER] : lookUp(FEATURE_QUANTITIES, name);
}

/** Judges the inside of `(width > 40em)`, `(hover: none)` or `(color)`. */
export function featureMatches(values: Values, viewport: Viewport): Truth {
  const name = wordOf(values[0]);
  const plain = isMark(values[1], ':');
  const orientation = [viewport.width > viewport.height ? 'landscape' : 'portrait'];
  const answer = name === 'orientation' ? orientation : lookUp(FEATURE_ANSWERS, name);
  if (answer !== undefined) {
    if (plain) return answer.includes(onlyWord(values.slice(2)));
    return values.length === 1 ? !/^(?:none|no-preference)$/.test(answer[0]!) : undefined;
  }
  if (values.length === 1) return negate(isZero(measure(name, viewport)?.[0]));
  if (!plain) return rangeMatches(values, viewport);
  const bound = /^(?:-webkit-)?(min|max)-/.exec(name)?.[1];
  const operator = bound === 'min' ? '>=' : bound === 'max' ? '<=' : '=';
  return compareTo(bound ? name.replace(`${bound}-`, '') : name, operator, values.slice(2), viewport);
}

function isZero(amount: number | undefined): Truth {
  return amount === undefined ? undefined : amount === 0;
}

function rangeMatches(values: Values, viewport: Viewport): Truth {
  const operands: Value[][] = [[]];
  const operators: string[] = [];
  for (const value of values) {
    if (value.type !== 'mark' || !'<>='.includes(value.name)) operands.at(-1)!.push(value);
    else if (operands.at(-1)!.length === 0 && operators.length > 0) operators.push(operators.pop()! + value.name);
    else [operators[operators.length], operands[operands.length]] = [value.name, []];
  }
  const at = operands.findIndex((operand) => onlyWord(operand) !== '');
  if (at < 0 || operators.length === 0 || operators.length > at + 1) return undefined;
  const results = operators.map((operator, side) => {
    const turned = operator.replace(/[<>]/, (sign) => (sign === '<' ? '>' : '<'));
    return compareTo(
      onlyWord(operands[at]),
      side < at ? turned : operator,
      operands[side < at ? side : side + 1]!,
      viewport,
    );
  });
  return results.includes(undefined) ? undefined : !results.includes(false);
}

function compareTo(feature: string, operator: string, bound: Values, viewport: Viewport): Truth {
  const [actual, dimension] = measure(feature, viewport) ?? [NaN, NUMBER];
  const metrics = { fontSize: DEFAULT_FONT_PX, rootFontSize: DEFAULT_FONT_PX, viewport };
  const divisor =
    bound.length === 3 && isMark(bound[1], '/') ? evaluate(bound[2], NUMBER) : bound.length === 1 ? 1 : NaN;
  const excess = actual - evaluate(bound[0], dimension, metrics) / divisor;
  if (Number.isNaN(excess)) return undefined;
  return operator.includes(Math.abs(excess) < 1e-6 ? '=' : excess > 0 ? '>' : '<');
}

/** `isSelector` says whether a selector is valid. */
export function isSupported(condition: string, isSelector: (text: string) => boolean): boolean {
  // Each innermost term is judged as text, since selectors and declarations need their white space.
  let reduced = '';
  let done = 0;
  const term = /(?:\b([\w-]{1,20}))?\(/g;
  for (let found = term.exec(condition); found !== null; found = term.exec(condition)) {
    const inside = skipSpaceAndComments(condition, term.lastIndex, condition.length);
    if (found[1] === undefined && /^(?:\(|not\s|[\w-]+\()/i.test(condition.substr(inside, 24))) continue;
    const close = closingBracket(condition, term.lastIndex - 1);
    const text = condition.slice(inside, close);
    const kind = found[1]?.toLowerCase();
    const holds =
      kind === undefined
        ? supportsDeclaration(text)
        : kind === 'selector'
          ? isSelector(text)
          : /^(?:font-tech|font-format|at-rule)$/.test(kind);
    reduced += `${condition.slice(done, found.index)}(${holds})`;
    done = term.lastIndex = close + 1;
  }
  return (
    evaluateCondition(parseValues(reduced + condition.slice(done)), ({ args }) => onlyWord(args) === 'true') === true
  );
}

function supportsDeclaration(text: string): boolean {
  const [name = '', source = ''] = splitDeclaration(text) ?? [];
  return supportsValues(name, parseValues(source.replace(/!\s*important\s*$/i, '')));
}

export function supportsValues(name: string, values: Values): boolean {
  if (name.startsWith('--')) return true;
  const property = findProperty(name);
  if (property !== undefined) {
    return (
      someValue(values, isSubstitution) ||
      (wideKeyword(values) ?? property.expand(values, property.longhands)) !== undefined
    );
  }
  // The values of other properties are taken on trust, unless they are another browser's.
  const family = name.replace('-webkit-', '').split('-')[0]!;
  const foreign = values.length === 0 || values.some((value) => /^-(?:moz|ms|apple)-/.test(value.name));
  return PROPERTY_FAMILIES.has(family) && !UNSUPPORTED_PROPERTIES.has(name) && !foreign;
}
