import { getBOMEncoding, isomorphicDecode, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { badOption, checkString } from '../../core/options.js';
import { isXml, readMediaType, type MediaType } from './media-type.js';
import { attributeOf, scanTags } from './scan-tags.js';

const XML_DECLARATION = /^<\?xml\s[^>]*?encoding\s*=\s*["']([^"']*)/;
const CHARSET_RULE = /^@charset "([^"]*)";/;
const CHARSET_PARAMETER = /charset\s*=[\s"']*([^\s"';]+)/i;
const MAY_DECLARE_LEGACY_ENCODING = /<meta[^<>]*charset\s*=[\s"']*(?!utf-?8)\w/i;
/** A `<meta>` counts among this many tags. Browsers too stop looking once they are well into the body. */
const MAX_SCANNED_TAGS = 5000;
/** Windows code pages that servers name by number, and that the Encoding standard knows by other labels. */
const CODE_PAGES: Readonly<Record<string, string>> = {
  874: 'windows-874',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
};

export interface Decoded {
  text: string;
  encoding: string;
}

/** The first bytes as one character each, where the standards look for a declaration. */
export function openingOf(bytes: Uint8Array): string {
  return isomorphicDecode(bytes.subarray(0, 1024));
}

/** The encoding that a label stands for, if it is known. */
export function encodingNamed(label: string = ''): string | undefined {
  const codePage = /^\s*(?:x-)?(?:cp|ms|windows)-?(\d+)\s*$/i.exec(label)?.[1] ?? '';
  return normalizeEncoding(CODE_PAGES[codePage] ?? label) ?? normalizeEncoding(label.replaceAll('_', '-')) ?? undefined;
}

/** The encoding that a file names for itself. A name that could be read as ASCII cannot rightly be UTF-16. */
function selfDeclared(label: string | undefined): string | undefined {
  const encoding = encodingNamed(label);
  if (encoding === 'x-user-defined') return 'windows-1252';
  return encoding?.startsWith('utf-16') ? 'utf-8' : encoding;
}

function metaEncoding(html: string): string | undefined {
  let count = 0;
  for (const tag of scanTags(html)) {
    if (++count > MAX_SCANNED_TAGS) break;
    if (tag.name !== 'meta') continue;
    const content = attributeOf(tag, 'http-equiv')?.toLowerCase() === 'content-type' ? attributeOf(tag, 'content') : '';
    const encoding = selfDeclared(attributeOf(tag, 'charset') ?? CHARSET_PARAMETER.exec(content ?? '')?.[1]);
    if (encoding) return encoding;
  }
  return undefined;
}

/** A byte-order mark wins over `encoding`. */
export function decodeAs(bytes: Uint8Array, encoding: string): Decoded {
  return { text: legacyHookDecode(bytes, encoding), encoding: getBOMEncoding(bytes) ?? encoding };
}

/** Decodes by the byte-order mark, else the header, else the document's own declaration, else as UTF-8. */
export function decodeDocument(bytes: Uint8Array, type: MediaType, isHtml: boolean): Decoded {
  const certain = getBOMEncoding(bytes) ?? encodingNamed(type.charset);
  if (certain) return decodeAs(bytes, certain);
  const decoded = decodeAs(bytes, selfDeclared(XML_DECLARATION.exec(openingOf(bytes))?.[1]) ?? 'utf-8');
  const mayDiffer = isHtml && (decoded.encoding !== 'utf-8' || MAY_DECLARE_LEGACY_ENCODING.test(decoded.text));
  const declared = mayDiffer && metaEncoding(decoded.text);
  return declared && declared !== decoded.encoding ? decodeAs(bytes, declared) : decoded;
}

/** The encoding of a stylesheet by its byte-order mark, else its header, else its `@charset`, if it has any of them. */
export function cssEncoding(bytes: Uint8Array, type: MediaType): string | undefined {
  return getBOMEncoding(bytes) ?? encodingNamed(type.charset) ?? selfDeclared(CHARSET_RULE.exec(openingOf(bytes))?.[1]);
}

/**
 * Turns the bytes of a page into text, in any encoding that browsers know. It goes by the byte-order mark, else the
 * `Content-Type` header, else the page's own `<meta>` or XML declaration. A page that declares nothing is UTF-8.
 *
 * @throws A `TypeError` if `bytes` are not bytes.
 * @example
 * ```ts
 * import { decodeHtml, extractVisibleText, safeFetch } from 'agent-cordon';
 *
 * const response = await safeFetch('https://example.com/');
 * const html = decodeHtml(await response.arrayBuffer(), response.headers.get('content-type'));
 * console.log(extractVisibleText(html));
 * ```
 */
export function decodeHtml(bytes: Uint8Array | ArrayBuffer, contentType?: string | null): string {
  const view = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!ArrayBuffer.isView(view)) badOption('bytes', 'a Uint8Array or an ArrayBuffer', bytes);
  const type = readMediaType(checkString('contentType', contentType ?? ''));
  return decodeDocument(view, type, !isXml(type)).text;
}
