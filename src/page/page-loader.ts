import { CordonError } from '../core/errors.js';
import {
  afterRedirect,
  failure,
  headerValue,
  isDowngrade,
  redirectLocation,
  tooLarge,
  type RawResponse,
} from '../fetch/internal.js';
import type { HtmlOptions } from '../html/index.js';
import { parseHtml, resolveUrl, type HtmlDocument } from '../html/internal.js';
import { readBody, type PageBody } from './document/body.js';
import { decodeInTurns, documentEncoding } from './document/decode.js';
import { frameUrls } from './document/frames.js';
import { readMediaType } from './document/media-type.js';
import { baseOf, findRefresh } from './document/refresh.js';
import { readTextFile } from './document/text-file.js';
import type { ReaderSettings, ReadSettings } from './options.js';
import { joinFrames, plainText, type PageText } from './page-text.js';
import type { SheetDownloads } from './sheets/downloads.js';
import { PageSheets } from './sheets/page-sheets.js';
import { downloadPreloading } from './sheets/preload.js';
import { Snapshot, type PageFacts, type PageSource } from './snapshot.js';
import type { Visit } from './visit.js';

/** A page that forwards this soon is never read by a person, whatever it holds. */
const UNSEEN_SECONDS = 1;
/** One that waits longer is followed if it says little more than "you are being redirected". */
const NOTICE_SECONDS = 10;
const NOTICE_CHARS = 300;
/** In all the framesets of one page together. Real pages have up to five. */
const MAX_FRAMES = 12;
const MAX_SHOWN_URL_CHARS = 2000;

interface Content {
  kind: PageFacts['kind'];
  text: PageText;
  source?: PageSource | undefined;
}

type LoadedPage = Content & Pick<PageFacts, 'url' | 'status' | 'redirectHash'>;

async function render(document: HtmlDocument, source: PageSheets, signal: AbortSignal): Promise<PageText> {
  const reading = await document.read({ source, signal, outline: true });
  return { ...reading, outline: reading.outline!, title: document.title };
}

// The next two are functions of their own so that a snapshot holds on to nothing but their arguments.
function htmlSource(html: string, options: HtmlOptions, sheets: PageSheets): PageSource {
  return {
    byteSize: 2 * html.length + sheets.byteSize,
    render: async (expand, signal) => render(await parseHtml(html, { ...options, expand }, signal), sheets, signal),
  };
}

function framesetSource(frameset: PageText, frames: readonly Content[]): PageSource {
  return {
    byteSize: frames.reduce((sum, { source, text }) => sum + (source?.byteSize ?? 0) + 2 * text.text.length, 0),
    async render(expand, signal) {
      const texts: PageText[] = [];
      for (const { source, text } of frames) texts.push((await source?.render(expand, signal)) ?? text);
      return joinFrames(frameset, texts);
    },
  };
}

/** Loads one page: its redirects and refreshes, its body, its stylesheets and its frames. */
export class PageLoader {
  readonly #visit: Visit;
  readonly #downloads: SheetDownloads;
  readonly #reader: ReaderSettings;
  readonly #read: ReadSettings;
  #totalBytes = 0;
  #frameCount = 0;
  #hasMissingFrames = false;

  constructor(visit: Visit, downloads: SheetDownloads, reader: ReaderSettings, read: ReadSettings) {
    this.#visit = visit;
    this.#downloads = downloads;
    this.#reader = reader;
    this.#read = read;
  }

  async takeSnapshot(url: string): Promise<Snapshot> {
    await this.#visit.trust(url);
    const { text, source, ...page } = await this.#follow(url);
    const { withheldCredentials } = this.#visit;
    const facts = { ...page, hasMissingFrames: this.#hasMissingFrames, withheldCredentials };
    return new Snapshot(facts, text, this.#read.expand, source);
  }

  /** Redirects are followed here and not by `fetch`, since each step may set a cookie that the next one needs. */
  async #follow(first: string): Promise<LoadedPage> {
    const { maxRedirects } = this.#reader.fetch;
    let address = first;
    let redirectHash = '';
    for (let hops = 0; ; hops++) {
      const response = await this.#visit.getPage(address).catch((error: unknown) => {
        throw hops > 0 ? afterRedirect(error) : error;
      });
      const { url, status } = response;
      const location = redirectLocation(response);
      if (location !== undefined) response.body?.cancel();
      const outcome = location ?? (await this.#readContent(response));
      if (typeof outcome !== 'string') return { ...outcome, url, status, redirectHash };

      address = resolveUrl(outcome, url) ?? '';
      if (hops >= maxRedirects) throw failure('tooManyRedirects', { limit: maxRedirects });
      if (isDowngrade(url, address)) throw failure('downgrade');
      if (this.#leavesHost(address)) {
        const text = plainText(`Redirects to: ${address.slice(0, MAX_SHOWN_URL_CHARS)}`);
        return { kind: 'redirect', text, url, status, redirectHash: '' };
      }
      redirectHash = URL.parse(address)?.hash || redirectHash;
    }
  }

