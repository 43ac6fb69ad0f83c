import type { Call } from './call.js';

/**
 * Limits how many requests wait for their response headers at once. The last quarter of the places is kept for origins
 * that hold none, so that a silent server, or a name whose lookup hangs, cannot hold up requests to other servers.
 */
export class RequestQueue {
  readonly #limit: number;
  readonly #unreserved: number;
  #total = 0;
  /** How many places each origin holds. */
  readonly #held = new Map<string, number>();
  /** The origin that was served longest ago comes first. */
  readonly #waiting = new Map<string, Set<() => void>>();

  constructor(limit: number) {
    this.#limit = limit;
    this.#unreserved = Math.ceil(limit * 0.75);
  }

  /** Takes a place, which the caller must give up with `leave`. Returns a promise only if it has to wait for one. */
  enter(origin: string, call: Call): Promise<void> | undefined {
    if (this.#hasRoomFor(origin)) {
      this.#count(origin, 1);
      return undefined;
    }
    return new Promise((admit, reject) => {
      this.#waiting.set(origin, (this.#waiting.get(origin) ?? new Set<() => void>()).add(admit));
      call.onEnd((failed) => {
        this.#stopWaiting(origin, admit);
        reject(failed?.reason);
      });
    });
  }

  leave(origin: string): void {
    this.#count(origin, -1);
    for (const [next, waiters] of this.#waiting) {
      if (this.#total >= this.#limit) return;
      if (!this.#hasRoomFor(next)) continue;
      const [admit] = waiters;
      // Origins take turns.
      this.#waiting.delete(next);
      this.#waiting.set(next, waiters);
      this.#stopWaiting(next, admit!);
      this.#count(next, 1);
      admit!();
    }
  }

  #hasRoomFor(origin: string): boolean {
    return this.#total < (this.#held.has(origin) ? this.#unreserved : this.#limit);
  }

  #count(origin: string, change: 1 | -1): void {
    this.#total += change;
    const held = (this.#held.get(origin) ?? 0) + change;
    if (held === 0) this.#held.delete(origin);
    else this.#held.set(origin, held);
  }

  #stopWaiting(origin: string, admit: () => void): void {
    const waiters = this.#waiting.get(origin);
    if (waiters?.delete(admit) && waiters.size === 0) this.#waiting.delete(origin);
  }
}
