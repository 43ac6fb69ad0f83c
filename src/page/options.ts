import { badOption, checkCount, checkDuration, checkKeys, checkObject, checkString } from '../core/options.js';
import type { SafeFetchOptions } from '../fetch/index.js';
import { readHeaders, resolveFetchOptions, type FetchSettings } from '../fetch/internal.js';
import type { HtmlOptions } from '../html/index.js';
import { HTML_OPTIONS, resolveHtmlOptions } from '../html/internal.js';
import type { FrameMode } from '../text/index.js';
import { checkMode, DEFAULT_MAX_CHARS } from '../text/internal.js';

/** What a {@link Converter} is told about the file. */
export interface ConverterContext {
  /** The address after redirects. */
  url: string;
  /** The media type that the converter was chosen by. */
  mediaType: string;
  /** Aborts when the read runs out of time or is cancelled. */
  signal: AbortSignal;
}

/** Turns the bytes of a file into text. The model is told that hidden text was not filtered out of the result. */
export type Converter = (bytes: Uint8Array, context: ConverterContext) => string | Promise<string>;

/**
 * How pages are read: the options of `createSafeFetch` and `extractVisibleText`, and those below. `timeoutMs` covers
 * the page with all of its stylesheets. `maxBytes` holds for each response, and is 16 MiB by default.
 */
export interface PageOptions extends SafeFetchOptions, Omit<HtmlOptions, 'baseUrl'> {
  /** The most UTF-16 units of `content`, frame included. At least 200. Default: 50,000. */
  maxChars?: number | undefined;
  /** How the frame sets the text apart. Default: `'delimit'`. */
  mode?: FrameMode | undefined;
  /** How many linked and imported stylesheets a page may have. Default: 300. */
  maxStylesheets?: number | undefined;
  /** How large they may be together, after decompression. Default: 32 MiB. */
  maxStylesheetBytes?: number | undefined;
  /** How much memory a reader may use to keep stylesheets for later pages. 0 keeps none. Default: 64 MiB. */
  maxCacheBytes?: number | undefined;
  /** How much memory a reader may use for snapshots of pages. The newest is always kept. Default: 64 MiB. */
  maxSnapshotBytes?: number | undefined;
  /**
   * Request headers. Any that could be a credential go only to the origin of the URL that was asked for, and over
   * `http:` only to an address in `allowAddresses`.
   */
  headers?: RequestInit['headers'] | undefined;
  /** Converters for other kinds of file, by media type, such as `'application/pdf'`. */
  converters?: Readonly<Record<string, Converter>> | undefined;
}

