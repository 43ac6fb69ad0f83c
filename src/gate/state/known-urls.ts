// The URLs that an answer may link to, because no private data can be in them: those that the user typed or that web
// output held, less any that the model had written first. Only digests are stored, since a URL may hold a secret.
import { findUrls as findWebUrls, normalizeUrl } from '../../answer/internal.js';
import type { KeyedQueue } from '../../core/keyed-queue.js';
import type { JsonStore } from '../../core/store.js';
import { isRecord } from '../../tools/internal.js';
import { addressOf, findUrls } from '../policy/urls.js';

interface UrlRecord {
  typed: string[];
  seen: string[];
  /** By address, so that a change of scheme or fragment makes no difference. */
  written: string[];
}

const RECORD = 'known-urls';
const MAX_URLS = 2000;

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return isRecord(value) ? Object.values(value).flatMap(stringsIn) : [];
}

function latest(digests: readonly string[]): string[] {
  return [...new Set(digests.toReversed())].slice(0, MAX_URLS).reverse();
}

export class KnownUrls {
  readonly #records: JsonStore;
  readonly #updates: KeyedQueue;
  readonly #sessionId: string;

  constructor(records: JsonStore, updates: KeyedQueue, sessionId: string) {
    this.#records = records;
    this.#updates = updates;
    this.#sessionId = sessionId;
  }

  async addTyped(message: string): Promise<void> {
    const urls = findUrls(message).flatMap(normalizeUrl);
    if (urls.length > 0)
      await this.#update((record) => ({ typed: latest([...record.typed, ...this.#unwritten(urls, record)]) }));
  }

  async addSeen(output: string): Promise<void> {
    const urls = findWebUrls(output).slice(0, MAX_URLS);
    if (urls.length > 0)
      await this.#update((record) => ({ seen: latest([...record.seen, ...this.#unwritten(urls, record)]) }));
  }

  /** Call it before a tool gets `args`, which it may then repeat. A URL that is already known stays known. */
  async addWritten(args: unknown): Promise<void> {
    const digests = stringsIn(args).flatMap((text) => findUrls(text).map((url) => this.#digestOf(addressOf(url)!)));
    if (digests.length > 0) await this.#update(({ written }) => ({ written: latest([...written, ...digests]) }));
  }

  /** Resolves to a test for normalised URLs. */
  async read(): Promise<(url: string) => boolean> {
    const { typed, seen } = await this.#read();
    let known: Set<string> | undefined;
    return (url) => (known ??= new Set([...typed, ...seen])).has(this.#digestOf(url));
  }

  async erase(): Promise<void> {
    await this.#records.delete([RECORD]);
  }

  /** Once the list of what the model wrote is full, some of it may be missing, so nothing more becomes known. */
  #unwritten(urls: readonly string[], record: UrlRecord): string[] {
    if (record.written.length >= MAX_URLS) return [];
    const written = new Set(record.written);
    const isNew = (url: string): boolean => written.size === 0 || !written.has(this.#digestOf(addressOf(url) ?? url));
    return urls.filter(isNew).map((url) => this.#digestOf(url));
  }

  async #read(): Promise<UrlRecord> {
    const [record] = await this.#records.read<[UrlRecord]>([RECORD]);
    return record ?? { typed: [], seen: [], written: [] };
  }

  #update(change: (record: UrlRecord) => Partial<UrlRecord>): Promise<void> {
    return this.#updates.run(this.#sessionId, async () => {
      const record = await this.#read();
      await this.#records.write({ [RECORD]: { ...record, ...change(record) } });
    });
  }

  /**
   * Cleaning cannot wait for Web Crypto, so this is a fast 64-bit hash. To forge a match, a page would need the
   * session's id and the very data that it is after.
   */
  #digestOf(url: string): string {
    const text = this.#sessionId + url;
    let [high, low] = [0x9e3779b9, text.length];
    for (let at = 0; at < text.length; at++) {
      high = Math.imul(high ^ text.charCodeAt(at), 0x85ebca6b) ^ (low >>> 13);
      low = Math.imul(low ^ high, 0xc2b2ae35) ^ (high >>> 16);
    }
    return `${(high >>> 0).toString(36)}.${(low >>> 0).toString(36)}`;
  }
}
