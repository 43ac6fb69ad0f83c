import { HARMLESS_HEADERS, type RawResponse } from '../fetch/internal.js';
import type { Connections } from './connections.js';
import { Cookies } from './cookies.js';

/** A request that is ready to be sent. */
export interface PreparedRequest {
  url: string;
  headers: Map<string, string>;
  /** Whether it carries any of the caller's headers that could be a credential. */
  hasCredentials: boolean;
}

/** The names of the headers that could be credentials. Any header may be a secret, whatever it is called. */
export function credentialNames(headers: ReadonlyMap<string, string>): string[] {
  return [...headers.keys()].filter((name) => !HARMLESS_HEADERS.includes(name));
}

export function originOf(url: string): string | undefined {
  return URL.parse(url)?.origin;
}

/** All the requests of one read. It decides which of them carry the caller's credentials and the site's cookies. */
export class Visit {
  readonly signal: AbortSignal;
  /** Whether credentials were left out because the connection would not have been encrypted. */
  withheldCredentials = false;
  readonly #connections: Connections;
  readonly #headers: ReadonlyMap<string, string>;
  readonly #cookies = new Cookies();
  /** Where credentials may go: the first origin, for as long as no page has led away from it. */
  #trustedOrigin: string | undefined;

  constructor(connections: Connections, headers: ReadonlyMap<string, string>, signal: AbortSignal) {
    this.#connections = connections;
    this.#headers = headers;
    this.signal = signal;
  }

  /** Lets the caller's credentials go to the origin of this URL, unless they would cross the internet in clear. */
  async trust(url: string): Promise<void> {
    const parsed = URL.parse(url);
    if (!parsed || credentialNames(this.#headers).length === 0) return;
    if (parsed.protocol === 'https:' || (await this.#connections.isListed(url))) this.#trustedOrigin = parsed.origin;
    else this.withheldCredentials = true;
  }

  /** Follows no redirect. */
  async getPage(url: string): Promise<RawResponse> {
    if (originOf(url) !== this.#trustedOrigin) this.#trustedOrigin = undefined;
    const response = await this.send(this.prepare(url, true));
    this.#cookies.receive(response);
    return response;
  }

  /** `mayIdentify` is false where another origin has had a say in the address. Then no cookie or credential is sent. */
  prepare(url: string, mayIdentify: boolean): PreparedRequest {
    const hasCredentials = mayIdentify && this.#trustedOrigin !== undefined && originOf(url) === this.#trustedOrigin;
    const headers = new Map(this.#headers);
    if (!hasCredentials) for (const name of credentialNames(headers)) headers.delete(name);
    const cookies = mayIdentify ? this.#cookies.headerFor(url) : '';
    if (cookies) headers.set('cookie', headers.has('cookie') ? `${cookies}; ${headers.get('cookie')}` : cookies);
    return { url, headers, hasCredentials };
  }

  send({ url, headers, hasCredentials }: PreparedRequest): Promise<RawResponse> {
    const { general, listedOnly } = this.#connections;
    const isInClear = hasCredentials && URL.parse(url)?.protocol !== 'https:';
    return (isInClear ? listedOnly : general).get(url, headers, this.signal);
  }
}
