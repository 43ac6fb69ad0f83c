// The usual names of tags and attributes. They have the same numbers on every page, and a trie finds them while they
// are scanned, with no string made and nothing to compare afterwards. The list affects only speed.
import { isAsciiLetter, isSpace } from './characters.js';

const NAMES = `a abbr article aside b blockquote body br button caption circle cite code dd defs details div dl dt em
  figcaption figure font footer form g h1 h2 h3 h4 h5 h6 head header hr html i iframe img input label li link main meta
  nav noscript ol option p path picture pre rect script section select small source span strong style sub summary sup svg
  table tbody td template textarea th thead time title tr u ul use video
  alt aria-controls aria-expanded aria-hidden aria-label async charset class colspan content crossorigin d data-id
  data-src data-testid decoding defer dir fill fill-rule for height hidden href id itemprop lang loading media name
  placeholder property rel role sizes src srcset stroke stroke-width tabindex target type value viewbox width xmlns`;

/**
 * By number. Zero has no name. As the keys of an object they are the engine's own copies, which compare by pointer with
 * a literal in our code.
 */
export const KNOWN_NAMES: readonly string[] = /* @__PURE__ */ Object.keys(
  /* @__PURE__ */ Object.fromEntries(/* @__PURE__ */ ` ${NAMES}`.split(/\s+/).map((name) => [name, 0])),
);

/** The kinds of character in a name. Those above `other` are the hyphen, the digits 1 to 6 and the letters. */
export const NameCharacter = { end: 0, equals: 1, other: 2 } as const;
const KINDS = 36;

function kindOf(code: number): number {
  if (isAsciiLetter(code)) return 9 + (code & 31);
  if (code >= 49 && code <= 54) return code - 45;
  if (isSpace(code) || code === 47 || code === 62) return NameCharacter.end;
  return code === 61 ? NameCharacter.equals : code === 45 ? 3 : NameCharacter.other;
}

/** By ASCII code. */
export const NAME_CHARACTERS: Uint8Array = /* @__PURE__ */ new Uint8Array(128).map((_, code) => kindOf(code));

export const TRIE_ROOT = KINDS;

/**
 * A state is the start of a row. The row gives the next state for each kind of character, and under `end` the number of
 * the name that has been read. State zero leads only to itself.
 */
export const NAME_TRIE: Uint16Array = /* @__PURE__ */ buildTrie();

function buildTrie(): Uint16Array {
  const trie = new Uint16Array(NAMES.length * KINDS);
  let lastState = TRIE_ROOT;
  KNOWN_NAMES.forEach((name, id) => {
    let state = TRIE_ROOT;
    for (let at = 0; at < name.length; at++)
      state = trie[state + NAME_CHARACTERS[name.charCodeAt(at)]!]! ||= lastState += KINDS;
    trie[state + NameCharacter.end] = id;
  });
  return trie;
}
