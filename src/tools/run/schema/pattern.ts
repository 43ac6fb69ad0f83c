// A stranger may write a schema's pattern and a model writes the text, so `RegExp`, which can backtrack for years and
// cannot be stopped, is given only one character at a time. Here each piece of a pattern maps the set of places where
// it may start to the set of places where it may end, so no piece tries one place twice in a pass.

type Places = Set<number>;
type Piece = (text: string, starts: Places) => Places;

/** A quantifier, the opening of a group, a class, an escape, or any one character. */
const TOKEN =
  /(?:[*+?]|\{\d+,?\d*\})\??|\((?:\?(?::|<?[=!]|P?<\w+>))?|\[(?:\\[^]|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|ud[89ab]..\\u....|u....|x..|c.|[^])|[^]/giu;
const QUANTIFIER = /^(?:([*+?])|\{(\d+)(,?)(\d*)\})/;
const LEADING_FLAGS = /^\(\?([ims]+)\)/;

/** What other languages allow and JavaScript's Unicode mode does not. Their schemas say these things. */
const SPELLINGS: Readonly<Record<string, string>> = {
  '\\A': '^',
  '\\Z': '$',
  '\\z': '$',
  '{': '\\{',
  '}': '\\}',
  ']': '\\]',
};

/** Likewise `\_` and `[\w-.]`. */
function respell(token: string): string {
  return (SPELLINGS[token] ?? token).replace(/\\[wds]-|\\./gi, (escape) => {
    if (escape.length === 3) return `${escape.slice(0, 2)}\\x2d`;
    return /[ !"#%&',\-:;<=>@_`~]/.test(escape) ? `\\x${escape.charCodeAt(1).toString(16)}` : escape;
  });
}

function everyPlace(text: string): Places {
  const places = new Set([0]);
  let place = 0;
  for (const character of text) places.add((place += character.length));
  return places;
}

function repeat(piece: Piece, [, sign, least, comma, most]: RegExpExecArray): Piece {
  const min = sign ? Number(sign === '+') : Number(least);
  const max = sign === '?' ? 1 : sign || comma ? Number(most || Infinity) : min;
  return (text, starts) => {
    const ends: Places = new Set();
    for (let count = 0, fresh = starts; fresh.size > 0; count++) {
      if (count >= min) {
        const reached = fresh;
        fresh = new Set();
        for (const place of reached) if (ends.size < ends.add(place).size) fresh.add(place);
      }
      if (count === max) break;
      fresh = piece(text, fresh);
    }
    return ends;
  };
}

function lookAround(piece: Piece, opening: string): Piece {
  return (text, starts) => {
    const behind = opening.includes('<') && piece(text, everyPlace(text));
    const holds = (place: number): boolean => (behind ? behind.has(place) : piece(text, new Set([place])).size > 0);
    return new Set([...starts].filter((place) => holds(place) === opening.endsWith('=')));
  };
}

/**
 * Makes the test that `RegExp` would, without backtracking. `checkTime` is called all along, and may throw to end it.
 * Throws for a pattern that is broken or has a backreference.
 */
export function compilePattern(pattern: string, checkTime: () => void): (text: string) => boolean {
  const flags = LEADING_FLAGS.exec(pattern)?.[1] ?? '';
  const tokens = (pattern.replace(LEADING_FLAGS, '').match(TOKEN) ?? []).reverse();

  /** One character, or an anchor. */
  function single(token: string): Piece {
    const native = new RegExp(respell(token), `${flags}uy`);
    return (text, starts) => {
      const ends: Places = new Set();
      for (const place of starts) {
        checkTime();
        native.lastIndex = place;
        if (native.test(text)) ends.add(native.lastIndex);
      }
      return ends;
    };
  }

  /** Reads up to `closing`, which for the whole pattern is the end. */
  function group(closing?: string): Piece {
    let pieces: Piece[] = [];
    const choices = [pieces];
    for (let token = tokens.pop(); token !== closing; token = tokens.pop()) {
      if (token === undefined) throw new SyntaxError('A group is not closed');
      const quantifier = QUANTIFIER.exec(token);
      if (token === '|') choices.push((pieces = []));
      else if (quantifier && pieces.length > 0) pieces.push(repeat(pieces.pop()!, quantifier));
      else if (token[0] !== '(') pieces.push(single(token));
      else pieces.push(/[=!]$/.test(token) ? lookAround(group(')'), token) : group(')'));
    }
    return (text, starts) => {
      checkTime();
      const ends = choices.map((choice) => choice.reduce((places, piece) => piece(text, places), starts));
      return ends.reduce((all, more) => new Set([...all, ...more]));
    };
  }

  const whole = group();
  const isAnchored = /^\^[^|*?{][^|]*$/.test(pattern);
  return (text) => whole(text, isAnchored ? new Set([0]) : everyPlace(text)).size > 0;
}
