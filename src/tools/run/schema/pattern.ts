// A stranger may write a schema's pattern and a model writes the text, so `RegExp`, which can backtrack for years and
// cannot be stopped, is given one character at a time, or a pattern that leaves it nothing to retry. Here each piece of
// a pattern maps the set of places where it may start to the set of places where it may end, so no piece tries one
// place twice in a pass.

import { PlaceSet } from './place-set.js';
import { respell } from './spellings.js';

/** Offsets in the text, none of them twice. */
type Places = readonly number[];
type Piece = (text: string, starts: Places) => Places;

/** A quantifier, the opening of a group, a class, an escape, or any one character. */
const TOKEN =
  /(?:[*+?]|\{\d+,?\d*\})[?+]?|\((?:\?(?:[ims]*:|>|<?[=!]|P?<\w+>))?|\[(?:\[:[a-z]+:\]|\\[^]|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|ud[89ab]..\\u....|u....|x..|c.|[^])|[^]/giu;
const QUANTIFIER = /^(?:([*+?])|\{(\d+)(,?)(\d*)\})/;
const GROUP_FLAGS = /^\(\?([ims]+):/;
const LEADING_FLAGS = /^\(\?([ims]+)\)/;
/**
 * The outline of a pattern with one run and a short ending, such as `^[A-Za-z0-9+/]*={0,2}$`, with `c` for each
 * character, class or anchor. Anchored at the start, it takes `RegExp` a few steps at most for each character.
 */
const ONE_RUN = /^c+[*+](?:c(?:\?|\{0,[12]\}))?c?$/;

function everyPlace(text: string): Places {
  const places = [0];
  let place = 0;
  for (const character of text) places.push((place += character.length));
  return places;
}

function repeat(piece: Piece, [, sign, least, comma, most]: RegExpExecArray): Piece {
  const min = sign ? Number(sign === '+') : Number(least);
  const max = sign === '?' ? 1 : sign || comma ? Number(most || Infinity) : min;
  return (text, starts) => {
    const ends = new PlaceSet();
    for (let count = 0, fresh = starts; fresh.length > 0; count++) {
      if (count >= min) fresh = fresh.filter((place) => ends.add(place));
      if (count === max) break;
      fresh = piece(text, fresh);
    }
    return ends.toArray();
  };
}

function lookAround(piece: Piece, opening: string): Piece {
  return (text, starts) => {
    const behind = opening.includes('<') && new Set(piece(text, everyPlace(text)));
    const holds = (place: number): boolean => (behind ? behind.has(place) : piece(text, [place]).length > 0);
    return starts.filter((place) => holds(place) === opening.endsWith('='));
  };
}

function addFlags(flags: string, more: string = ''): string {
  return Array.from(new Set(flags + more)).join('');
}

function union(one: Places, other: Places): Places {
  if (one.length === 0 || other.length === 0) return one.length > 0 ? one : other;
  const all = new PlaceSet();
  return [...one, ...other].filter((place) => all.add(place));
}

/**
 * Makes the test that `RegExp` would, without backtracking. `checkTime` is called all along, and may throw to end it.
 * Throws for a pattern that is broken or has a backreference. Atomic groups and possessive quantifiers are read as
 * plain ones, since authors add them for speed and not to refuse more.
 */
export function compilePattern(pattern: string, checkTime: () => void): (text: string) => boolean {
  const tokens: string[] = pattern.replace(LEADING_FLAGS, '').match(TOKEN) ?? [];
  const isAnchored = /^\^[^|*?{][^|]*$/.test(pattern);
  // OPTIMIZATION: such patterns check encoded files, whose millions of places would use up the time limit on a busy machine.
  const outline = tokens.map((token) => (token[0] === '(' || QUANTIFIER.test(token) ? token : 'c')).join('');
  if (isAnchored && ONE_RUN.test(outline)) {
    const native = new RegExp(tokens.map(respell).join(''), 'u');
    return (text) => native.test(text);
  }
  tokens.reverse();

  /** One character, or an anchor. */
  function single(token: string, flags: string): Piece {
    const native = new RegExp(respell(token), `${flags}uy`);
    return (text, starts) => {
      const ends: number[] = [];
      for (const place of starts) {
        checkTime();
        native.lastIndex = place;
        if (native.test(text)) ends.push(native.lastIndex);
      }
      return ends;
    };
  }

  /** Reads up to `closing`, which for the whole pattern is the end. */
  function group(flags: string, closing?: string): Piece {
    let pieces: Piece[] = [];
    const choices = [pieces];
    for (let token = tokens.pop(); token !== closing; token = tokens.pop()) {
      if (token === undefined) throw new SyntaxError('A group is not closed');
      const quantifier = QUANTIFIER.exec(token);
      if (token === '|') choices.push((pieces = []));
      else if (quantifier && pieces.length > 0) pieces.push(repeat(pieces.pop()!, quantifier));
      else if (token[0] !== '(') pieces.push(single(token, flags));
      else if (/[=!]$/.test(token)) pieces.push(lookAround(group(flags, ')'), token));
      else pieces.push(group(addFlags(flags, GROUP_FLAGS.exec(token)?.[1]), ')'));
    }
    return (text, starts) => {
      checkTime();
      const ends = choices.map((choice) => choice.reduce((places, piece) => piece(text, places), starts));
      return ends.reduce(union);
    };
  }

  const whole = group(LEADING_FLAGS.exec(pattern)?.[1] ?? '');
  return (text) => whole(text, isAnchored ? [0] : everyPlace(text)).length > 0;
}
