import { Buffer } from 'node:buffer';
import pLimit from 'p-limit';
import { CordonError } from '../core/errors.js';
import { checkIntegrity } from '../fetch/integrity.js';
import { isDowngrade, isRedirect } from '../fetch/redirect.js';
import { resolveUrl, type Sheet } from '../html/style/sheet-links.js';
import type { Policy } from './content-security.js';
import { decodeCss } from './decode.js';
import { readMediaType } from './media-type.js';
import type { PageSettings } from './options.js';
import { isCss, isSecure, passesCors, passesResourcePolicy, requiresResourcePolicy } from './sheet-rules.js';
import type { Visit } from './visit.js';

const SHEETS_AT_ONCE = 12;

/** A sheet's address, with what the <link> or the importing sheet says about it. */
export interface SheetRequest {
  url: string;
  policies: readonly Policy[];
  /** To decode it by, if it declares none. */
  encoding: string;
  nonce?: string | undefined;
  crossOrigin?: string | undefined;
  integrity?: string | undefined;
}

export interface LoadedSheet extends Sheet {
  encoding: string;
}

// To skip a sheet past a limit would let a page put the rule that hides something in the one after the last.
function tooMany(limit: number): CordonError {
  return new CordonError(
    'too_many_stylesheets',
    `The page has more than ${limit} stylesheets, too many to tell which text is visible. Try another source.`,
    { hint: 'Raise maxStylesheets.' },
  );
}

function tooLarge(option: string): CordonError {
  return new CordonError(
    'stylesheets_too_large',
    "The page's stylesheets are too large to tell which text is visible. Try another source.",
    { hint: `Raise ${option}.` },
  );
}

export function policiesAllow({ policies, nonce = '' }: SheetRequest, url: URL, isRedirected: boolean): boolean {
  return policies.every(({ elements }) => elements?.allowsUrl(url, nonce, isRedirected) ?? true);
}

/** Downloads one page's stylesheets, within its limits. */
export class SheetLoader {
  readonly #limit = pLimit(SHEETS_AT_ONCE);
  readonly #pageUrl: URL;
  #count = 0;
  #totalBytes = 0;

  constructor(
    private readonly visit: Visit,
    private readonly page: { url: string; headers: Headers; quirks: boolean },
    private readonly settings: PageSettings,
  ) {
    this.#pageUrl = new URL(page.url);
  }

  /** Gives undefined for a sheet that a browser would lack too, or that the address policy refuses. */
  async load(request: SheetRequest): Promise<LoadedSheet | undefined> {
    if (++this.#count > this.settings.maxStylesheets) throw tooMany(this.settings.maxStylesheets);
    try {
      return await this.#limit(() => this.#download(request));
    } catch (error) {
      this.visit.throwIfStopped();
      if (!(error instanceof CordonError) || error.code === 'stylesheets_too_large') throw error;
      if (error.code === 'response_too_large') throw tooLarge('maxBytes');
      return undefined;
    }
  }

  async #download(request: SheetRequest): Promise<LoadedSheet | undefined> {
    const found = await this.#follow(request);
    if (!found) return undefined;
    const { response, isOwn } = found;
    const { integrity = '', crossOrigin } = request;
    const type = readMediaType(response.headers.get('content-type'));
    // A page may not learn the hash of what it may not read.
    const isUncheckable = !isOwn && crossOrigin === undefined && /(?:^|\s)sha(?:256|384|512)-/.test(integrity);
    if (isUncheckable || !isCss(response, type.essence, this.page.quirks && isOwn)) {
      await response.body?.cancel();
      return undefined;
    }
    const chunks: Uint8Array[] = [];
    for await (const chunk of response.body ?? []) {
      this.#totalBytes += chunk.length;
      if (this.#totalBytes > this.settings.maxStylesheetBytes) throw tooLarge('maxStylesheetBytes');
      chunks.push(chunk);
    }
    const bytes = Buffer.concat(chunks);
    if (integrity) checkIntegrity(bytes, integrity);
    const { text, encoding } = decodeCss(bytes, type, request.encoding);
    return { css: text, url: response.url, encoding };
  }

  /** Redirects are taken one by one, since a browser puts each step to the page's policies and to CORS. */
  async #follow(request: SheetRequest): Promise<{ response: Response; isOwn: boolean } | undefined> {
    const page = this.#pageUrl;
    const { crossOrigin, policies } = request;
    let address: string | undefined = request.url;
    let previous = page;
    let origin = page.origin;
    let isOwn = true;
    for (let hops = 0; address && hops <= this.settings.maxSheetRedirects; hops++) {
      const url: URL = new URL(address);
      if (url.protocol === 'http:' && !isSecure(url) && policies.some((policy) => policy.upgradesRequests))
        url.protocol = 'https:';
      if (isDowngrade(page.href, url.href) || !policiesAllow(request, url, hops > 0)) return undefined;
      if (previous.origin !== page.origin && previous.origin !== url.origin) origin = 'null';
      isOwn &&= url.origin === page.origin;
      const needsCors = !isOwn && crossOrigin !== undefined;
      const response = await this.visit.getSheet(url.href, { isOwn, origin: needsCors ? origin : undefined });
      const isShared = needsCors
        ? passesCors(response, origin, crossOrigin)
        : url.origin === page.origin ||
          passesResourcePolicy(response, url, page, requiresResourcePolicy(this.page.headers, page));
      const location = isRedirect(response.status) ? response.headers.get('location') : null;
      if (isShared && location === null) return { response, isOwn };
      await response.body?.cancel();
      // Header values are bytes, and browsers read a location's as UTF-8.
      address = isShared ? resolveUrl(Buffer.from(location!, 'latin1').toString(), url.href) : undefined;
      previous = url;
    }
    return undefined;
  }
}
