// Turns the markup of a line into Markdown, and escapes the page's own text where it could become markup.
// The rules follow CommonMark 0.31 with GFM's tables and strikethrough.
/* oxlint-disable no-control-regex -- control characters stand for markup: see `Markup` */
import { refuseAsTooComplex } from '../limits.js';
import { codeAt, countMatches } from '../parse/characters.js';
import { Markup, STRIKE_MARK } from './notation.js';

const SPECIAL = /[\x01-\x12\\`*[\]<~_&|]/;
const EVERY_SPECIAL = /* @__PURE__ */ new RegExp(SPECIAL, 'g');
/** In a heading, a cell, or a stretch of a line that has no space outside its spans. Those are escaped in one go. */
const MAX_SPECIALS = 500_000;
/** A code span, a link's target, or anything else that may need work. */
const TOKEN = /\x0e[^\x0f]*\x0f|\x11[^\x12]*\x12|!?\x10|\*+|_+|~+|[\x01-\x06\\`[\]<&|]/g;
const NOT_TEXT = /\x0e[^\x0f]*\x0f|\x11[^\x12]*\x12/g;
const STRONG = /\x01([^\x02]*)\x02/g;
const EMPHASIS = /\x03([^\x04]*)\x04/g;
const STRIKE = /\x05([^\x06]*)\x06/g;
const SPAN_MARKS = /* @__PURE__ */ Object.values(Markup);
const ALPHANUMERIC = /[\p{L}\p{N}]/u;
/** What may stand outside a delimiter without gluing it to a word. */
const BOUNDARY = /^$|[\s\p{P}!-/:-@[-`{-~\x01-\x12]/u;
/** Scripts that are written without spaces, where emphasis has to start inside a run of letters. */
const UNSPACED = /[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]/;

/** For `*`, `_` and `~`: the last mark of a run that could open a span, and the first of one that could close it. */
const DELIMITERS: readonly (readonly [mark: string, opener: RegExp, closer: RegExp])[] = [
  ['*', /\*(?=[^ *])/, /[^ *]\*/g],
  ['_', /(?<![\p{L}\p{N}_])_+(?=[^ _])/u, /[^ _]_+(?![\p{L}\p{N}_])/gu],
  ['~', /~(?=[^ ~])/, /[^ ~]~/g],
];

/** What starts a heading, a quotation, an item, a fence, a rule, a heading's underline or a table's second row. */
const BLOCK_START = /^(?:#{1,6}(?:\s|$)|>|[-+*](?:\s|$)|~~~|=+\s*$|([*_])(?:\s*\1){2,}\s*$|(?=.*-)[-:|][-:|\s]*$)/;

/** Writes the lines of one paragraph after another. Spans can reach across the lines of a paragraph. */
export class MarkdownLines {
  /** The delimiters that have been left unescaped in this paragraph, and that a later one could pair with. */
  private unclosed = '';

  startParagraph(): void {
    this.unclosed = '';
  }

  line(text: string): string {
    // A Markdown parser drops indentation, or takes it for code.
    const indented =
      text.charCodeAt(0) <= 0x20 ? text.replace(/^[ \t]+/, (indent) => '\u00a0'.repeat(indent.length)) : text;
    const line = this.inline(indented, false);
    const first = line.charCodeAt(0);
    if (first >= 0x30 && first <= 0x39) return line.replace(/^(\d{1,9})([.)])(?=\s|$)/, '$1\\$2');
    if (!BLOCK_START.test(line)) return line;
    return line.replace(/^(?:[*_~]+|.)/, escapeAll);
  }

  /** Like {@link line}, in pieces of about `size`. They part at spaces outside all spans, as lines could. */
  *longLine(text: string, size: number): Generator<string, void, undefined> {
    let start = 0;
    for (let at = 0, depth = 0; at < text.length; at++) {
      const code = codeAt(text, at);
      if (code < 0x20) {
        depth += depthChange(text[at]!);
      } else if (code === 0x20 && depth === 0 && at - start > size && !/\s/.test(text.charAt(at + 1))) {
        yield `${this.line(text.slice(start, at))} `;
        start = at + 1;
      }
    }
    yield this.line(text.slice(start));
  }

  heading(text: string): string {
    this.startParagraph();
    const line = this.inline(text.trim(), false);
    return line.endsWith('#') ? line.replace(/(?<=^|\s)#+$/, '\\$&') : line;
  }

  cell(text: string): string {
    this.startParagraph();
    return this.inline(text, true);
  }

  private inline(source: string, isCell: boolean): string {
    if (!SPECIAL.test(source)) return source;
    if (source.length > MAX_SPECIALS && countMatches(source, EVERY_SPECIAL, MAX_SPECIALS) > MAX_SPECIALS)
      refuseAsTooComplex('one of its lines is too long to write as Markdown');
    const line = /[\x01-\x0f]/.test(source) ? this.keepValidMarkup(source, isCell) : source;
    const delimiters = /[*_~]/.test(line) ? this.delimitersToEscape(line) : '';
    // No link can be defined, so brackets matter only before a parenthesis.
    const escapesBrackets = line.includes('](');
    const mayHoldAddress = line.includes('@');
    let isInLink = false;
    return line.replace(TOKEN, (token: string, at: number) => {
      const next = line[at + token.length] ?? '';
      switch (token[0]!) {
        case '\x01':
        case '\x02':
          return '**';
        case '\x03':
        case '\x04':
          return '*';
        case '\x05':
        case '\x06':
          return STRIKE_MARK;
        case '\x0e':
          return codeSpan(isCell ? token.slice(1, -1).replaceAll('|', '\\|') : token.slice(1, -1));
        case '!':
        case '\x10':
          isInLink = true;
          // An exclamation mark would make the link an image, which clients load unasked.
          return token.length > 1 ? '\\![' : '[';
        case '\x11':
          isInLink = false;
          return `](${token.slice(1, -1)})`;
        case '[':
        case ']': {
          const mayDefine = at === 0 && token === '[' && !isCell && !/^\[[^\]\\\x0e\x10]*\](?!:)/.test(line);
          return isInLink || escapesBrackets || mayDefine ? `\\${token}` : token;
        }
        case '\\':
          return /^$|[!-/:-@[-`{-~\x01-\x12]/.test(next) ? '\\\\' : token;
        case '<':
          return /[a-z/!?]/i.test(next) || (mayHoldAddress && next !== ' ') ? '\\<' : token;
        case '&':
          return /^#?\w{1,32};/.test(line.slice(at + 1, at + 35)) ? '\\&' : token;
        case '|':
          return isCell ? '\\|' : token;
        case '`':
          return '\\`';
        default: {
          const before = line[at - 1] ?? '';
          const isInWord = token[0] === '_' && ALPHANUMERIC.test(before) && ALPHANUMERIC.test(next);
          const isHarmless = isInWord || (before === ' ' && next === ' ');
          return delimiters.includes(token[0]!) && !isHarmless ? escapeAll(token) : token;
        }
      }
    });
  }

  /** The delimiters that could pair up: with each other, with the line's own markup, or with one in an earlier line. */
  private delimitersToEscape(line: string): string {
    const text = line.replace(NOT_TEXT, '`');
    let marks = '';
    for (const [mark, opener, closer] of DELIMITERS) {
      if (!text.includes(mark)) continue;
      const isOpen = this.unclosed.includes(mark);
      const opensAt = isOpen ? 0 : text.search(opener);
      closer.lastIndex = Math.max(opensAt, 0);
      if (/[\x01-\x06]/.test(text) || (opensAt >= 0 && closer.test(text))) marks += mark;
      else if (opensAt >= 0 && !isOpen) this.unclosed += mark;
    }
    return marks;
  }

  /** Drops the markup that a parser would not read as it is meant. Struck-out text always keeps its mark. */
  private keepValidMarkup(source: string, isCell: boolean): string {
    const keepEmphasis = (span: string, inner: string, at: number, line: string): string => {
      const [before, after] = [neighbour(line, at - 1, -1), neighbour(line, at + span.length, 1)];
      const [first, last] = [neighbour(inner, 0, 1), neighbour(inner, inner.length - 1, -1)];
      const touchesOther = /[\x02\x04]/.test(line[at - 1] ?? '') || /[\x01\x03]/.test(line[at + span.length] ?? '');
      const isValid = !touchesOther && isEdge(before, first) && isEdge(after, last) && !mayAlsoClose(before, first);
      return isValid ? span : inner;
    };
    const keepStrike = (span: string, inner: string, at: number, line: string): string => {
      const [before, after] = [line[at - 1] ?? '', line[at + span.length] ?? ''];
      const partsStart = before.trim() !== '' && this.unclosed.includes('~');
      const lead = partsStart || (!BOUNDARY.test(before) && !ALPHANUMERIC.test(inner[0]!)) ? ' ' : '';
      return lead + span + (!BOUNDARY.test(after) && !ALPHANUMERIC.test(inner.at(-1)!) ? ' ' : '');
    };
    const hasRival = this.unclosed.includes('*') || (source.includes('\x01') && source.includes('\x03'));
    const mayAlsoClose = (before: string, first: string): boolean =>
      hasRival && before.trim() !== '' && (!ALPHANUMERIC.test(first) || !BOUNDARY.test(before));

    // "[`a]: b`" would define a link, and parsers disagree on whether "\\|" ends a cell.
    const startsWithLink = source.startsWith('\x10') || /^[\x01-\x05]+\x10/.test(source);
    let line = source.replace(/\x02\x01|\x04\x03|\x06\x05/g, '');
    if (/[\x01\x03]/.test(line)) line = line.replace(STRONG, keepEmphasis).replace(EMPHASIS, keepEmphasis);
    if (line.includes('\x0e')) {
      line = line
        .replaceAll('\x0f\x0e', '')
        .replace(/\x0e([^\x0f]*)\x0f/g, (span: string, code: string) =>
          (isCell ? code.includes('\\|') : startsWithLink && /\]:|\\\]/.test(code)) ? code : span,
        );
    }
    return line.includes('\x05') ? line.replaceAll('\x06\x05', '').replace(STRIKE, keepStrike) : line;
  }
}

