import { CHARS_PER_TURN, giveTurn } from '../turns.js';

/** Longer queries are matched by their beginning, which bounds the work for each character of the page. */
const MAX_QUERY_CHARS = 100;
const MAX_WORDS = 12;
/** Far more than one result can show. The next offset leads to the rest. */
export const MAX_MATCHES = 2000;
/** Words that stand further apart than this are not found together. */
export const NEAR_CHARS = 300;
/** No query of that length can match more, with all its gaps and marks. */
const MAX_MATCH_CHARS = 4096;

/** A text to search, from an offset on. */
export interface Haystack {
  text: string;
  from: number;
  signal: AbortSignal;
}

export interface Matches {
  /** Where each begins, in rising order. */
  offsets: number[];
  /** `'some'` says that no passage has all of the words. */
  kind: 'phrase' | 'all' | 'some';
}

/** The marks of emphasis or code, which Markdown may put beside punctuation. */
const MARKS = '[*`]{0,4}';
/** Characters that a page may write for one another. */
const LOOKALIKES = ["'‘’", '"“”', '-‐‑–'];

/** The blocks of Latin and Greek letters with accents. */
const ACCENTED_BLOCKS = [
  [0xc0, 0x24f],
  [0x386, 0x3ce],
  [0x1e00, 0x1eff],
] as const;
const ACCENT = '[\\u0300-\\u036f]';

let accentedForms: Map<string, string> | undefined;

function withoutAccents(text: string): string {
  return text
    .normalize('NFD')
    .replace(/(?<=[a-zα-ω])[\u0300-\u036f]+/gi, '')
    .normalize('NFC');
}

/** For each plain letter in lower case, the letters that are made of it and accents. */
function listAccentedForms(): Map<string, string> {
  const forms = new Map<string, string>();
  for (const [first, last] of ACCENTED_BLOCKS) {
    for (let code = first; code <= last; code++) {
      const letter = String.fromCharCode(code);
      const plain = withoutAccents(letter);
      if (plain !== letter) forms.set(plain.toLowerCase(), (forms.get(plain.toLowerCase()) ?? '') + letter);
    }
  }
  return forms;
}

/** As in a browser's search, a letter stands for itself with any accent, whether composed or not. */
function letterPattern(letter: string): string {
  const forms = (accentedForms ??= listAccentedForms()).get(letter.toLowerCase());
  return forms ? `[${letter}${forms}]${ACCENT}{0,2}` : letter;
}

/**
 * A pattern for a word in any of the ways that a page, or its Markdown, may write it. No optional piece can match what
 * the piece after it matches, so there is never more than one way to try, and no query makes the search backtrack.
 */
function patternOf(word: string): string {
  return word.replace(/(\p{L})|[^\p{L}\p{N}\p{M}]+/gu, (run, letter: string | undefined, at: number) => {
    if (letter) return letterPattern(letter);
    const characters = Array.from(run, (character) => {
      const group = LOOKALIKES.find((each) => each.includes(character));
      const literal = group ? `[${group}]` : `\\u{${character.codePointAt(0)!.toString(16)}}`;
      // Markdown escapes punctuation with a backslash.
      return run.includes('\\') ? literal : `\\\\?${literal}`;
    });
    const isInner = at > 0 && at + run.length < word.length;
    return isInner && !/[*`]/.test(run) ? MARKS + characters.join('') + MARKS : characters.join('');
  });
}

/** Calls `visit` with each match until it returns false. A long text is searched in windows, with a turn after each. */
async function scan(
  { text, from, signal }: Haystack,
  source: string,
  visit: (offset: number, match: RegExpExecArray) => boolean,
): Promise<void> {
  const pattern = new RegExp(source, 'giu');
  for (let start = from; start < text.length;) {
    if (start > from) await giveTurn(signal);
    const window = text.slice(start, start + CHARS_PER_TURN + MAX_MATCH_CHARS);
    let searched = CHARS_PER_TURN;
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(window)) && match.index < CHARS_PER_TURN;) {
      if (!visit(start + match.index, match)) return;
      searched = Math.max(searched, pattern.lastIndex);
    }
    start += searched;
  }
}

async function findPhrase(haystack: Haystack, words: readonly string[]): Promise<number[]> {
  const offsets: number[] = [];
  // Between two words there may be the marks of emphasis or code, unless the second word begins with one.
  const gapBefore = (word: string): string => (/^[*_`]/.test(word) ? '\\s{1,40}' : '[\\s*_`]{1,40}');
  const source = words.map((word, index) => (index > 0 ? gapBefore(word) : '') + patternOf(word)).join('');
  await scan(haystack, source, (offset) => offsets.push(offset) < MAX_MATCHES);
  return offsets;
}

/** The places where the most of the words stand close together, in any order. */
async function findWords(haystack: Haystack, words: readonly string[]): Promise<Matches> {
  const source = words.map((word) => `(${patternOf(word)})`).join('|');
  const lastSeen = words.map(() => -Infinity);
  let offsets: number[] = [];
  let best = 1;
  await scan(haystack, source, (index, match) => {
    lastSeen[match.indexOf(match[0], 1) - 1] = index;
    const near = lastSeen.filter((offset) => offset >= index - NEAR_CHARS);
    if (near.length > best) [best, offsets] = [near.length, []];
    const first = Math.min(...near);
    if (near.length === best && offsets.length < MAX_MATCHES && first > (offsets.at(-1) ?? -1)) offsets.push(first);
    return true;
  });
  return { offsets, kind: best === words.length ? 'all' : 'some' };
}

/** Looks for the query as a phrase, whatever its letter case and accents, and failing that for its words. */
export async function findMatches(haystack: Haystack, query: string): Promise<Matches> {
  const phrase = withoutAccents(query.slice(0, MAX_QUERY_CHARS))
    .replace(/^"(.+)"$/, '$1')
    .trim()
    .split(/\s+/);
  const offsets = phrase[0] ? await findPhrase(haystack, phrase) : [];
  // One or two Latin letters are found inside almost any word.
  const words = [
    ...new Set(
      phrase
        .join(' ')
        .toLowerCase()
        .match(/[\p{L}\p{N}\p{M}_]+/gu),
    ),
  ].filter((word) => !/^[a-z]{1,2}$/.test(word));
  if (offsets.length > 0 || words.length === 0) return { offsets, kind: 'phrase' };
  // The longest come first, so that a word is not hidden by another that it begins with.
  return findWords(haystack, words.toSorted((one, other) => other.length - one.length).slice(0, MAX_WORDS));
}
