import { resolveUrl, type HtmlDocument } from '../../html/internal.js';

/** HTML's "shared declarative refresh steps". */
const REFRESH =
  /^\s*(?=[\d.])(\d*)(?:\.[\d.]*)?(?:(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(?:"([^"]*).*|'([^']*).*|(.*)))?$/is;
/** Real pages have one. */
const MAX_REFRESH_TAGS = 100;

export interface Refresh {
  delaySeconds: number;
  url: string;
}

function parseRefresh(value: string, base: string): Refresh | undefined {
  const match = REFRESH.exec(value);
  if (match === null) return undefined;
  const url = resolveUrl(match[2] ?? match[3] ?? match[4] ?? '', base);
  return url === undefined ? undefined : { delaySeconds: Number(match[1]), url };
}

/** What a page's links are relative to. */
export function baseOf(document: HtmlDocument, url: string): string {
  return resolveUrl(document.baseHref ?? '', url) ?? url;
}

/** The other web page that the `Refresh` header, or else the first valid `<meta>`, sends a browser to. */
export function findRefresh(header: string, document: HtmlDocument, url: string): Refresh | undefined {
  let refresh = parseRefresh(header, url);
  const tags = document.metaTags.filter(({ httpEquiv }) => httpEquiv === 'refresh');
  for (const { content } of tags.slice(0, MAX_REFRESH_TAGS)) {
    // A delay alone reloads the page itself, whatever its base.
    refresh ??= parseRefresh(content, /^[\s\d.;,]*$/.test(content) ? url : baseOf(document, url));
  }
  return refresh && /^https?:/.test(refresh.url) && refresh.url.split('#')[0] !== url ? refresh : undefined;
}
