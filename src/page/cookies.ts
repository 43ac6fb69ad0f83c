import type { CookieJar } from 'tough-cookie';
import type { RawResponse } from '../fetch/internal.js';
import { loadCookieJar } from './load-libraries.cjs';

/** The least that RFC 6265 asks a client to keep. */
const MAX_COOKIES = 50;
const MAX_COOKIE_CHARS = 4096;

/** The cookies of one read. Some sites set one in a redirect, and redirect for ever unless it comes back. */
export class Cookies {
  readonly #received: { header: string; url: string }[] = [];
  #jar: CookieJar | undefined;

  receive({ headers, url }: RawResponse): void {
    for (const header of [headers['set-cookie'] ?? []].flat().slice(0, MAX_COOKIES)) {
      if (header.length <= MAX_COOKIE_CHARS) this.#received.push({ header, url });
    }
  }

  /** The value of the `cookie` header for a request, or ''. */
  headerFor(url: string): string {
    if ((!this.#jar && this.#received.length === 0) || !/^https?:/.test(url)) return '';
    const jar = (this.#jar ??= new (loadCookieJar())(undefined, { looseMode: true }));
    for (const cookie of this.#received.splice(0)) jar.setCookieSync(cookie.header, cookie.url, { ignoreError: true });
    return jar.getCookieStringSync(url);
  }
}
