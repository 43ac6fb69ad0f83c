import { splitsPair, wholeGraphemes } from './graphemes.js';
import { overflowLength, resolveLimits, type TruncateOptions } from './limits.js';
import { cutEnds, cutText, detach, type Truncated } from './truncate.js';

/** How far the buffer may grow between two attempts to shorten it. */
const SLACK = 1 << 16;

/**
 * {@link truncate} for a stream of strings or UTF-8 bytes, in memory bounded by the limits and the size of a chunk.
 * It reads to the end, to count what is left out, so end or abort a source that could run forever.
 *
 * @throws A `TypeError` for a bad or unknown option, and whatever the source throws.
 * @example
 * ```ts
 * import { createReadStream } from 'node:fs';
 * import { truncateStream } from 'agent-cordon/text';
 *
 * const { text } = await truncateStream(createReadStream('build.log'), { maxLines: 50, keep: 'tail' });
 * console.log(text);
 * ```
 */
export async function truncateStream(
  source: AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>,
  options: TruncateOptions = {},
): Promise<Truncated> {
  const limits = resolveLimits(options);
  const decoder = new TextDecoder();
  let start = limits.offset ?? 0;
  let total = 0;
  let lastSkipped = '';
  let head: string | undefined;
  let buffer = '';
  let shortenAt = SLACK;

  function append(text: string): void {
    const skip = start - total;
    total += text.length;
    if (skip >= text.length) {
      lastSkipped = text.at(-1) ?? lastSkipped;
      return;
    }
    if (skip >= 0) {
      const splits = splitsPair(lastSkipped + text, lastSkipped.length + skip);
      start -= Number(splits);
      text = (lastSkipped + text).slice(lastSkipped.length + skip - Number(splits));
    }
    if (head !== undefined && limits.keep === 'head') return;
    buffer += text;
    if (buffer.length >= shortenAt) shorten();
  }

  function shorten(): void {
    const needed = overflowLength(buffer, limits, limits.keep !== 'head');
    if (needed > 0 && needed < buffer.length / 2) {
      head ??= buffer;
      // Dropping whole graphemes keeps the pairing of flag letters as it is in the full text.
      buffer = detach(buffer.slice(wholeGraphemes(buffer, buffer.length - needed * 2, false)));
    }
    shortenAt = buffer.length * 2 + SLACK;
  }

  for await (const chunk of source) append(typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true }));
  append(decoder.decode());
  if (head === undefined) return cutText(buffer, start, limits);
  return cutEnds({ head, tail: buffer, length: total - start, start }, limits);
}
