import {
  getBOMEncoding,
  isomorphicDecode,
  legacyHookDecode,
  normalizeEncoding,
  TextDecoder,
} from '@exodus/bytes/encoding.js';
import { badOption, checkString } from '../../core/options.js';
import { detach } from '../../text/internal.js';
import { giveTurn } from '../turns.js';
import { isXml, readMediaType, type MediaType } from './media-type.js';
import { attributeOf, scanTags } from './scan-tags.js';

const XML_DECLARATION = /^<\?xml\s[^>]*?encoding\s*=\s*["']([^"']*)/;
const CHARSET_RULE = /^@charset "([^"]*)";/;
const CHARSET_PARAMETER = /charset\s*=[\s"']*([^\s"';]+)/i;
const MAY_DECLARE_LEGACY_ENCODING = /<meta[^<>]*charset\s*=[\s"']*(?!utf-?8)\w/i;
/** A `<meta>` counts within these limits. Browsers too stop looking once they are well into the body. */
const MAX_SCANNED_BYTES = 2 ** 20;
const MAX_SCANNED_TAGS = 5000;
/** In the slowest encodings, this much takes about 20 ms. */
const BYTES_PER_TURN = 128 * 1024;
/** UTF-8 is decoded natively. */
const UTF8_BYTES_PER_TURN = 2 ** 20;
/** Windows code pages that servers name by number, and that the Encoding standard knows by other labels. */
const CODE_PAGES: Readonly<Record<string, string>> = {
  874: 'windows-874',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
};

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

/** The encoding of a document by its byte-order mark, else its header, else its own declaration, else UTF-8. */
export function documentEncoding(bytes: Uint8Array, type: MediaType, isHtml: boolean): string {
  const certain = getBOMEncoding(bytes) ?? encodingNamed(type.charset);
  if (certain) return certain;
  const beginning = isomorphicDecode(bytes.subarray(0, isHtml ? MAX_SCANNED_BYTES : 1024));
  const fromXml = selfDeclared(XML_DECLARATION.exec(beginning)?.[1]);
  const metaMayMatter = isHtml && (fromXml !== undefined || MAY_DECLARE_LEGACY_ENCODING.test(beginning));
  return (metaMayMatter ? metaEncoding(beginning) : undefined) ?? fromXml ?? 'utf-8';
}

/** Decodes a response, and gives the event loop turns if it is long. */
export async function decodeInTurns(bytes: Uint8Array, encoding: string, signal: AbortSignal): Promise<string> {
  const size = encoding === 'utf-8' ? UTF8_BYTES_PER_TURN : BYTES_PER_TURN;
  if (bytes.length <= size || encoding === 'replacement') return legacyHookDecode(bytes, encoding);
  const decoder = new TextDecoder(encoding);
  const parts: string[] = [];
  for (let start = 0; start < bytes.length; start += size) {
    await giveTurn(signal);
    // A decoder builds its result from small pieces, which hold many times its size until it is copied.
    parts.push(detach(decoder.decode(bytes.subarray(start, start + size), { stream: true })));
  }
  await giveTurn(signal);
  return parts.join('') + decoder.decode();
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
  return legacyHookDecode(view, documentEncoding(view, type, !isXml(type)));
}
