/** Runs tasks one at a time for each key, in the order they were added. Nothing is held for a key that is idle. */
export class KeyedQueue {
  readonly #tails = new Map<string, Promise<void>>();

  /** Runs `task` once all earlier tasks under the same key have settled. */
  run<Value>(key: string, task: () => Promise<Value>): Promise<Value> {
    const result = this.#tails.get(key)?.then(task) ?? task();
    const release = (): void => {
      if (this.#tails.get(key) === tail) this.#tails.delete(key);
    };
    const tail = result.then(release, release);
    this.#tails.set(key, tail);
    return result;
  }
}
