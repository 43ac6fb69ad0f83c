import { CordonError } from '../../core/errors.js';
import { headerValue, type RawResponse } from '../../fetch/internal.js';
import type { Converter } from '../options.js';
import { decodeInTurns, documentEncoding, openingOf } from './decode.js';
import { BINARY_FORMATS, SOMETIMES_TEXT } from './formats.js';
import { isXml, readMediaType } from './media-type.js';
import { svgToHtml, xhtmlToHtml } from './xhtml.js';

/** The body of a response, as text. An SVG image has been made into HTML. */
export interface PageBody {
  text: string;
  encoding: string;
  kind: 'html' | 'svg' | 'text' | 'markdown' | 'converted';
}

export interface BodyOptions {
  converters: ReadonlyMap<string, Converter>;
  signal: AbortSignal;
  /** Downloads the body. `isHtml` says whether its header calls it HTML. */
  download(isHtml: boolean): Promise<Uint8Array>;
}

/** Types that say nothing about what the body is. */
const UNTYPED = ['', 'application/octet-stream', 'binary/octet-stream'];
/** Wider than a browser's list of tags: to take markup for plain text would pass on what it hides. */
const LOOKS_LIKE_MARKUP = /^\s*<(?:[!?]|[a-z][a-z\d-]*[\s/>])/i;
const XHTML_ROOT = /<html\s[^<>]*http:\/\/www\.w3\.org\/1999\/xhtml/;

function refuse(response: RawResponse, formatName: string, mediaType: string): PageBody {
  response.body?.cancel();
  // The status of a failure says more than the kind of its body.
  if (response.status >= 300) return { kind: 'text', text: '', encoding: 'utf-8' };
  throw new CordonError(
    'unsupported_content',
    `The URL leads to ${formatName}, and only web pages and text can be read. Look for an HTML or text version.`,
    { hint: 'To read such files, add a function for their media type to converters.', mediaType },
  );
}

async function convert(bytes: Uint8Array, url: string, mediaType: string, options: BodyOptions): Promise<PageBody> {
  const { converters, signal } = options;
  try {
    // A copy, since the bytes may share their memory with other responses.
    const text: unknown = await converters.get(mediaType)!(new Uint8Array(bytes), { url, mediaType, signal });
    if (typeof text !== 'string') throw new TypeError('A converter must return a string');
    return { kind: 'converted', text, encoding: 'utf-8' };
  } catch (cause) {
    throw new CordonError('conversion_failed', 'The file could not be turned into text. Look for another version.', {
      hint: 'The converter threw: see cause.',
      cause,
      mediaType,
    });
  }
}

/** Reads a response as HTML, as text or through a converter, and refuses anything else by name. */
export async function readBody(response: RawResponse, options: BodyOptions): Promise<PageBody> {
  const type = readMediaType(headerValue(response.headers, 'content-type'));
  const { essence } = type;
  const canConvert = (mediaType = ''): boolean => response.status < 300 && options.converters.has(mediaType);
  const declared = BINARY_FORMATS.find((format) => format.type.test(essence) && !SOMETIMES_TEXT.includes(essence));
  if (declared && !canConvert(essence) && !canConvert(declared.mediaType))
    return refuse(response, declared.name, essence);

  const bytes = await options.download(essence === 'text/html');
  if (canConvert(essence)) return convert(bytes, response.url, essence, options);
  const opening = openingOf(bytes);
  const found = BINARY_FORMATS.find((format) => format.signature.test(opening)) ?? declared;
  if (found && canConvert(found.mediaType)) return convert(bytes, response.url, found.mediaType!, options);
  if (found) return refuse(response, found.name, essence);

  const decode = async (isHtml: boolean): Promise<Omit<PageBody, 'kind'>> => {
    const encoding = documentEncoding(bytes, type, isHtml);
    return { text: await decodeInTurns(bytes, encoding, options.signal), encoding };
  };
  if (essence === 'text/html') return { kind: 'html', ...(await decode(true)) };

  const { text, encoding } = await decode(false);
  if (text.slice(0, 1024).includes('\0'))
    return refuse(response, 'a binary file, or UTF-16 that is not declared', essence);
  if (essence === 'image/svg+xml') return { kind: 'svg', text: await svgToHtml(text, options.signal), encoding };
  if (essence === 'application/xhtml+xml' || (isXml(type) && XHTML_ROOT.test(text))) {
    return { kind: 'html', text: await xhtmlToHtml(text, options.signal), encoding };
  }
  if (UNTYPED.includes(essence) && LOOKS_LIKE_MARKUP.test(text)) return { kind: 'html', ...(await decode(true)) };
  const isMarkdown = essence.endsWith('markdown') || /\.(?:mdx?|markdown)$/i.test(new URL(response.url).pathname);
  return { kind: isMarkdown ? 'markdown' : 'text', text, encoding };
}