/** Which part of a page to read. Neither `offset` nor `find` is sent to the site. */
export interface PartOptions {
  /** Where to start: the `nextOffset` of the part before. Default: the URL's `#fragment`, or else the top. */
  offset?: number | undefined;
  /** Words to look for. The result is then the passages around them, each with its offset. */
  find?: string | undefined;
  /** Stops the read, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** The second argument of {@link readPage}. */
export interface ReadPageOptions extends PageOptions, PartOptions {}

/** The second argument of a reader's `read`. A field that is left out keeps the reader's own value. */
export interface PageReadOptions
  extends
    PartOptions,
    Pick<
      PageOptions,
      'format' | 'links' | 'content' | 'expand' | 'include' | 'maxChars' | 'mode' | 'headers' | 'timeoutMs'
    > {
  /** Whose read this is. Snapshots, and stylesheets fetched with credentials, are not shared between conversations. */
  conversationId?: string | undefined;
}

/** What holds for every read of one reader. */
export interface ReaderSettings {
  fetch: FetchSettings;
  maxStylesheets: number;
  maxStylesheetBytes: number;
  maxSheetRedirects: number;
  maxCacheBytes: number;
  maxSnapshotBytes: number;
  converters: ReadonlyMap<string, Converter>;
}

/** What holds for one read. */
export interface ReadSettings {
  html: Omit<HtmlOptions, 'baseUrl' | 'expand'>;
  expand: boolean;
  /** Whether the model has a way to ask for `expand`, and so should be told of it. */
  offersExpand: boolean;
  maxChars: number;
  mode: FrameMode;
  /** By lower-case name, with the defaults added. */
  headers: ReadonlyMap<string, string>;
  timeoutMs: number;
  offset: number | undefined;
  find: string | undefined;
  signal: AbortSignal | undefined;
  conversationId: string;
  /** The only host that a redirect, a refresh or a frame may lead to. */
  onlyHost: string | undefined;
}

const MIB = 2 ** 20;
// prettier-ignore
const PAGE_OPTIONS = [
  'maxChars', 'mode', 'maxStylesheets', 'maxStylesheetBytes', 'maxCacheBytes', 'maxSnapshotBytes', 'headers', 'converters',
];
export const PART_OPTIONS: readonly string[] = ['offset', 'find', 'signal'];
// prettier-ignore
const READ_OPTIONS = [
  'format', 'links', 'content', 'expand', 'include', 'maxChars', 'mode', 'headers', 'timeoutMs', 'conversationId',
];
/** Room for the frame, the next offset, the status and some text. */
const MIN_CHARS = 200;
/** With fewer, a page could put the rule that hides something where only a browser finds it. */
const BROWSER_REDIRECTS = 20;
const ACCEPT_PAGE = 'text/html,application/xhtml+xml,text/*;q=0.9,*/*;q=0.8';

function checkConverters(converters: Readonly<Record<string, Converter>>): Map<string, Converter> {
  if (Symbol.iterator in checkObject('converters', converters)) badOption('converters', 'a plain object', converters);
  return new Map(
    Object.entries(converters).map(([type, converter]) => {
      if (!/^[\w.+-]+\/[\w.+-]+$/.test(type)) badOption('each key of converters', 'a media type', type);
      if (typeof converter !== 'function') badOption('each of converters', 'a function', converter);
      return [type.toLowerCase(), converter];
    }),
  );
}

/** Throws a TypeError for any bad or unknown option. `others` are the caller's own options. */
export function resolveReaderOptions(options: PageOptions, others: readonly string[] = []): ReaderSettings {
  const known = [...HTML_OPTIONS.filter((name) => name !== 'baseUrl'), ...PAGE_OPTIONS, ...others];
  const fetch = resolveFetchOptions(options, known);
  // The largest real pages, such as specifications in one file, have about 13 MB.
  if (options.maxBytes === undefined) fetch.maxBytes = 16 * MIB;
  return {
    fetch,
    maxStylesheets: checkCount('maxStylesheets', options.maxStylesheets ?? 300),
    maxStylesheetBytes: checkCount('maxStylesheetBytes', options.maxStylesheetBytes ?? 32 * MIB),
    maxSheetRedirects: options.maxRedirects ?? BROWSER_REDIRECTS,
    maxCacheBytes: checkCount('maxCacheBytes', options.maxCacheBytes ?? 64 * MIB, 0),
    maxSnapshotBytes: checkCount('maxSnapshotBytes', options.maxSnapshotBytes ?? 64 * MIB, 0),
    converters: checkConverters(options.converters ?? {}),
  };
}

function resolveHeaders(given: PageOptions['headers']): Map<string, string> {
  const headers = readHeaders(given);
  if (headers.get('accept') === '*/*') headers.set('accept', ACCEPT_PAGE);
  return headers;
}

/** The settings of a read that sets nothing of its own. Changing `options` afterwards does not change its headers. */
export function resolveReadDefaults(options: PageOptions, { fetch }: ReaderSettings): ReadSettings {
  const { stylesheets, viewport, format, links, content, include } = options;
  return {
    html: { stylesheets, viewport, format, links, content, include },
    expand: resolveHtmlOptions(options).expand,
    offersExpand: false,
    maxChars: checkCount('maxChars', options.maxChars ?? DEFAULT_MAX_CHARS, MIN_CHARS),
    mode: checkMode(options.mode),
    headers: resolveHeaders(options.headers),
    timeoutMs: fetch.timeoutMs,
    offset: undefined,
    find: undefined,
    signal: undefined,
    conversationId: '',
    onlyHost: undefined,
  };
}

/** Throws a TypeError for any bad or unknown option, before anything is fetched. */
export function resolveReadOptions(options: PageReadOptions, defaults: ReadSettings): ReadSettings {
  const { offset, find = '', signal, headers } = checkKeys('options', options, [...PART_OPTIONS, ...READ_OPTIONS]);
  const { format = defaults.html.format, links = defaults.html.links } = options;
  const { content = defaults.html.content, include = defaults.html.include } = options;
  const html = { ...defaults.html, format, links, content, include };
  if (signal && typeof signal.throwIfAborted !== 'function') badOption('signal', 'an AbortSignal', signal);
  return {
    ...defaults,
    html,
    expand: resolveHtmlOptions({ ...html, expand: options.expand ?? defaults.expand }).expand,
    maxChars: checkCount('maxChars', options.maxChars ?? defaults.maxChars, MIN_CHARS),
    mode: checkMode(options.mode ?? defaults.mode),
    headers: headers === undefined ? defaults.headers : resolveHeaders(headers),
    timeoutMs: checkDuration('timeoutMs', options.timeoutMs ?? defaults.timeoutMs),
    offset: offset === undefined ? undefined : checkCount('offset', offset, 0),
    find: checkString('find', find).trim() || undefined,
    signal,
    conversationId: checkString('conversationId', options.conversationId ?? ''),
  };
}
