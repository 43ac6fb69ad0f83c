import { checkString } from '../core/options.js';
import {
  PART_OPTIONS,
  resolveReadDefaults,
  resolveReaderOptions,
  resolveReadOptions,
  type PageOptions,
  type PageReadOptions,
  type ReadPageOptions,
} from './options.js';
import type { PageResult } from './parts/result.js';
import { Reader } from './reader.js';

/** Reads pages, and remembers what makes the next read faster. */
export interface PageReader {
  /**
   * Reads a page as {@link readPage} does. A further part, a `#fragment`, `find` and `expand` are served from the
   * conversation's snapshot of the page, with no request. A read of the page's top fetches it anew.
   *
   * @throws As {@link readPage} does, and `fetch_closed` once the reader is closed.
   * @example
   * ```ts
   * import { createPageReader } from 'agent-cordon/page';
   *
   * const reader = createPageReader();
   * const url = 'https://nodejs.org/api/fs.html';
   * const first = await reader.read(url, { conversationId: 'chat-1' });
   * const second = await reader.read(url, { conversationId: 'chat-1', offset: first.nextOffset });
   * console.log(second.content);
   * ```
   */
  read(url: string | URL, options?: PageReadOptions): Promise<PageResult>;
  /**
   * Drops a conversation's snapshots, and the stylesheets that were kept for it alone.
   *
   * @throws A `TypeError` if the id is not a string.
   * @example
   * ```ts
   * import { createPageReader } from 'agent-cordon/page';
   *
   * const reader = createPageReader();
   * await reader.read('https://example.com/', { conversationId: 'chat-1' });
   * reader.forget('chat-1');
   * ```
   */
  forget(conversationId: string): void;
  /**
   * Fails the reads that are under way, closes every connection and drops all that was kept. Calling it is optional,
   * since nothing that a reader holds keeps the process alive.
   *
   * @example
   * ```ts
   * import { createPageReader } from 'agent-cordon/page';
   *
   * const reader = createPageReader();
   * process.once('SIGTERM', () => void reader.close());
   * ```
   */
  close(): Promise<void>;
}

const checkUrl = (url: string | URL): string => (url instanceof URL ? url.href : checkString('url', url));

/**
 * Makes a reader for many pages. It keeps its connections open, keeps stylesheets by the rules of HTTP caching, and keeps
 * a snapshot of each page so that the page's parts need no further request. All of this is bounded in bytes.
 *
 * @throws A `TypeError` for a bad or unknown option.
 * @example
 * ```ts
 * import { createPageReader } from 'agent-cordon/page';
 *
 * const reader = createPageReader({ format: 'markdown', content: 'main' });
 * const found = await reader.read('https://nodejs.org/api/fs.html', { find: 'fs.watch' });
 * console.log(found.content);
 * await reader.close();
 * ```
 */
export function createPageReader(options: PageOptions = {}): PageReader {
  const settings = resolveReaderOptions(options);
  const reader = new Reader(settings, resolveReadDefaults(options, settings));
  return {
    read: async (url, own = {}) => reader.read(checkUrl(url), resolveReadOptions(own, reader.defaults)),
    forget: (conversationId) => reader.forget(checkString('conversationId', conversationId)),
    close: () => reader.close(),
  };
}

/**
 * Opens a URL that a model or a stranger chose, and gives only the text that a person would see there, bounded and
 * framed as untrusted. The page and its stylesheets are fetched under one address policy and one deadline. Plain text,
 * Markdown and JSON pass through cleaned. It keeps nothing, so to read a page in parts use {@link createPageReader}.
 *
 * @throws A `CordonError` for a refusal, such as a private address or a PDF without a converter. A `TypeError` for a bad
 * or unknown option, and the signal's reason after an abort. An HTTP error status is reported, not thrown.
 * @example
 * ```ts
 * import { readPage } from 'agent-cordon/page';
 *
 * const page = await readPage('https://example.com/', { format: 'markdown', maxChars: 8000 });
 * console.log(page.content);
 * ```
 */
export async function readPage(url: string | URL, options: ReadPageOptions = {}): Promise<PageResult> {
  const settings = { ...resolveReaderOptions(options, PART_OPTIONS), maxCacheBytes: 0 };
  const reader = new Reader(settings, resolveReadDefaults(options, settings));
  const { offset, find, signal } = options;
  try {
    return await reader.read(checkUrl(url), resolveReadOptions({ offset, find, signal }, reader.defaults));
  } finally {
    await reader.close();
  }
}