/** 1 for a character that opens a span, -1 for one that closes it, and otherwise 0. */
function depthChange(character: string): number {
  if (SPAN_MARKS.some((marks) => marks[0] === character)) return 1;
  return SPAN_MARKS.some((marks) => marks.at(-1) === character) ? -1 : 0;
}

/** The nearest character in one direction that is no mark of emphasis. */
function neighbour(text: string, from: number, step: number): string {
  let at = from;
  while (text.charCodeAt(at) <= 4) at += step;
  return text[at] ?? '';
}

/** Emphasis inside a word is dropped, since its marks would cut the word in two. */
function isEdge(outside: string, inside: string): boolean {
  return BOUNDARY.test(outside) || (UNSPACED.test(outside) && ALPHANUMERIC.test(inside));
}

function escapeAll(marks: string): string {
  return marks.length === 1 ? `\\${marks}` : marks.replace(/./g, '\\$&');
}

function codeSpan(code: string): string {
  const fence = fenceFor(code, 1);
  return fence.length > 1 ? `${fence} ${code} ${fence}` : fence + code + fence;
}

/** A run of backticks longer than any in the code, so that the code cannot close it. */
export function fenceFor(code: string, least: number): string {
  let length = least;
  for (let at = code.indexOf('`'), run = 0; at >= 0 && at < code.length; at++) {
    run = codeAt(code, at) === 0x60 ? run + 1 : 0;
    if (run === length) length++;
  }
  return '`'.repeat(length);
}
