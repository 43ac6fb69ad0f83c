import { checkString } from '../core/options.js';
import { splitsPair, wholeGraphemes } from './graphemes.js';
import { largestFit, overflowLength, resolveLimits, takeEnd, type Limits, type TruncateOptions } from './limits.js';

/** What is left after truncation. */
export interface Truncated {
  /** The kept text, with a marker where something is left out. */
  text: string;
  /** Whether anything from `offset` on is left out. */
  truncated: boolean;
  /** How many UTF-16 units are left out, not counting those before `offset`. */
  omitted: number;
  /** The `offset` of the next page. Undefined on the last page, and unless `keep` is `'head'`. */
  nextOffset: number | undefined;
}

/** The two ends of a text that does not fit, each long enough to overflow the limits. */
export interface Ends {
  head: string;
  tail: string;
  /** The length of the text from `start` on. */
  length: number;
  /** Where `head` begins in the input. */
  start: number;
}

export const omissionMarker = (count: number, unit: string): string => `[${count} ${unit} omitted]`;

/** From the most telling to the shortest. The first that leaves room for some text is used. */
const JOINS: readonly ((head: string, omitted: number, tail: string) => string)[] = [
  (head, omitted, tail) =>
    head +
    (head && !head.endsWith('\n') ? '\n' : '') +
    omissionMarker(omitted, 'characters') +
    (tail && !tail.startsWith('\n') ? '\n' : '') +
    tail,
  (head, omitted, tail) => `${head}(+${omitted})${tail}`,
  (head, _omitted, tail) => `${head}…${tail}`,
  (head, _omitted, tail) => head + tail,
];

/** A copy that holds no reference to the string that `text` was sliced from. */
export function detach(text: string): string {
  // The engine also keeps the subject of the last match, for RegExp.input.
  /(?:)/.test('');
  return text.length < 2 ? text : [text[0], text.slice(1)].join('');
}

/** The longest run of whole graphemes from one end of `text` that fits once `render` has added the rest. */
function longestEnd(text: string, limits: Limits, fromEnd: boolean, render: (kept: string) => string): string {
  const fullnessAt = (size: number): number => limits.fullness(render(takeEnd(text, size, fromEnd)));
  const size = largestFit(overflowLength(text, limits, fromEnd) || text.length, fullnessAt);
  let whole = wholeGraphemes(text, size, fromEnd);
  // Less text can take more room, in tokens or in the marker's digits, so a size that moved is measured again.
  while (whole > 0 && whole < size && fullnessAt(whole) > 1) whole = wholeGraphemes(text, whole - 1, fromEnd);
  return takeEnd(text, whole, fromEnd);
}

export function cutEnds(ends: Ends, limits: Limits): Truncated {
  const { keep } = limits;
  let head = '';
  let tail = '';
  let text = '';
  for (const join of JOINS) {
    const render = (first: string, last: string): string => join(first, ends.length - first.length - last.length, last);
    // Measuring the head twice over leaves half of the room to the tail.
    if (keep === 'both') head = longestEnd(ends.head, limits, false, (kept) => join(kept, ends.length, kept));
    if (keep === 'head') head = longestEnd(ends.head, limits, false, (kept) => render(kept, ''));
    else tail = longestEnd(ends.tail, limits, true, (kept) => render(head, kept));
    if (keep === 'head' ? head : tail) {
      text = render(head, tail);
      break;
    }
    head = '';
  }
  if (!text && keep === 'head' && limits.offset !== undefined) {
    throw new TypeError('The limit is too small to page: the next character does not fit');
  }
  return {
    text: detach(text),
    truncated: true,
    omitted: ends.length - head.length - tail.length,
    nextOffset: keep === 'head' ? ends.start + head.length : undefined,
  };
}

/** Truncates `rest`, which is the input from `start` on. */
export function cutText(rest: string, start: number, limits: Limits): Truncated {
  if (overflowLength(rest, limits)) return cutEnds({ head: rest, tail: rest, length: rest.length, start }, limits);
  return { text: start ? detach(rest) : rest, truncated: false, omitted: 0, nextOffset: undefined };
}

/**
 * Cuts text to a limit in characters, bytes, lines or tokens. The marker that says how much is left out is inside the
 * limit, and no grapheme is split. The cost depends on the size of the result, not of the input.
 *
 * @throws A `TypeError` for a bad or unknown option, and when paging under a limit too small for the next character.
 * @example
 * ```ts
 * import { truncate, type Truncated } from 'agent-cordon/text';
 *
 * declare const log: string;
 *
 * console.log(truncate(log, { maxLines: 40, keep: 'both' }).text);
 *
 * for (let offset: number | undefined = 0; offset !== undefined; ) {
 *   const page: Truncated = truncate(log, { maxChars: 2000, offset });
 *   console.log(page.text);
 *   offset = page.nextOffset;
 * }
 * ```
 */
export function truncate(text: string, options: TruncateOptions = {}): Truncated {
  checkString('text', text);
  const limits = resolveLimits(options);
  const { offset = 0 } = limits;
  const start = offset - Number(splitsPair(text, offset));
  return cutText(text.slice(start), start, limits);
}
