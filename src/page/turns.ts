import { isTurnDue, nextTurn } from '../core/turns.js';

/** How much of a text is worked on between two turns. For the costliest texts, that takes about 10 ms. */
export const CHARS_PER_TURN = 64 * 1024;

const BYTES_AT_ONCE = 2 ** 20;

/** Lets the event loop run, and throws if the read has ended meanwhile. */
export async function giveTurn(signal: AbortSignal): Promise<void> {
  await nextTurn();
  signal.throwIfAborted();
}

/** Like `Buffer.concat`, which holds up the event loop for tens of milliseconds on the largest responses. */
export async function joinInTurns(chunks: readonly Uint8Array[], signal: AbortSignal): Promise<Uint8Array> {
  const bytes = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    if (offset > BYTES_AT_ONCE && isTurnDue()) await giveTurn(signal);
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
