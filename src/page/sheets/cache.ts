import { Buffer } from 'node:buffer';
import type CachePolicy from 'http-cache-semantics';
import { headerValue, type RawResponse, type ResponseHead } from '../../fetch/internal.js';
import type { Stylesheet } from '../../html/internal.js';
import { BoundedCache } from '../bounded-cache.js';
import { loadCachePolicy } from '../load-libraries.cjs';
import { credentialNames, type PreparedRequest } from '../visit.js';

/** One response on the way to a stylesheet: the sheet itself, or a redirect. No page's checks have been applied to it. */
export interface SheetResponse extends ResponseHead {
  url: string;
  /** Empty unless a browser might apply it. */
  bytes: Uint8Array;
  /** Whether a request with a credential or a cookie has had a part in it. No later use makes it less private. */
  isPersonal: boolean;
  /** The sheet as it was last compiled, with the encoding that it was read in. */
  compiled?: { encoding: string; sheet: Stylesheet } | undefined;
}

export interface CacheEntry {
  response: SheetResponse;
  policy: CachePolicy;
}

function identifies({ hasCredentials, headers }: PreparedRequest): boolean {
  return hasCredentials || headers.has('cookie');
}

function toPolicyRequest({ url, headers }: PreparedRequest): CachePolicy.Request {
  return { url, method: 'GET', headers: Object.fromEntries(headers) };
}

function toPolicyResponse({ status, headers }: ResponseHead): CachePolicy.Response {
  const joined = Object.fromEntries(Object.keys(headers).map((name) => [name, headerValue(headers, name)]));
  // The library reads directives in lower case only. It also takes must-revalidate to forbid the use of a fresh
  // response, whereas it is about stale ones, which are never used here.
  joined['cache-control'] &&= joined['cache-control'].toLowerCase().replace('must-revalidate', '');
  return { status, headers: joined };
}

/** Keeps the responses for stylesheets by the rules of HTTP caching (RFC 9111), as a browser's cache does. */
export class SheetCache {
  readonly #maxBytes: number;
  readonly #entries: BoundedCache<CacheEntry>;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
    this.#entries = new BoundedCache(maxBytes);
  }

  /**
   * Answers a request from the cache, or else with `send`, which may be given a conditional request. `readBody` reads
   * a response that has a new body. The policy is undefined if the response must not be kept.
   */
  async fetch(
    request: PreparedRequest,
    conversationId: string,
    send: (request: PreparedRequest) => Promise<RawResponse>,
    readBody: (response: RawResponse) => Promise<Uint8Array>,
  ): Promise<{ response: SheetResponse; policy: CachePolicy | undefined }> {
    const asked = toPolicyRequest(request);
    const kept = this.#entries.get(keyOf(request, conversationId)) ?? this.#entries.get(keyOf(request, undefined));
    if (kept?.policy.satisfiesWithoutRevalidation(asked)) return kept;

    const conditional = kept && Object.entries(kept.policy.revalidationHeaders(asked) as Record<string, string>);
    const received = await send(conditional ? { ...request, headers: new Map(conditional) } : request);
    if (kept && received.status === 304) {
      // The new headers replace the kept ones, so that a page's checks see what the server says now.
      const headers = { ...kept.response.headers, ...received.headers };
      const response = { ...kept.response, headers, isPersonal: kept.response.isPersonal || identifies(request) };
      return { response, policy: this.#policyFor(asked, response) };
    }
    const { url, status, statusText, headers } = received;
    const bytes = await readBody(received);
    const response: SheetResponse = { url, status, statusText, headers, bytes, isPersonal: identifies(request) };
    if (kept && Buffer.compare(kept.response.bytes, response.bytes) === 0) response.compiled = kept.response.compiled;
    const policy = this.#policyFor(asked, response);
    if (!policy) for (const owner of [conversationId, undefined]) this.#entries.delete(keyOf(request, owner));
    return { response, policy };
  }

  /** What was fetched with a credential or a cookie, or is marked `private`, is kept for one conversation alone. */
  store(request: PreparedRequest, conversationId: string, entry: CacheEntry): void {
    const { headers, bytes, compiled, isPersonal } = entry.response;
    const isPrivate = isPersonal || /\bprivate\b/i.test(headerValue(headers, 'cache-control'));
    const owner = isPrivate ? conversationId : undefined;
    // The headers are held twice, once by the policy.
    const size = bytes.length + (compiled?.sheet.byteSize ?? 0) + 2 * JSON.stringify(headers).length;
    if (size <= this.#maxBytes) this.#entries.set(keyOf(request, owner), entry, size, owner);
  }

  forget(conversationId: string): void {
    this.#entries.deleteOwnedBy(conversationId);
  }

  clear(): void {
    this.#entries.clear();
  }

  #policyFor(request: CachePolicy.Request, response: ResponseHead): CachePolicy | undefined {
    if (this.#maxBytes === 0) return undefined;
    const policy = new (loadCachePolicy())(request, toPolicyResponse(response), { shared: false });
    return policy.storable() ? policy : undefined;
  }
}

/** The `origin` header is part of the key even without `Vary`, since many servers forget to name it there. */
function keyOf({ url, headers, hasCredentials }: PreparedRequest, owner: string | undefined): string {
  const credentials = hasCredentials ? credentialNames(headers).map((name) => [name, headers.get(name)]) : [];
  return JSON.stringify([owner, url, headers.get('origin'), credentials]);
}
