import { append } from '../collections.js';
import { checkCssDepth, refuseAsTooComplex } from '../limits.js';
import { asciiLower, codeAt, isAsciiLetter, skipSpace, skipSpaceBack } from '../parse/characters.js';
import { keepShape } from '../shapes.js';
import * as Lexer from './lexer.js';

/** A CSS component value. White space and comments are left out. */
export class Value {
  readonly type: 'word' | 'number' | 'string' | 'hash' | 'url' | 'function' | 'block' | 'mark' | 'bad';
  /** In lower case: a word, a function's name or a number's unit. Also a block's opener, or a punctuation mark. */
  readonly name: string;
  /** As written, with escapes decoded: a word, a hash without its sign, or the inside of a string or URL. */
  readonly text: string;
  readonly number: number;
  /** The inside of a function or block. */
  readonly args: readonly Value[];
  /** The colour that it was found to be, if that is the same on every element. */
  color: readonly [number, number, number, number] | undefined = undefined;

  constructor(type: Value['type'], name: string, text: string, number: number, args: Values) {
    this.type = type;
    this.name = name;
    this.text = text;
    this.number = number;
    this.args = args;
  }
}

export type Values = readonly Value[];

const NO_ARGS: Values = [];

export function makeValue(type: Value['type'], name: string, text = name, number = 0, args = NO_ARGS): Value {
  return new Value(type, name, text, number, args);
}

