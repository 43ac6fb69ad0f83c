import type { HeadingPosition, Outline } from '../../html/internal.js';
import { splitsPair } from '../../text/internal.js';

const MAX_HEADING_CHARS = 80;
const COMPLETE = 'Outline:';
const PARTIAL = 'Outline (some headings are left out; find searches them all):';

/** A stranger's words on one line of bounded length. */
export function shorten(text: string, maxChars: number): string {
  const line = text
    .slice(0, 2 * maxChars)
    .replace(/\s+/g, ' ')
    .trim();
  if (line.length <= maxChars) return line;
  return `${line.slice(0, maxChars - 1 - Number(splitsPair(line, maxChars - 1)))}…`;
}

/** A heading's words, without the sign that many sites add as a link to it. */
export function labelOf({ text }: HeadingPosition): string {
  return shorten(text, MAX_HEADING_CHARS).replace(/ #$| ?[¶§]$/, '');
}

const lineOf = (heading: HeadingPosition): string =>
  `\n${'#'.repeat(heading.level)} ${labelOf(heading)} (offset ${heading.offset})`;
/** At least the length of the heading's line. */
const sizeOf = (headings: readonly HeadingPosition[]): number =>
  headings.reduce(
    (sum, { level, text, offset }) => sum + level + Math.min(text.length, MAX_HEADING_CHARS) + `${offset}`.length + 12,
    0,
  );

/** Takes whole levels from the top while they fit. Of the first level that does not, it takes an even sample. */
function chooseHeadings(headings: readonly HeadingPosition[], maxChars: number): HeadingPosition[] {
  let chosen: HeadingPosition[] = [];
  for (let level = 1; level <= 6; level++) {
    const all = headings.filter((heading) => heading.level === level);
    const room = maxChars - sizeOf(chosen);
    let sample = all;
    for (
      let step = Math.ceil(sizeOf(all) / room);
      sample.length > 0 && sizeOf(sample) > room;
      step = Math.ceil(step * 1.25)
    ) {
      sample = all.filter((_, index) => (index + 1) % step === 0);
    }
    chosen = chosen.concat(sample);
    if (sample !== all) break;
  }
  return chosen.toSorted((one, other) => one.offset - other.offset);
}

/** The headings of a page with their offsets, in at most `maxChars`, or '' if there is nothing to list. */
export function writeOutline({ headings }: Outline, maxChars: number): string {
  const named = headings.filter(({ text }) => text !== '');
  const chosen = maxChars > PARTIAL.length ? chooseHeadings(named, maxChars - PARTIAL.length) : [];
  if (chosen.length === 0) return '';
  return (chosen.length < named.length ? PARTIAL : COMPLETE) + chosen.map(lineOf).join('');
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/**
 * Where the section that begins at `start` ends, with the sections after it that make up `minChars`. If no heading is
 * at `start`, any heading ends it. Undefined if it runs to the end of the page.
 */
export function sectionEnd({ headings }: Outline, start: number, minChars: number): number | undefined {
  const ownLevel = headings.find(({ offset }) => offset === start)?.level ?? Infinity;
  return headings.find(({ level, offset }) => level <= ownLevel && offset >= start + minChars)?.offset;
}

/** Where the section that a URL's `#fragment` names begins, or undefined if the text has none of that name. */
export function findFragment({ anchors, headings }: Outline, hash: string): number | undefined {
  // What follows `:~:` is a directive for the browser, and no part of the name.
  const written = hash.slice(1).split(':~:')[0]!;
  const name = percentDecoded(written);
  const anchor = anchors.get(written) ?? anchors.get(name);
  if (anchor !== undefined) return anchor;
  if (/^(?:top)?$/i.test(name)) return 0;
  // Markdown files have no ids, and many sites let a script make them from the headings.
  const letters = lettersOf(name);
  return letters ? headings.find(({ text }) => lettersOf(text) === letters)?.offset : undefined;
}
