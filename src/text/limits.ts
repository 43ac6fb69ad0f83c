import { badOption, checkCallback, checkChoice, checkCount, checkKeys } from '../core/options.js';

/** About 12,000 tokens of English. */
export const DEFAULT_MAX_CHARS = 50_000;

/** How much to keep. Every limit given holds, and each includes the marker. */
export interface TruncateOptions {
  /** The most UTF-16 units. Default: 50,000, unless `maxBytes` or `maxTokens` bounds the size. */
  maxChars?: number | undefined;
  /** The most bytes, as UTF-8. */
  maxBytes?: number | undefined;
  /** The most lines. LF, CRLF and CR each end a line. */
  maxLines?: number | undefined;
  /** The most tokens, as `countTokens` counts them. */
  maxTokens?: number | undefined;
  /** Your model's token counter. It sees pieces near the size of the result, not the whole of a long input. */
  countTokens?: ((text: string) => number) | undefined;
  /** The end to keep. Default: `'head'`. */
  keep?: 'head' | 'tail' | 'both' | undefined;
  /** Where to start: the `nextOffset` of the page before. Default: 0. */
  offset?: number | undefined;
}

/** Checked options, with all the limits folded into one measure. */
export interface Limits {
  keep: 'head' | 'tail' | 'both';
  offset: number | undefined;
  /** A length near the longest that fits, where searches start. */
  guess: number;
  /** The share that `text` uses of its tightest limit. It fits if that is at most 1. */
  fullness(text: string): number;
}

const OPTIONS = ['maxChars', 'maxBytes', 'maxLines', 'maxTokens', 'countTokens', 'keep', 'offset'];
const LINE_END = /\r\n?|\n/g;
let encoder: TextEncoder | undefined;
let scratch: Uint8Array | undefined;

function countBytes(text: string): number {
  encoder ??= new TextEncoder();
  scratch ??= new Uint8Array(1 << 16);
  let bytes = 0;
  for (let index = 0; index < text.length;) {
    const { read, written } = encoder.encodeInto(text.slice(index), scratch);
    index += read;
    bytes += written;
  }
  return bytes;
}

function countLines(text: string): number {
  let lines = 1;
  for (LINE_END.lastIndex = 0; LINE_END.test(text) && LINE_END.lastIndex < text.length;) lines++;
  return lines;
}

export function resolveLimits(options: TruncateOptions): Limits {
  const { countTokens, offset } = checkKeys('options', options, OPTIONS);
  // `maxLines` does not bound the size, since one line can be of any length.
  const otherLimit = options.maxBytes ?? options.maxTokens;
  const maxChars = checkCount('maxChars', options.maxChars ?? (otherLimit ? Infinity : DEFAULT_MAX_CHARS));
  const maxBytes = checkCount('maxBytes', options.maxBytes ?? Infinity);
  const maxLines = checkCount('maxLines', options.maxLines ?? Infinity);
  const maxTokens = checkCount('maxTokens', options.maxTokens ?? Infinity);
  if (!checkCallback('countTokens', countTokens) && maxTokens < Infinity) {
    badOption('countTokens', 'a function when maxTokens is set', countTokens);
  }
  return {
    keep: checkChoice('keep', options.keep ?? 'head', ['head', 'tail', 'both']),
    offset: offset === undefined ? offset : checkCount('offset', offset, 0),
    guess: Math.min(maxChars, maxBytes, maxLines * 64, maxTokens * 4),
    fullness(text) {
      let share = text.length / maxChars;
      if (maxBytes < Infinity) share = Math.max(share, countBytes(text) / maxBytes);
      if (maxLines < Infinity) share = Math.max(share, countLines(text) / maxLines);
      if (!countTokens || maxTokens === Infinity || share > 1) return share;
      const tokens = countTokens(text);
      if (!Number.isFinite(tokens)) badOption('the result of countTokens', 'a number', tokens);
      return Math.max(share, tokens / maxTokens);
    },
  };
}

export function takeEnd(text: string, size: number, fromEnd: boolean): string {
  return fromEnd ? text.slice(Math.max(0, text.length - size)) : text.slice(0, size);
}

/** A length at which one end of `text` overflows, found without measuring much more. 0 if the whole text fits. */
export function overflowLength(text: string, limits: Limits, fromEnd: boolean = false): number {
  // A piece stands for the whole only if it is much shorter: a word cut in two can take more tokens than it did whole.
  for (let size = limits.guess + 1; size * 2 < text.length; size *= 2) {
    if (limits.fullness(takeEnd(text, size, fromEnd)) > 1) return size;
  }
  return limits.fullness(text) > 1 ? text.length : 0;
}

/** The largest size below `tooLarge` whose fullness is at most 1, or 0. */
export function largestFit(tooLarge: number, fullnessAt: (size: number) => number): number {
  let fits = 0;
  let aim = tooLarge;
  for (let probes = 0; tooLarge - fits > 1; probes++) {
    const size = Math.max(fits + 1, Math.min(tooLarge - 1, Math.floor(aim)));
    const share = fullnessAt(size);
    if (share > 1) tooLarge = size;
    else fits = size;
    // Fullness is nearly proportional to size, so scaling lands in three or four probes. Halving is the safety net.
    aim = probes < 4 && share > 0 ? size / share : (fits + tooLarge) / 2;
  }
  return fits;
}
