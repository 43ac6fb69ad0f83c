import { Buffer } from 'node:buffer';
import type { Call } from './call.js';
import { tooLarge } from './failures.js';

/** How far the server may run ahead of the reader. A body below this frees its connection even if it is never read. */
const READ_AHEAD_BYTES = 128 * 1024;

/** Where the bytes of a body go as they arrive. */
export interface BodySink {
  /** Returns false when the source should pause until it is told to resume. */
  write(chunk: Uint8Array): boolean;
  end(): void;
  /** Set by the source, and called when there is room again. */
  resume: () => void;
}

/** Copies chunks into memory that holds nothing else. */
function join(chunks: readonly Uint8Array[], length: number): Uint8Array<ArrayBuffer> {
  const bytes = Buffer.allocUnsafeSlow(length);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** The same bytes in a buffer of their own. A chunk may share its memory with other responses, which must not show. */
export function unshared(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  return bytes.length === bytes.buffer.byteLength ? (bytes as Uint8Array<ArrayBuffer>) : join([bytes], bytes.length);
}

/** Counts the decoded bytes of a response, and holds them until its one reader asks. */
export class ResponseBody implements BodySink {
  resume: () => void = () => {};
  readonly call: Call;
  readonly #maxBytes: number;
  #chunks: Uint8Array[] = [];
  #heldBytes = 0;
  #totalBytes = 0;
  /** The reader is woken, and the server paused, once this many bytes are held. */
  #wantedBytes = 0;
  #wake: (() => void) | undefined;

  constructor(call: Call, maxBytes: number) {
    this.call = call;
    this.#maxBytes = maxBytes;
    call.onEnd((failed) => {
      if (failed) this.#chunks = [];
      this.#wake?.();
    });
  }

  write(chunk: Uint8Array): boolean {
    if (this.call.ended || chunk.length === 0) return true;
    this.#totalBytes += chunk.length;
    if (this.#totalBytes > this.#maxBytes) {
      this.call.fail(tooLarge(this.#maxBytes));
      return true;
    }
    this.#heldBytes += chunk.length;
    this.#chunks.push(chunk);
    if (this.#heldBytes >= this.#wantedBytes) this.#wake?.();
    return this.#heldBytes < Math.max(this.#wantedBytes, READ_AHEAD_BYTES);
  }

  end(): void {
    this.call.succeed();
  }

  /** The next chunk, or undefined after the last. */
  async read(): Promise<Uint8Array | undefined> {
    await this.#waitFor(1);
    const chunk = this.#chunks.shift();
    this.#heldBytes -= chunk?.length ?? 0;
    return chunk;
  }

  /** All that has not been read yet. */
  async readAll(): Promise<Uint8Array> {
    await this.#waitFor(Infinity);
    return this.takeHeld();
  }

  /** The same, as it came, for a caller that joins it a part at a time. */
  async readAllChunks(): Promise<Uint8Array[]> {
    await this.#waitFor(Infinity);
    this.#heldBytes = 0;
    return this.#chunks.splice(0);
  }

  /** All that has arrived and has not been read yet. */
  takeHeld(): Uint8Array {
    const bytes = this.#chunks.length === 1 ? this.#chunks[0]! : join(this.#chunks, this.#heldBytes);
    this.#chunks = [];
    this.#heldBytes = 0;
    return bytes;
  }

  /** Closes the connection, unless the whole body has arrived. */
  cancel(reason?: unknown): void {
    this.call.fail(reason);
  }

  async #waitFor(bytes: number): Promise<void> {
    // The call stops listening to the signal once the body has arrived, but an abort still fails what is unread.
    this.call.signal?.throwIfAborted();
    if (!this.call.ended && this.#heldBytes < bytes) {
      this.#wantedBytes = bytes;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        this.resume();
      });
      this.#wake = undefined;
    }
    this.call.throwIfFailed();
  }
}
