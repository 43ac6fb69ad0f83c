import { splitsPair } from '../../text/internal.js';
import type { PageText } from '../page-text.js';
import { breakBefore, lastIndexUpTo } from './breaks.js';
import { labelOf } from './outline.js';

/** Longer queries are matched by their beginning, which bounds the work for each character of the page. */
const MAX_QUERY_CHARS = 100;
const MAX_WORDS = 12;
/** Far more than one result can show. The next offset leads to the rest. */
const MAX_MATCHES = 2000;
/** Words that stand further apart than this are not found together. */
const NEAR_CHARS = 300;
const CHARS_BEFORE = 200;
const CHARS_AFTER = 400;
/** A match in a heading brings the beginning of its section. */
const SECTION_CHARS = 2500;
/** A line that a link can lead to, and that has the match this near its start, is taken for the definition of a term. */
const TERM_PREFIX_CHARS = 16;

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

/**
 * A pattern for a word in any of the ways that a page, or its Markdown, may write it. No optional piece can match what
 * the piece after it matches, so there is never more than one way to try, and no query makes the search backtrack.
 */
function patternOf(word: string): string {
  return word.replace(/[^\p{L}\p{N}\p{M}]+/gu, (run, at: number) => {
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

function findPhrase(text: string, words: readonly string[], from: number): number[] {
  const offsets: number[] = [];
  // Between two words there may be the marks of emphasis or code, unless the second word begins with one.
  const gapBefore = (word: string): string => (/^[*_`]/.test(word) ? '\\s{1,40}' : '[\\s*_`]{1,40}');
  const source = words.map((word, index) => (index > 0 ? gapBefore(word) : '') + patternOf(word)).join('');
  const pattern = new RegExp(source, 'giu');
  pattern.lastIndex = from;
  for (let match; offsets.length < MAX_MATCHES && (match = pattern.exec(text));) offsets.push(match.index);
  return offsets;
}

/** The places where the most of the words stand close together, in any order. */
function findWords(text: string, words: readonly string[], from: number): Matches {
  const pattern = new RegExp(words.map((word) => `(${patternOf(word)})`).join('|'), 'giu');
  const lastSeen = words.map(() => -Infinity);
  let offsets: number[] = [];
  let best = 1;
  pattern.lastIndex = from;
  for (let match; (match = pattern.exec(text));) {
    const { index } = match;
    lastSeen[match.indexOf(match[0], 1) - 1] = index;
    const near = lastSeen.filter((offset) => offset >= index - NEAR_CHARS);
    if (near.length > best) [best, offsets] = [near.length, []];
    const first = Math.min(...near);
    if (near.length === best && offsets.length < MAX_MATCHES && first > (offsets.at(-1) ?? -1)) offsets.push(first);
  }
  return { offsets, kind: best === words.length ? 'all' : 'some' };
}

/** Looks for the query as a phrase, whatever its letter case, and failing that for its words. */
export function findMatches(text: string, query: string, from: number): Matches {
  const phrase = query
    .normalize('NFC')
    .slice(0, MAX_QUERY_CHARS)
    .replace(/^"(.+)"$/, '$1')
    .trim()
    .split(/\s+/);
  const offsets = phrase[0] ? findPhrase(text, phrase, from) : [];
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
  return findWords(text, words.toSorted((one, other) => other.length - one.length).slice(0, MAX_WORDS), from);
}

interface Passage {
  start: number;
  end: number;
  /** The heading that it stands under, unless it begins with that heading. */
  section: string;
  isHeading: boolean;
}

/** The text around a match, from the start of a line where one is near, in at most `maxChars`. */
function passageAt(page: PageText, match: number, earliest: number, maxChars: number): Passage {
  const { text } = page;
  const { headings } = page.outline;
  const index = lastIndexUpTo(headings, match, ({ offset }) => offset);
  const heading = headings[index];
  const lowest = Math.max(earliest, heading?.offset ?? 0, match - Math.min(CHARS_BEFORE, maxChars >> 2));
  const before = text.slice(lowest, match);
  const isHeading = lowest === heading?.offset && !before.includes('\n');
  const isLineStart = lowest === 0 || text[lowest - 1] === '\n';
  const skipped = isLineStart ? '' : (/^[^\n]*\n+/.exec(before) ?? /^\S*\s+/.exec(before))?.[0];
  const start = lowest + (skipped?.length ?? Number(splitsPair(text, lowest)));

  const next = isHeading
    ? headings.slice(index + 1, index + 100).find(({ level }) => level <= heading.level)
    : headings[index + 1];
  const limit = Math.min(start + maxChars, match + (isHeading ? SECTION_CHARS : CHARS_AFTER + NEAR_CHARS));
  // The break is looked for well after the match, so that the words that were found are never cut off.
  const end =
    next && next.offset <= limit
      ? next.offset
      : breakBefore(page, Math.min(match + NEAR_CHARS, (match + limit) >> 1), limit);
  return { start, end, section: heading && heading.offset < start ? labelOf(heading) : '', isHeading };
}

export interface Passages {
  text: string;
  /** Where to look on from, if some matches were not shown. */
  nextOffset: number | undefined;
}

/** Writes as many passages as fit. From the top of a page, matching headings and defined terms come first. */
export function writePassages(page: PageText, matches: readonly number[], from: number, maxChars: number): Passages {
  const shown: Passage[] = [];
  let text = '';
  const isShown = (match: number): boolean => shown.some(({ start, end }) => start <= match && match < end);
  function add(passage: Passage, room: number): boolean {
    const label = `[offset ${passage.start}${passage.section && maxChars >= 1000 ? `, under: ${passage.section}` : ''}]`;
    const added = `${text && '\n\n'}${label}\n${page.text.slice(passage.start, passage.end).trimEnd()}`;
    if (shown.length > 0 && text.length + added.length > room) return false;
    text += added;
    shown.push(passage);
    return true;
  }

  const passageChars = Math.max(1, maxChars >> 1);
  const targets = new Set(from === 0 ? page.outline.anchors.values() : []);
  for (const match of from === 0 ? matches : []) {
    if (isShown(match)) continue;
    const prefix = page.text.slice(Math.max(0, match - TERM_PREFIX_CHARS), match);
    const lineStart = match - prefix.length + prefix.lastIndexOf('\n') + 1;
    const isTerm = targets.has(lineStart);
    const passage = passageAt(page, match, isTerm ? lineStart : 0, passageChars);
    if ((isTerm || passage.isHeading) && !add(passage, maxChars * 0.75)) break;
  }
  for (const match of matches) {
    if (isShown(match)) continue;
    const earliest = Math.max(from, ...shown.map(({ end }) => (end <= match ? end : 0)));
    // Offset 0 would ask for this very result again.
    if (!add(passageAt(page, match, earliest, passageChars), maxChars)) return { text, nextOffset: Math.max(1, match) };
  }
  return { text, nextOffset: matches.length < MAX_MATCHES ? undefined : matches.at(-1)! + 1 };
}
