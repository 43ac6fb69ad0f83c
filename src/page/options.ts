import { checkCount } from '../core/options.js';
import { resolveFetchOptions, type SafeFetchOptions, type FetchSettings } from '../fetch/options.js';
import type { HtmlOptions } from '../html/index.js';
import { resolveHtmlOptions } from '../html/options.js';
import { checkMode, type FrameMode } from '../text/frame-modes.js';
import { DEFAULT_MAX_CHARS } from '../text/limits.js';

/**
 * How pages are read: the options of `createSafeFetch` and `extractVisibleText`, and those below. `timeoutMs` covers
 * the page with all of its stylesheets, and `maxBytes` holds for each response.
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
  /** Request headers. Any that could be a credential go only to the origin of the URL that was asked for. */
  headers?: RequestInit['headers'] | undefined;
}

/** The second argument of {@link readPage}. */
export interface ReadPageOptions extends PageOptions {
  /** Where to start: the `nextOffset` of the part before. Default: 0. */
  offset?: number | undefined;
  /** Stops the read, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** With its name in lower case. */
export type Header = [name: string, value: string];

export interface PageSettings {
  fetch: FetchSettings;
  maxChars: number;
  mode: FrameMode;
  offset: number;
  maxStylesheets: number;
  maxStylesheetBytes: number;
  headers: Header[];
  maxSheetRedirects: number;
}

// prettier-ignore
const PAGE_OPTIONS = [
  'stylesheets', 'format', 'links', 'viewport', 'include',
  'maxChars', 'mode', 'maxStylesheets', 'maxStylesheetBytes', 'headers', 'offset', 'signal',
];
/** Room for the frame, the next offset, the status and some text. */
const MIN_CHARS = 200;
/** With fewer, a page could put the rule that hides something where only a browser finds it. */
const BROWSER_REDIRECTS = 20;

/** Throws a TypeError for any bad option, before anything is fetched. */
export function settlePage(options: ReadPageOptions): PageSettings {
  resolveHtmlOptions(options);
  return {
    fetch: resolveFetchOptions(options, PAGE_OPTIONS),
    maxChars: checkCount('maxChars', options.maxChars ?? DEFAULT_MAX_CHARS, MIN_CHARS),
    mode: checkMode(options.mode),
    offset: checkCount('offset', options.offset ?? 0, 0),
    maxStylesheets: checkCount('maxStylesheets', options.maxStylesheets ?? 300),
    maxStylesheetBytes: checkCount('maxStylesheetBytes', options.maxStylesheetBytes ?? 32 * 2 ** 20),
    headers: options.headers === undefined ? [] : [...new Headers(options.headers)],
    maxSheetRedirects: options.maxRedirects ?? BROWSER_REDIRECTS,
  };
}