const PLUS = 43;
const NUMBER = /[+-]?(?:\d*\.\d+|\d+)(?:e[+-]?\d+)?/iy;
const BAD_IN_URL = /["'(\\\0-\x20\x7f]/;
const ESCAPE_IN_URL = /\\(?:[\da-f]{1,6}(?:\r\n|[ \t\n\f\r])?|[^\n\f\r]|$)/gi;

/** Far more than the longest real value, a polygon or a list of shadows, has. */
const MAX_VALUES = 50_000;

export function parseValues(css: string): Values {
  return new ValueReader(css).readList(-1, 0);
}

class ValueReader {
  private readonly css: string;
  private at = 0;
  private count = 0;

  constructor(css: string) {
    this.css = css;
    keepShape(this);
  }

  /** Reads up to and past `closer`, or to the end. */
  readList(closer: number, depth: number): Values {
    const { css } = this;
    let list: Value[] | undefined;
    checkCssDepth(depth);
    while ((this.at = Lexer.skipSpaceAndComments(css, this.at, css.length)) < css.length) {
      const code = codeAt(css, this.at);
      if (code === closer) break;
      if (++this.count > MAX_VALUES) refuseAsTooComplex('one of its CSS values is too long');
      list = append(list, this.readValue(code, depth));
    }
    this.at++;
    return list ?? NO_ARGS;
  }

  private readValue(code: number, depth: number): Value {
    const { css, at: start } = this;
    if (isAsciiLetter(code)) return this.readWord(depth);
    if (Lexer.isDigit(code) || code === Lexer.DOT || code === Lexer.HYPHEN || code === PLUS) {
      NUMBER.lastIndex = start;
      if (NUMBER.test(css)) return this.readNumber(NUMBER.lastIndex);
      if (css.startsWith('-->', start)) return this.readMark(start + 3);
    }
    if (Lexer.startsIdentifier(css, start)) return this.readWord(depth);
    switch (code) {
      case Lexer.QUOTE:
      case Lexer.APOSTROPHE: {
        const end = Lexer.stringEnd(css, start, css.length);
        this.at = end + 1;
        if (end < css.length && Lexer.isNewline(codeAt(css, end))) return makeValue('bad', '');
        return makeValue('string', '', Lexer.decodeEscapes(css.slice(start + 1, end)));
      }
      case Lexer.HASH: {
        this.at++;
        const name = this.readName();
        return this.at > start + 1 ? makeValue('hash', '', name) : makeValue('mark', '#');
      }
      case Lexer.AT:
        return this.readMark(Lexer.startsIdentifier(css, start + 1) ? Lexer.nameEnd(css, start + 1) : start + 1);
      case Lexer.OPEN_PAREN:
      case Lexer.OPEN_BRACKET:
      case Lexer.OPEN_BRACE: {
        const opener = css[this.at++]!;
        return makeValue('block', opener, opener, 0, this.readList(Lexer.closerOf(code), depth + 1));
      }
      case Lexer.CLOSE_PAREN:
      case Lexer.CLOSE_BRACKET:
      case Lexer.CLOSE_BRACE:
        this.at++;
        return makeValue('bad', '');
      default:
        return this.readMark(start + (css.startsWith('<!--', start) ? 4 : 1));
    }
  }

  private readMark(end: number): Value {
    return makeValue('mark', this.css.slice(this.at, (this.at = end)));
  }

  private readName(): string {
    const start = this.at;
    this.at = Lexer.nameEnd(this.css, start);
    return Lexer.decodeEscapes(this.css.slice(start, this.at));
  }

  private readNumber(digitsEnd: number): Value {
    const { css, at: start } = this;
    this.at = digitsEnd;
    let unit = '';
    if (Lexer.startsIdentifier(css, digitsEnd)) unit = asciiLower(this.readName());
    else if (css.startsWith('%', digitsEnd)) unit = css[this.at++]!;
    return makeValue('number', unit, css.slice(start, this.at), Number(css.slice(start, digitsEnd)));
  }

  /** A word, a function or a URL. */
  private readWord(depth: number): Value {
    const text = this.readName();
    const name = asciiLower(text);
    const { css, at: open } = this;
    if (!css.startsWith('(', open)) return makeValue('word', name, text);
    this.at++;
    if (!Lexer.opensBareUrl(css, open, name))
      return makeValue('function', name, name, 0, this.readList(Lexer.CLOSE_PAREN, depth + 1));
    const close = Lexer.urlEnd(css, open, css.length);
    this.at = close + 1;
    return urlValue(css.slice(skipSpace(css, open + 1, close), close));
  }
}

function urlValue(inside: string): Value {
  // With its escapes masked, what is left of the text shows where the address ends and whether it is sound.
  const masked = inside.includes('\\') ? inside.replace(ESCAPE_IN_URL, (escape) => '_'.repeat(escape.length)) : inside;
  const end = skipSpaceBack(masked, 0, masked.length);
  if (BAD_IN_URL.test(masked.slice(0, end))) return makeValue('bad', '');
  return makeValue('url', '', Lexer.decodeEscapes(inside.slice(0, end)));
}

/** The keyword, or '' for any other value. */
export function wordOf(value: Value | undefined): string {
  return value?.type === 'word' ? value.name : '';
}

/** The keyword that a list consists of, or ''. */
export function onlyWord(values: Values | undefined): string {
  return values?.length === 1 ? wordOf(values[0]) : '';
}

export function hasWord(values: Values | undefined, word: string): boolean {
  return values !== undefined && values.some((value) => wordOf(value) === word);
}

export function isMark(value: Value | undefined, mark: string): boolean {
  return value?.type === 'mark' && value.name === mark;
}

export function isFunction(value: Value | undefined, name: string): value is Value & { type: 'function' } {
  return value?.type === 'function' && value.name === name;
}

export function splitOn(values: Values, mark: string): Value[][] {
  const parts: Value[][] = [[]];
  for (const value of values) {
    if (isMark(value, mark)) parts.push([]);
    else parts.at(-1)!.push(value);
  }
  return parts;
}

/** Whether any value passes the test, at any depth. */
export function someValue(values: Values, test: (value: Value) => boolean): boolean {
  for (const value of values) if (test(value) || (value.args.length > 0 && someValue(value.args, test))) return true;
  return false;
}

export function countValues(values: Values): number {
  let count = values.length;
  for (const { args } of values) if (args.length > 0) count += countValues(args);
  return count;
}

/** Text that two lists share exactly if they mean the same. */
export function serialize(values: Values): string {
  return values.map(({ type, text, args }) => `${type}:${text}(${serialize(args)})`).join();
}

/** CSS text that means the same, with keywords in lower case. */
export function toCssText(values: Values): string {
  if (values.length === 1) return valueText(values[0]!);
  return values.map(valueText).join(' ').replaceAll(' ,', ',');
}

function valueText({ type, name, text, args }: Value): string {
  if (type === 'word') return name;
  if (type === 'function') return `${name}(${toCssText(args)})`;
  if (type !== 'string') return type === 'url' ? 'url()' : text;
  return `"${text.replace(/["\\\n,]/g, (character) => `\\${character.charCodeAt(0).toString(16)} `)}"`;
}

/** Reads a space-separated list of words from a data file. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