  #leavesHost(address: string): boolean {
    const { onlyHost } = this.#read;
    return onlyHost !== undefined && /^https?:/.test(address) && new URL(address).host !== onlyHost;
  }

  /** Gives the next address instead if the page only forwards to it. */
  async #readContent(response: RawResponse): Promise<Content | string> {
    const body = await readBody(response, {
      converters: this.#reader.converters,
      signal: this.#visit.signal,
      download: (isHtml) => this.#download(response, isHtml),
    });
    if (body.kind === 'html' || body.kind === 'svg') return this.#readHtml(response, body);
    return { kind: body.kind, text: await readTextFile(body.text, body.kind === 'markdown', this.#visit.signal) };
  }

  async #download(response: RawResponse, isHtml: boolean): Promise<Uint8Array> {
    const { body } = response;
    if (!body) return new Uint8Array();
    // Whatever goes wrong with a preload goes wrong again, and is reported, when the whole page asks for its sheets.
    const preload = (beginning: Uint8Array): void => void this.#preload(response, beginning).catch(() => {});
    const bytes = await (isHtml ? downloadPreloading(body, preload, this.#visit.signal) : body.readAll());
    // A page with its refreshes and frames may cost no more to read than one response.
    const { maxBytes } = this.#reader.fetch;
    if ((this.#totalBytes += bytes.length) > maxBytes) throw tooLarge(maxBytes);
    return bytes;
  }

  async #preload(response: RawResponse, beginning: Uint8Array): Promise<void> {
    const { url, headers } = response;
    const { signal } = this.#visit;
    const encoding = documentEncoding(beginning, readMediaType(headerValue(headers, 'content-type')), true);
    const text = await decodeInTurns(beginning, encoding, signal);
    const document = await parseHtml(text, { ...this.#read.html, baseUrl: url }, signal);
    if (findRefresh(headerValue(headers, 'refresh'), document, url)) return;
    await document.loadSheets({ source: new PageSheets(response, document, encoding, this.#downloads), signal });
  }

  async #readHtml(response: RawResponse, { kind, text: html, encoding }: PageBody): Promise<Content | string> {
    const { url, headers } = response;
    const { signal } = this.#visit;
    const options = { ...this.#read.html, expand: this.#read.expand, baseUrl: url };
    const document = await parseHtml(html, options, signal);
    const refresh = findRefresh(headerValue(headers, 'refresh'), document, url);
    if (refresh && refresh.delaySeconds <= UNSEEN_SECONDS) return refresh.url;

    const sheets = new PageSheets(response, document, encoding, this.#downloads);
    const text = await render(document, sheets, signal);
    sheets.disconnect();
    if (refresh && refresh.delaySeconds <= NOTICE_SECONDS && text.text.length <= NOTICE_CHARS) return refresh.url;

    const frames = text.text ? [] : await this.#readFrames(frameUrls(html, baseOf(document, url)), url);
    if (frames.length === 0) return { kind, text, source: htmlSource(html, options, sheets) };
    const texts = frames.map((frame) => frame.text);
    return { kind, text: joinFrames(text, texts), source: framesetSource(text, frames) };
  }

  async #readFrames(urls: readonly string[], pageUrl: string): Promise<Content[]> {
    const frames: Content[] = [];
    for (const url of urls) {
      const isAllowed = ++this.#frameCount <= MAX_FRAMES && !isDowngrade(pageUrl, url) && !this.#leavesHost(url);
      const frame = isAllowed ? await this.#follow(url).catch((error: unknown) => this.#skipFrame(error)) : undefined;
      // The text of a converter needs a warning that a part of a page cannot carry.
      if (frame && frame.status < 300 && frame.kind !== 'redirect' && frame.kind !== 'converted') frames.push(frame);
      else this.#hasMissingFrames = true;
      if (this.#frameCount > MAX_FRAMES) break;
    }
    return frames;
  }

  #skipFrame(error: unknown): undefined {
    this.#visit.signal.throwIfAborted();
    if (!(error instanceof CordonError) || error.code === 'fetch_closed') throw error;
    return undefined;
  }
}
