// The addresses of stylesheets.
import { refuseAsTooComplex } from '../limits.js';

export function resolveUrl(href: string, base: string | undefined): string | undefined {
  return URL.parse(href, base)?.href;
}

/** Without its fragment. An address that cannot be resolved stays as it is. */
export function sheetUrl(href: string, base: string): string {
  return resolveUrl(href, base)?.replace(/#.*/s, '') ?? href;
}

/** Such a sheet is decoded in one go. Real ones have a few kilobytes. */
const MAX_DATA_URL_CHARS = 1_000_000;

/** The CSS in a `data:` URL, or '' if it holds something else. */
export function decodeDataUrl(url: string): string {
  if (url.length > MAX_DATA_URL_CHARS) refuseAsTooComplex('it has too long a stylesheet in a data: URL');
  const [, parameters, body = ''] = /^data:\s*text\/css\s*(;[^,]*)?,(.*)$/is.exec(url) ?? [];
  const bytes = body.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  try {
    const binary = /;\s*base64$/i.test(parameters ?? '') ? atob(bytes) : bytes;
    return new TextDecoder().decode(Uint8Array.from(binary, (character) => character.charCodeAt(0)));
  } catch {
    // Bad base64 fails the load in a browser too.
    return '';
  }
}
