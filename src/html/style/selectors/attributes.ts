import type { Budget } from '../../limits.js';
import { asciiLower, splitOnSpace } from '../../parse/characters.js';
import { HTML, type Tree } from '../../parse/tree.js';
import { CASELESS_ATTRIBUTES } from '../browser-features.js';
import { isMark, parseValues, wordOf } from '../values.js';
import type { Test } from './selector.js';

const COMPARISONS: Readonly<Record<string, (actual: string, wanted: string) => boolean>> = {
  '': () => true,
  '=': (actual, wanted) => actual === wanted,
  '~=': (actual, wanted) => actual.includes(wanted) && splitOnSpace(actual).includes(wanted),
  '|=': (actual, wanted) => actual === wanted || actual.startsWith(`${wanted}-`),
  '^=': (actual, wanted) => wanted !== '' && actual.startsWith(wanted),
  '$=': (actual, wanted) => wanted !== '' && actual.endsWith(wanted),
  '*=': (actual, wanted) => wanted !== '' && actual.includes(wanted),
};

export interface AttributeSelector {
  readonly name: string;
  /** Empty if the attribute only has to be there. */
  readonly operator: string;
  readonly value: string;
  readonly ignoresCase: boolean;
}

/** Reads the inside of `[name="value" i]`. Undefined if it is malformed. A namespace is passed over. */
export function parseAttributeSelector(text: string): AttributeSelector | undefined {
  const all = parseValues(text);
  const bar = all.findIndex((each, at) => at < 2 && isMark(each, '|') && all[at + 1]?.type === 'word');
  const [name, ...rest] = all.slice(bar + 1);
  if (name?.type !== 'word') return undefined;
  if (rest.length === 0) return { name: name.text, operator: '', value: '', ignoresCase: false };
  const marks = rest.splice(0, isMark(rest[0], '=') ? 1 : 2);
  const operator = marks.map((mark) => (mark.type === 'mark' ? mark.name : '?')).join('');
  const [value, flag, extra] = rest;
  // An operator has no white space in it, and Chromium has no `s` flag.
  const isSound = Object.hasOwn(COMPARISONS, operator) && text.includes(operator) && extra === undefined;
  if (!isSound || (value?.type !== 'word' && value?.type !== 'string') || (flag && wordOf(flag) !== 'i'))
    return undefined;
  return { name: name.text, operator, value: value.text, ignoresCase: flag !== undefined };
}

export function attributeTest(
  { name, operator, value, ignoresCase }: AttributeSelector,
  tree: Tree,
  budget: Budget,
): Test {
  const compare = COMPARISONS[operator]!;
  const lowerName = asciiLower(name);
  const caseless = ignoresCase || CASELESS_ATTRIBUTES.has(lowerName);
  const wanted = caseless ? asciiLower(value) : value;
  return (element) => {
    const actual = tree.attribute(element, tree.namespace(element) === HTML ? lowerName : name);
    budget.spend(actual === undefined ? 1 : 3 + (actual.length >> (operator === '~=' ? 0 : 2)));
    return actual !== undefined && compare(caseless ? asciiLower(actual) : actual, wanted);
  };
}
