// Where the tokens of CSS end, after "CSS Syntax Level 3". Only strings, comments, escapes, url() and brackets can move
// the boundary of a rule, so the rest is crossed without making tokens of it.
import { refuseAsTooComplex } from '../limits.js';
import { codeAt, isAsciiLetter, skipSpace } from '../parse/characters.js';

export const QUOTE = 34;
export const HASH = 35;
export const APOSTROPHE = 39;
export const OPEN_PAREN = 40;
export const CLOSE_PAREN = 41;
export const STAR = 42;
export const COMMA = 44;
export const HYPHEN = 45;
export const DOT = 46;
export const SLASH = 47;
export const COLON = 58;
export const SEMICOLON = 59;
export const AT = 64;
export const OPEN_BRACKET = 91;
export const BACKSLASH = 92;
export const CLOSE_BRACKET = 93;
const UNDERSCORE = 95;
const LETTER_L = 108;
export const OPEN_BRACE = 123;
export const CLOSE_BRACE = 125;

// Stretches in which nothing can move a boundary. The regular expression engine crosses them faster than a loop.
const PLAIN_STRETCH = /[^"'()/[\]\\{}]*(?:\([^"'()/[\\{]*\)[^"'()/[\]\\{}]*){0,64}/y;
const PLAIN_LIST_ITEM = /[^"'()/[\]\\{},;]*(?:\([^"'()/[\\{]*\)[^"'()/[\]\\{},;]*){0,64}/y;
const PLAIN_STRING = /[^"'\\\n\f\r]*/y;
const PLAIN_URL = /[^)\\]*/y;
const HEX_ESCAPE = /\\[\da-f]{1,6}(?:\r\n|[ \t\n\f\r])?/iy;
const ESCAPE = /\\(?:([\da-f]{1,6})(?:\r\n|[ \t\n\f\r])?|\r\n|[\n\f\r]|([^])|$)/gi;

/** Quotes, brackets, slashes and escapes in one rule. A scan cannot be interrupted, so it has to be short. */
const MAX_MARKS = 300_000;

function countMark(count: number): void {
  if (count > MAX_MARKS) refuseAsTooComplex('one of its CSS rules is too long');
}

/** The index of the first of the stops that lies outside all brackets, or `end`. */
export function scanTo(css: string, start: number, end: number, stop: number, second = stop, third = stop): number {
  // The innermost open bracket's closer is kept apart, so that most scans need no stack.
  let closer = 0;
  let outerClosers: number[] | undefined;
  // The latest name with an escape in it, since "\75rl(" opens a URL too.
  let escapedStart = -1;
  let escapedEnd = -1;
  const plain = stop === COMMA || stop === SEMICOLON ? PLAIN_LIST_ITEM : PLAIN_STRETCH;
  for (let at = start, marks = 0; at < end; at++) {
    plain.lastIndex = at;
    plain.test(css);
    at = plain.lastIndex;
    if (at >= end) break;
    const code = codeAt(css, at);
    if (closer === 0 && (code === stop || code === second || code === third)) return at;
    countMark(++marks);
    if (code === closer) {
      closer = outerClosers?.pop() ?? 0;
    } else if (code === QUOTE || code === APOSTROPHE) {
      at = stringEnd(css, at, end);
    } else if (code === SLASH) {
      if (codeAt(css, at + 1) === STAR) at = commentEnd(css, at, end) - 1;
    } else if (code === BACKSLASH) {
      if (!startsEscape(css, at)) continue;
      const nameStart = nameStartBefore(css, at, Math.max(start, escapedEnd));
      if (nameStart !== escapedEnd) escapedStart = nameStart;
      escapedEnd = escapeEnd(css, at);
      at = escapedEnd - 1;
    } else if (code === OPEN_PAREN && followsUrl(css, at, Math.max(start, escapedEnd), escapedStart, escapedEnd)) {
      at = urlEnd(css, at, end);
    } else if (code === OPEN_PAREN || code === OPEN_BRACKET || code === OPEN_BRACE) {
      if (closer !== 0) (outerClosers ??= []).push(closer);
      closer = closerOf(code);
    }
  }
  return end;
}

export function closerOf(opener: number): number {
  return opener === OPEN_PAREN ? CLOSE_PAREN : opener + 2;
}

export function isNewline(code: number): boolean {
  return code === 10 || code === 12 || code === 13;
}

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function isNameStart(code: number): boolean {
  return isAsciiLetter(code) || code === UNDERSCORE || code > 127 || code === 0;
}

const NAME_CODES = /* @__PURE__ */ Uint8Array.from({ length: 128 }, (_, code) =>
  Number(isNameStart(code) || code === HYPHEN || isDigit(code)),
);

export function isNameCode(code: number): boolean {
  return code > 127 || NAME_CODES[code] === 1;
}

function startsEscape(css: string, at: number): boolean {
  return codeAt(css, at) === BACKSLASH && !isNewline(codeAt(css, at + 1));
}

function escapeEnd(css: string, start: number): number {
  HEX_ESCAPE.lastIndex = start;
  return HEX_ESCAPE.test(css) ? HEX_ESCAPE.lastIndex : Math.min(start + 2, css.length);
}

