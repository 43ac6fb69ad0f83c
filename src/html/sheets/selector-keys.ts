// Rules out selectors before they are parsed. Most rules of a real sheet name a class that the page lacks. A sheet keeps
// the hashes of the classes and ids that each selector needs, and a page looks those up among its own.
import type { IntList } from '../collections.js';
import { codeAt, hashStep } from '../parse/characters.js';
import type { SelectorNames } from '../parse/selector-names.js';
import * as Lexer from '../style/lexer.js';

/** What a selector might style. Among the keys, `generated` or `elements` ends each selector's hashes. */
export const Prospect = { nothing: -1, generated: 0, elements: 1 } as const;

/** More keys would rule out little more. */
const MAX_KEYS = 4;

const IDLE = /(?:hover|focus(?:-visible|-within)?|active|visited)(?![\w\\-])|:-/y;
const GENERATED = /:?(?:before|after)(?![\w\\-])/y;

/** Adds the keys of a selector list. A selector that needs `:hover` or its like is left out. */
export function addSelectorKeys(css: string, start: number, end: number, keys: IntList): void {
  const first = keys.length;
  if (tryAddKeys(css, start, end, keys)) return;
  keys.length = first;
  keys.push(Prospect.elements);
}

/** False in any doubt. */
function tryAddKeys(css: string, start: number, end: number, keys: IntList): boolean {
  let prospect: number = Prospect.elements;
  let first = keys.length;
  let depth = 0;
  for (let at = start; at <= end; at++) {
    let code = at < end ? codeAt(css, at) : Lexer.COMMA;
    if (code > Lexer.CLOSE_BRACKET) continue;
    if ((code === Lexer.DOT || code === Lexer.HASH) && depth === 0) {
      let hash = 0;
      for (; at + 1 < end; at++) {
        code = codeAt(css, at + 1);
        if (code === Lexer.BACKSLASH) {
          code = codeAt(css, ++at + 1);
          if (code < 33 || at + 1 >= end || /[\da-f]/i.test(css.charAt(at + 1))) return false;
        } else if (!Lexer.isNameCode(code)) {
          break;
        }
        hash = hashStep(hash, code);
      }
      // A hash that could pass for the end of a selector is left out.
      if (hash >>> 1 !== 0 && keys.length - first < MAX_KEYS) keys.push(hash);
    } else if (code === Lexer.COMMA && depth === 0) {
      if (prospect === Prospect.nothing) keys.length = first;
      else keys.push(prospect);
      if (at === end) return true;
      prospect = Prospect.elements;
      first = keys.length;
    } else if (code === Lexer.COLON && depth === 0 && prospect !== Prospect.nothing) {
      IDLE.lastIndex = GENERATED.lastIndex = at + 1;
      if (IDLE.test(css)) prospect = Prospect.nothing;
      else if (GENERATED.test(css)) prospect = Prospect.generated;
    } else if (code === Lexer.OPEN_PAREN || code === Lexer.OPEN_BRACKET) {
      depth++;
    } else if (code === Lexer.CLOSE_PAREN || code === Lexer.CLOSE_BRACKET) {
      depth--;
    } else if (code === Lexer.QUOTE || code === Lexer.APOSTROPHE) {
      at = Lexer.stringEnd(css, at, end);
    } else if (code === Lexer.BACKSLASH) {
      at++;
    } else if (code === Lexer.SLASH) {
      return false;
    }
  }
  return false;
}

/** The most that the selectors with the keys from `start` to `end` might style on a page. */
export function prospectOf(keys: Int32Array, start: number, end: number, names: SelectorNames): number {
  let best: number = Prospect.nothing;
  let isPossible = true;
  for (let at = start; at < end; at++) {
    const key = keys[at]!;
    if (key >>> 1 !== 0) {
      isPossible &&= names.mayHave(key);
    } else {
      if (isPossible && key > best) best = key;
      isPossible = true;
    }
  }
  return best;
}
