interface Entry<Value> {
  value: Value;
  bytes: number;
  owner: string | undefined;
}

/** What an entry costs beside its content, so that a great many small ones are bounded too. */
const ENTRY_BYTES = 1024;

/** A map that drops the entries that were used longest ago once it holds too many bytes. It never drops the newest. */
export class BoundedCache<Value> {
  readonly #maxBytes: number;
  readonly #entries = new Map<string, Entry<Value>>();
  #bytes = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    if (entry && this.#entries.delete(key)) this.#entries.set(key, entry);
    return entry?.value;
  }

  /** `owner` is the conversation that the entry belongs to, if it belongs to one. */
  set(key: string, value: Value, contentBytes: number, owner?: string): void {
    this.delete(key);
    const bytes = contentBytes + 2 * key.length + ENTRY_BYTES;
    this.#bytes += bytes;
    for (const oldest of this.#entries.keys()) {
      if (this.#bytes <= this.#maxBytes) break;
      this.delete(oldest);
    }
    this.#entries.set(key, { value, bytes, owner });
  }

  delete(key: string): void {
    this.#bytes -= this.#entries.get(key)?.bytes ?? 0;
    this.#entries.delete(key);
  }

  deleteOwnedBy(owner: string): void {
    for (const [key, entry] of this.#entries) if (entry.owner === owner) this.delete(key);
  }

  clear(): void {
    this.#entries.clear();
    this.#bytes = 0;
  }
}
