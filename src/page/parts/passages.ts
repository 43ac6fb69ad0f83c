// What the model is shown of the places that a search found.
import { splitsPair } from '../../text/internal.js';
import type { PageText } from '../page-text.js';
import { breakBefore, lastIndexUpTo } from './breaks.js';
import { MAX_MATCHES, NEAR_CHARS } from './find.js';
import { labelOf } from './outline.js';

const CHARS_BEFORE = 200;
const CHARS_AFTER = 400;
/** A match in a heading brings the beginning of its section. */
const SECTION_CHARS = 2500;
/** A line that a link can lead to, and that has the match this near its start, is taken for the definition of a term. */
const TERM_PREFIX_CHARS = 16;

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
