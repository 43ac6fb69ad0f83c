import type { CookieJar } from 'tough-cookie';
import type { RawResponse } from '../fetch/internal.js';

/** The least that RFC 6265 asks a client to keep. */
const MAX_COOKIES = 50;
const MAX_COOKIE_CHARS = 4096;

/** The cookies of one read. Some sites set one in a redirect, and redirect for ever unless it comes back. */
export class Cookies {
  readonly #received: { header: string; url: string }[] = [];
  #jar: Promise<CookieJar> | undefined;

  receive({ headers, url }: RawResponse): void {
    for (const header of [headers['set-cookie'] ?? []].flat().slice(0, MAX_COOKIES)) {
      if (header.length <= MAX_COOKIE_CHARS) this.#received.push({ header, url });
    }
  }

  /** The value of the `cookie` header for a request, or ''. */
  async headerFor(url: string): Promise<string> {
    if (!this.#jar && this.#received.length === 0) return '';
    // Many reads never send a cookie back, so the library is loaded for the first that does.
    this.#jar ??= import('tough-cookie').then(({ CookieJar }) => new CookieJar(undefined, { looseMode: true }));
    const jar = await this.#jar;
    for (const cookie of this.#received.splice(0)) jar.setCookieSync(cookie.header, cookie.url, { ignoreError: true });
    return jar.getCookieStringSync(url);
  }
}