export function startsIdentifier(css: string, start: number): boolean {
  const at = start < css.length && codeAt(css, start) === HYPHEN ? start + 1 : start;
  if (at >= css.length) return false;
  const code = codeAt(css, at);
  return isNameStart(code) || code === HYPHEN || startsEscape(css, at);
}

/** Where a run of name characters and escapes ends. */
export function nameEnd(css: string, start: number): number {
  let at = start;
  for (let marks = 0; at < css.length;) {
    if (isNameCode(codeAt(css, at))) {
      at++;
    } else if (startsEscape(css, at)) {
      countMark(++marks);
      at = escapeEnd(css, at);
    } else {
      break;
    }
  }
  return at;
}

/** For a name, or for the inside of a string or URL. */
export function decodeEscapes(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(ESCAPE, (_, hex?: string, character?: string) => {
    if (hex === undefined) return character ?? '';
    const code = Number.parseInt(hex, 16);
    return code === 0 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? '\ufffd' : String.fromCodePoint(code);
  });
}

/** The closing quote, or the line end that cuts the string short. */
export function stringEnd(css: string, start: number, end: number): number {
  const quote = codeAt(css, start);
  for (let at = start + 1, marks = 0; at < end; at++) {
    countMark(++marks);
    PLAIN_STRING.lastIndex = at;
    PLAIN_STRING.test(css);
    at = PLAIN_STRING.lastIndex;
    if (at >= end) break;
    const code = codeAt(css, at);
    if (code === quote || isNewline(code)) return at;
    if (code === BACKSLASH) at = css.startsWith('\r\n', at + 1) ? at + 2 : escapeEnd(css, at) - 1;
  }
  return end;
}

function commentEnd(css: string, start: number, end: number): number {
  const close = css.indexOf('*/', start + 2);
  return close < 0 ? end : Math.min(close + 2, end);
}

function nameStartBefore(css: string, end: number, floor: number): number {
  let at = end;
  while (at > floor && isNameCode(codeAt(css, at - 1))) at--;
  // The dashes of "<!--" are not part of a name.
  return at - 2 >= floor && css.startsWith('<!--', at - 2) ? at + 2 : at;
}

/** Like {@link opensBareUrl}, for a bracket whose name has not been read. */
function followsUrl(css: string, at: number, floor: number, escapedStart: number, escapedEnd: number): boolean {
  if ((codeAt(css, at - 1) | 0x20) !== LETTER_L && at !== escapedEnd) return false;
  let start = nameStartBefore(css, at, floor);
  if (start === escapedEnd) start = escapedStart;
  return css[start - 1] !== '#' && css[start - 1] !== '@' && opensBareUrl(css, at, decodeEscapes(css.slice(start, at)));
}

/** Whether the bracket at `at`, after `name`, opens a url() without quotes, in which quotes and comments mean nothing. */
export function opensBareUrl(css: string, at: number, name: string): boolean {
  if (name.length !== 3 || !/url/i.test(name)) return false;
  const first = css[skipSpace(css, at + 1)];
  return first !== '"' && first !== "'";
}

/** The bracket that closes a url() without quotes. */
export function urlEnd(css: string, start: number, end: number): number {
  for (let at = start, marks = 0; at < end; at += 2) {
    countMark(++marks);
    PLAIN_URL.lastIndex = at;
    PLAIN_URL.test(css);
    at = PLAIN_URL.lastIndex;
    if (at < end && codeAt(css, at) === CLOSE_PAREN) return at;
  }
  return end;
}

export function skipComments(css: string, start: number, end: number): number {
  let at = start;
  for (let marks = 0; at + 1 < end && codeAt(css, at) === SLASH && codeAt(css, at + 1) === STAR; countMark(++marks)) {
    at = commentEnd(css, at, end);
  }
  return at;
}

export function skipSpaceAndComments(css: string, start: number, end: number): number {
  for (let at = start, marks = 0; ; countMark(++marks)) {
    const afterSpace = skipSpace(css, at, end);
    at = skipComments(css, afterSpace, end);
    if (at === afterSpace) return at;
  }
}

/** The index of the bracket that closes the one at `open`, or the end. */
export function closingBracket(css: string, open: number): number {
  return scanTo(css, open + 1, css.length, closerOf(codeAt(css, open)));
}

/** Where the string or url() that some text opens with ends. */
export function firstValueEnd(css: string): number {
  const start = skipSpaceAndComments(css, 0, css.length);
  if (/["']/.test(css.charAt(start))) return stringEnd(css, start, css.length) + 1;
  const open = nameEnd(css, start);
  return (opensBareUrl(css, open, 'url') ? urlEnd(css, open, css.length) : closingBracket(css, open)) + 1;
}

/** More selectors than any real rule has. */
const MAX_LIST_ITEMS = 20_000;

export function splitOnCommas(css: string): string[] {
  if (!css.includes(',')) return [css];
  const parts: string[] = [];
  for (let start = 0; start <= css.length;) {
    const comma = scanTo(css, start, css.length, COMMA);
    if (parts.push(css.slice(start, comma)) > MAX_LIST_ITEMS) refuseAsTooComplex('one of its CSS rules is too long');
    start = comma + 1;
  }
  return parts;
}
