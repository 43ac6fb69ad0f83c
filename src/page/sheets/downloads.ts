import type { Buffer } from 'node:buffer';
import pLimit from 'p-limit';
import { CordonError } from '../../core/errors.js';
import { checkIntegrity, headerValue, type RawResponse } from '../../fetch/internal.js';
import { compileSheet, type Stylesheet } from '../../html/internal.js';
import { decodeInTurns } from '../document/decode.js';
import { readMediaType } from '../document/media-type.js';
import type { ReaderSettings } from '../options.js';
import { joinInTurns } from '../turns.js';
import type { Visit } from '../visit.js';
import type { SheetCache, SheetResponse } from './cache.js';
import { isCss } from './response-checks.js';

const SHEETS_AT_ONCE = 12;

/** One step on the way to a sheet. */
export interface SheetHop {
  url: string;
  /** Whether no other origin than the page's has had a say in the address. */
  isOwn: boolean;
  /** The value of the `origin` header, if the request asks for CORS. */
  origin: string | undefined;
  /** Whether a body of any type may be applied, as on the page's own origin in quirks mode. */
  allowsAnyType: boolean;
}

/** A response, with the work on its bytes that the links of one page can share. */
export interface SheetDownload {
  response: SheetResponse;
  /** Throws unless the bytes match the value of an `integrity` attribute. */
  verify(integrity: string): void;
  compile(encoding: string): Promise<Stylesheet>;
}

// To skip a sheet past a limit would let a page put the rule that hides something in the one after the last.
function tooMany(limit: number): CordonError {
  return new CordonError(
    'too_many_stylesheets',
    `The page has more than ${limit} stylesheets, too many to tell which text is visible. Try another source.`,
    { hint: 'Raise maxStylesheets.', limit },
  );
}

function tooLarge(option: string, limit: number): CordonError {
  return new CordonError(
    'stylesheets_too_large',
    "The page's stylesheets are too large to tell which text is visible. Try another source.",
    { hint: `Raise ${option}.`, limit },
  );
}

/** The stylesheet requests of one read. Each is made once, and those that the cache answers count toward the limits too. */
export class SheetDownloads {
  readonly #visit: Visit;
  readonly #cache: SheetCache;
  readonly #settings: ReaderSettings;
  readonly #conversationId: string;
  readonly #limit = pLimit(SHEETS_AT_ONCE);
  readonly #downloads = new Map<string, Promise<SheetDownload>>();
  readonly #counted = new Set<string>();
  #totalBytes = 0;

  constructor(visit: Visit, cache: SheetCache, settings: ReaderSettings, conversationId: string) {
    this.#visit = visit;
    this.#cache = cache;
    this.#settings = settings;
    this.#conversationId = conversationId;
  }

  get maxRedirects(): number {
    return this.#settings.maxSheetRedirects;
  }

  /** Counts a link or an import, unless an equal one was counted, and throws if it is one too many. */
  count(requestKey: string): void {
    if (this.#counted.add(requestKey).size > this.#settings.maxStylesheets)
      throw tooMany(this.#settings.maxStylesheets);
  }

  get(hop: SheetHop): Promise<SheetDownload> {
    const key = JSON.stringify(hop);
    if (!this.#downloads.has(key))
      this.#downloads.set(
        key,
        this.#limit(() => this.#download(hop)),
      );
    return this.#downloads.get(key)!;
  }

  async #download({ url, isOwn, origin, allowsAnyType }: SheetHop): Promise<SheetDownload> {
    const request = this.#visit.prepare(url, isOwn);
    request.headers.set('accept', 'text/css,*/*;q=0.1').delete('range');
    if (origin) request.headers.set('origin', origin);

    let wasDownloaded = false;
    let isComplete = true;
    const readBody = async (received: RawResponse): Promise<Uint8Array> => {
      const { status, headers } = received;
      const { essence } = readMediaType(headerValue(headers, 'content-type'));
      const isWanted = isCss(received, essence, allowsAnyType);
      wasDownloaded = true;
      // Another page might apply the body that this one has no use for.
      isComplete = isWanted || status >= 300;
      if (!isWanted) received.body?.cancel();
      return isWanted ? this.#readBody(received) : new Uint8Array();
    };
    const { response, policy } = await this.#cache
      .fetch(request, this.#conversationId, (sent) => this.#visit.send(sent), readBody)
      .catch((error: unknown) => {
        const isTooLarge = error instanceof CordonError && error.code === 'response_too_large';
        throw isTooLarge ? tooLarge('maxBytes', this.#settings.fetch.maxBytes) : error;
      });
    if (!wasDownloaded) this.#charge(response.bytes.length);

    const store = (): void => {
      const isWanted = policy && isComplete && !this.#visit.signal.aborted;
      if (isWanted) this.#cache.store(request, this.#conversationId, { response, policy });
    };
    store();
    return this.#share(response, store);
  }

  /** `onCompiled` lets the cache count the memory of the compiled sheet. */
  #share(response: SheetResponse, onCompiled: () => void): SheetDownload {
    const digests = new Map<string, Buffer>();
    const sheets = new Map<string, Promise<Stylesheet>>();
    const compile = async (encoding: string): Promise<Stylesheet> => {
      if (sheets.size > 0) this.#charge(response.bytes.length);
      if (response.compiled?.encoding === encoding) return response.compiled.sheet;
      const { signal } = this.#visit;
      const sheet = await compileSheet(await decodeInTurns(response.bytes, encoding, signal), signal);
      response.compiled = { encoding, sheet };
      onCompiled();
      return sheet;
    };
    return {
      response,
      verify: (integrity) => checkIntegrity(response.bytes, integrity, digests),
      compile(encoding) {
        if (!sheets.has(encoding)) sheets.set(encoding, compile(encoding));
        return sheets.get(encoding)!;
      },
    };
  }

  async #readBody({ body }: RawResponse): Promise<Uint8Array> {
    const chunks: Uint8Array[] = [];
    for (let chunk; (chunk = await body?.read()); chunks.push(chunk)) this.#charge(chunk.length);
    return joinInTurns(chunks, this.#visit.signal);
  }

  #charge(bytes: number): void {
    const { maxStylesheetBytes } = this.#settings;
    this.#totalBytes += bytes;
    if (this.#totalBytes > maxStylesheetBytes) throw tooLarge('maxStylesheetBytes', maxStylesheetBytes);
  }
}
