import { nextTurn } from '../core/turns.js';

/** How much of a text is worked on between two turns. For the costliest texts, that takes about 10 ms. */
export const CHARS_PER_TURN = 64 * 1024;

/** Lets the event loop run, and throws if the read has ended meanwhile. */
export async function giveTurn(signal: AbortSignal): Promise<void> {
  await nextTurn();
  signal.throwIfAborted();
}
