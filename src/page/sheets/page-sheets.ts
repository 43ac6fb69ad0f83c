import { CordonError } from '../../core/errors.js';
import { headerValue, isDowngrade, redirectLocation, type RawResponse } from '../../fetch/internal.js';
import {
  resolveUrl,
  type HtmlDocument,
  type LoadedSheet,
  type SheetRequest,
  type SheetSource,
} from '../../html/internal.js';
import { cssEncoding, encodingNamed } from '../document/decode.js';
import { readMediaType } from '../document/media-type.js';
import { ContentSecurity, policiesAllow, type Policy } from './content-security.js';
import type { SheetDownload, SheetDownloads } from './downloads.js';
import { isCss, isSecure, passesCors, passesResourcePolicy, requiresResourcePolicy } from './response-checks.js';

interface PageSheet extends LoadedSheet {
  /** What the sheets that it imports are read in, unless they say otherwise. */
  readonly encoding: string;
}

/** The failures that end the whole read. After any other, a browser would go on without the sheet too. */
const FATAL_CODES = ['timeout', 'fetch_closed', 'stylesheets_too_large'];

/** Gives one page the sheets that a browser would apply to it. Each is checked afresh, even if it came from the cache. */
export class PageSheets implements SheetSource<PageSheet> {
  readonly #url: URL;
  readonly #encoding: string;
  readonly #quirks: boolean;
  readonly #requiresResourcePolicy: boolean;
  readonly #security: ContentSecurity;
  readonly #loaded = new Map<string, PageSheet>();
  #downloads: SheetDownloads | undefined;

  constructor({ url, headers }: RawResponse, document: HtmlDocument, encoding: string, downloads: SheetDownloads) {
    this.#url = new URL(url);
    this.#encoding = encoding;
    this.#quirks = document.quirks;
    this.#requiresResourcePolicy = requiresResourcePolicy(headers, this.#url);
    this.#security = new ContentSecurity(headerValue(headers, 'content-security-policy'), document.metaTags, this.#url);
    this.#downloads = downloads;
  }

  /** How much memory the loaded sheets hold. */
  get byteSize(): number {
    const sheets = new Set([...this.#loaded.values()].map(({ sheet }) => sheet));
    return [...sheets].reduce((sum, { byteSize }) => sum + byteSize, 0);
  }

  /** From now on, it gives the sheets that it gave before, and makes no request. */
  disconnect(): void {
    this.#downloads = undefined;
  }

  allowsStyleElement(css: string, nonce: string, order: number): boolean {
    return this.#security.allowsInline(css, nonce, order);
  }

  allowsStyleAttribute(css: string, order: number): boolean {
    return this.#security.allowsInline(css, undefined, order);
  }

  allowsBase(url: string, order: number): boolean {
    const parsed = URL.parse(url);
    return !parsed || this.#security.policiesAt(order).every(({ base }) => base?.allowsUrl(parsed, '', false) ?? true);
  }

  async load(request: SheetRequest<PageSheet>): Promise<PageSheet | undefined> {
    const { url, order, nonce = '', parent, given } = request;
    // A linked sheet arrives after the head has been read, so every policy holds for its imports.
    const policies = this.#security.policiesAt(parent ? Infinity : order);
    const encoding = encodingNamed(request.charset) ?? parent?.encoding ?? this.#encoding;
    const parsed = URL.parse(url);
    if (given)
      return !parsed || policiesAllow(policies, parsed, nonce, false) ? { sheet: given, url, encoding } : undefined;

    const key = JSON.stringify([url, nonce, request.crossOrigin, request.integrity, encoding, policies.length]);
    if (!this.#downloads || !parsed) return this.#loaded.get(key);
    this.#downloads.count(key);
    try {
      const sheet = await this.#fetch(this.#downloads, request, policies, encoding);
      if (sheet) this.#loaded.set(key, sheet);
      return sheet;
    } catch (error) {
      const isFatal =
        !(error instanceof CordonError) || FATAL_CODES.includes(error.code) || error.code.startsWith('page_');
      if (isFatal) throw error;
      return undefined;
    }
  }

  async #fetch(
    downloads: SheetDownloads,
    request: SheetRequest<PageSheet>,
    policies: readonly Policy[],
    fallbackEncoding: string,
  ): Promise<PageSheet | undefined> {
    const { integrity = '', crossOrigin } = request;
    const found = await this.#follow(downloads, request, policies);
    if (!found) return undefined;
    const { download, isOwn } = found;
    const { response } = download;
    const type = readMediaType(headerValue(response.headers, 'content-type'));
    // A page may not learn the hash of what it may not read.
    const isUncheckable = !isOwn && crossOrigin === undefined && /(?:^|\s)sha(?:256|384|512)-/.test(integrity);
    if (isUncheckable || !isCss(response, type.essence, this.#quirks && isOwn)) return undefined;
    download.verify(integrity);
    const encoding = cssEncoding(response.bytes, type) ?? fallbackEncoding;
    return { sheet: await download.compile(encoding), url: response.url, encoding };
  }

  /** Redirects are taken one by one, since a browser puts each step to the page's policies and to CORS. */
  async #follow(
    downloads: SheetDownloads,
    { url: first, nonce = '', crossOrigin }: SheetRequest<PageSheet>,
    policies: readonly Policy[],
  ): Promise<{ download: SheetDownload; isOwn: boolean } | undefined> {
    const page = this.#url;
    let address: string | undefined = first;
    let previous = page;
    let origin = page.origin;
    let isOwn = true;
    for (let hops = 0; address && hops <= downloads.maxRedirects; hops++) {
      const url: URL = new URL(address);
      const isUpgraded = url.protocol === 'http:' && !isSecure(url) && policies.some((each) => each.upgradesRequests);
      if (isUpgraded) url.protocol = 'https:';
      if (isDowngrade(page.href, url.href) || !policiesAllow(policies, url, nonce, hops > 0)) return undefined;
      if (previous.origin !== page.origin && previous.origin !== url.origin) origin = 'null';
      isOwn &&= url.origin === page.origin;
      const needsCors = !isOwn && crossOrigin !== undefined;
      const allowsAnyType = this.#quirks && isOwn;
      const download = await downloads.get({
        url: url.href,
        isOwn,
        origin: needsCors ? origin : undefined,
        allowsAnyType,
      });
      const { response } = download;
      const isShared = needsCors
        ? passesCors(response, origin, crossOrigin)
        : url.origin === page.origin || passesResourcePolicy(response, url, page, this.#requiresResourcePolicy);
      if (!isShared) return undefined;
      const location = redirectLocation(response);
      if (location === undefined) return { download, isOwn };
      address = resolveUrl(location, url.href);
      previous = url;
    }
    return undefined;
  }
}
