// The URLs that an answer may link to, because no private data can be in them: those that the user typed or that web
// output held, less any that the model had written first. Only digests are stored, since a URL may hold a secret.
import { findUrls as findWebUrls, normalizeUrl } from '../../answer/internal.js';
import { stripInvisible } from '../../text/index.js';
import { isRecord } from '../../tools/internal.js';
import { addressOf, findUrls } from '../policy/urls.js';
import type { SessionRecord } from './session-record.js';

export interface UrlRecord {
  typed: string[];
  seen: string[];
  /** By address, so that a change of scheme or fragment makes no difference. */
  written: string[];
}

const MAX_URLS = 2000;

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return isRecord(value) ? Object.values(value).flatMap(stringsIn) : [];
}

function latest(digests: readonly string[]): string[] {
  return [...new Set(digests.toReversed())].slice(0, MAX_URLS).reverse();
}

export class KnownUrls {
  readonly #record: SessionRecord<UrlRecord>;
  readonly #sessionId: string;

  constructor(record: SessionRecord<UrlRecord>, sessionId: string) {
    this.#record = record;
    this.#sessionId = sessionId;
  }

  addTyped(message: string): Promise<void> {
    return this.#add('typed', findUrls(message).flatMap(normalizeUrl));
  }

  addSeen(output: string): Promise<void> {
    return this.#add('seen', findWebUrls(output).slice(0, MAX_URLS));
  }

  /** Call it before a tool gets `args`, which it may then repeat. A URL that is already known stays known. */
  async addWritten(args: unknown): Promise<void> {
    // The text is also read as it would be in the tool's output, where an address may end at another place.
    const urls = stringsIn(args).flatMap((text) => [...findUrls(text), ...findWebUrls(stripInvisible(text))]);
    const digests = urls.map((url) => this.#digestOf(addressOf(url) ?? url));
    if (digests.length > 0) await this.#record.update(({ written }) => ({ written: latest([...written, ...digests]) }));
  }

  /** Resolves to a test for normalised URLs. */
  async read(): Promise<(url: string) => boolean> {
    const { typed, seen } = await this.#record.read();
    let known: Set<string> | undefined;
    return (url) => (known ??= new Set([...typed, ...seen])).has(this.#digestOf(url));
  }

  async #add(list: 'typed' | 'seen', urls: readonly string[]): Promise<void> {
    if (urls.length === 0) return;
    await this.#record.update((record) => {
      const written = new Set(record.written);
      // Once the list of what the model wrote is full, some of it may be missing, so nothing more becomes known.
      if (written.size >= MAX_URLS) return {};
      const isNew = (url: string): boolean => written.size === 0 || !written.has(this.#digestOf(addressOf(url) ?? url));
      return { [list]: latest([...record[list], ...urls.filter(isNew).map((url) => this.#digestOf(url))]) };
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
