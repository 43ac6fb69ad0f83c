import { Buffer } from 'node:buffer';
import { gunzipSync } from 'node:zlib';
import type { BodySink } from './response-body.js';

/** Up to these sizes, decoding holds up the event loop for about a millisecond at most. */
const MAX_WHOLE_BYTES = 32 * 1024;
const MAX_WHOLE_DECODED_BYTES = 256 * 1024;

/**
 * OPTIMIZATION: a small gzip body that arrives whole is decoded on the spot, which takes less time than setting up a
 * stream. Anything else, damaged data included, is passed to `stream`.
 */
export class WholeGzip implements BodySink {
  resume: () => void = () => {};
  #held: Uint8Array[] | undefined = [];
  readonly #stream: BodySink;
  readonly #next: BodySink;

  constructor(stream: BodySink, next: BodySink) {
    this.#stream = stream;
    this.#next = next;
    stream.resume = () => this.resume();
  }

  write(chunk: Uint8Array): boolean {
    if (!this.#held) return this.#stream.write(chunk);
    // All that came in one read of the socket is written before a microtask can run.
    if (this.#held.push(chunk) === 1) queueMicrotask(() => this.#startStreaming());
    return true;
  }

  end(): void {
    const decoded = this.#held && gunzipIfSmall(Buffer.concat(this.#held));
    if (!decoded) {
      this.#startStreaming();
      return this.#stream.end();
    }
    this.#held = undefined;
    this.#next.write(decoded);
    this.#next.end();
  }

  #startStreaming(): void {
    for (const chunk of this.#held ?? []) this.#stream.write(chunk);
    this.#held = undefined;
  }
}

function gunzipIfSmall(bytes: Uint8Array): Uint8Array | undefined {
  try {
    return bytes.length <= MAX_WHOLE_BYTES
      ? gunzipSync(bytes, { maxOutputLength: MAX_WHOLE_DECODED_BYTES })
      : undefined;
  } catch {
    return undefined;
  }
}
