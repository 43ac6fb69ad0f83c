// The checks that a browser makes on the response for a stylesheet (the Fetch standard, and HTML's link types).
import { headerValue, type ResponseHead, type ResponseHeaders } from '../../fetch/internal.js';
import { siteOf } from '../../url/internal.js';

/** Whether the response may be applied as CSS. In quirks mode, a page's own origin may give it any type. */
export function isCss({ status, headers }: ResponseHead, essence: string, isLenient: boolean): boolean {
  if (status < 200 || status > 299) return false;
  if (essence === 'text/css') return true;
  const forbidsSniffing = /^nosniff\s*(?:,|$)/i.test(headerValue(headers, 'x-content-type-options'));
  return !forbidsSniffing && (essence === '' || isLenient);
}

/** The "CORS check", for a <link> with a `crossorigin` attribute. */
export function passesCors({ headers }: ResponseHead, origin: string, crossOrigin: string): boolean {
  const allowed = headerValue(headers, 'access-control-allow-origin');
  if (crossOrigin.toLowerCase() !== 'use-credentials') return allowed === '*' || allowed === origin;
  return allowed === origin && headerValue(headers, 'access-control-allow-credentials') === 'true';
}

/** An IP address belongs to no site, as Chromium has it. */
function isSameSite(url: URL, page: URL): boolean {
  const [site, pageSite] = [url, page].map(({ hostname }) => siteOf(hostname));
  return site !== null && site === pageSite;
}

/** Whether an address is "potentially trustworthy": encrypted, or on this machine. */
export function isSecure({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || /^127\.[\d.]+$|^\[::1\]$|(?:^|\.)localhost$/.test(hostname);
}

/** The "cross-origin resource policy check", for any other sheet of another origin. */
export function passesResourcePolicy({ headers }: ResponseHead, url: URL, page: URL, isRequired: boolean): boolean {
  switch (headerValue(headers, 'cross-origin-resource-policy')) {
    case 'cross-origin':
      return true;
    case 'same-origin':
      return false;
    case 'same-site':
      return isSameSite(url, page) && (page.protocol === 'https:' || url.protocol === 'http:');
    default:
      return !isRequired;
  }
}

/** Whether a page asks every other origin for a resource policy. Only a secure context can. */
export function requiresResourcePolicy(headers: ResponseHeaders, page: URL): boolean {
  return /^require-corp\s*(?:;|$)/.test(headerValue(headers, 'cross-origin-embedder-policy')) && isSecure(page);
}
