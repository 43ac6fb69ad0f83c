import { checkObject } from '../core/options.js';
import { Call } from './call.js';
import { failure } from './failures.js';
import { follow } from './follow.js';
import { checkIntegrity } from './integrity.js';
import { canBeLazy, createLazyResponse } from './lazy-response.js';
import type { FetchSettings } from './options.js';
import { Pool } from './pool.js';
import type { RawResponse } from './raw-response.js';
import { RequestQueue } from './request-queue.js';
import { type ParsedRequest, readRequest, requireAllowedUrl } from './request.js';
import { bodyInitOf, createResponse, headerPairs } from './response.js';

function toResponse(raw: RawResponse): Response {
  if (raw.body && canBeLazy()) return createLazyResponse(raw, raw.body);
  return createResponse(raw, bodyInitOf(raw), headerPairs(raw));
}

async function toVerifiedResponse(raw: RawResponse, integrity: string): Promise<Response> {
  const bytes = await raw.body?.readAll();
  checkIntegrity(bytes ?? new Uint8Array(), integrity);
  return createResponse(raw, (bytes as Uint8Array<ArrayBuffer> | undefined) ?? null, headerPairs(raw));
}

/** The calls, the queue and the connections of one set of options. */
export class Fetcher {
  readonly #settings: FetchSettings;
  readonly #pool: Pool;
  readonly #queue: RequestQueue;
  readonly #calls = new Set<Call>();
  #isClosed = false;
  #closesWhenIdle = false;

  constructor(settings: FetchSettings) {
    this.#settings = settings;
    this.#pool = new Pool(settings);
    this.#queue = new RequestQueue(settings.concurrency);
  }

  /** `settings` may differ from the fetcher's own only in the limits of one call. */
  async fetch(input: string | URL | Request, init: RequestInit, settings = this.#settings): Promise<Response> {
    checkObject('init', init);
    const call = this.#startCall(settings, init.signal === undefined && input instanceof Request ? input : init);
    try {
      const request = await readRequest(settings.policy, input, init, call);
      const raw = await this.#send(request, settings, call);
      return request.integrity ? await toVerifiedResponse(raw, request.integrity) : toResponse(raw);
    } catch (error) {
      call.fail(error);
      call.throwIfFailed();
      throw error;
    }
  }

  /** One `GET` that follows no redirect, for callers in this library. `headers` are from `readHeaders`. */
  async get(url: string, headers: Map<string, string>, signal: AbortSignal): Promise<RawResponse> {
    const settings = this.#settings;
    const first = { target: requireAllowedUrl(settings.policy, url), method: 'GET', headers, body: undefined };
    const call = this.#startCall(settings, { signal });
    try {
      return await this.#send({ first, redirect: 'manual', integrity: undefined }, settings, call);
    } catch (error) {
      call.fail(error);
      throw error;
    }
  }

  /** Lets the calls that are under way finish, and then closes every socket. */
  closeWhenIdle(): void {
    this.#closesWhenIdle = true;
    if (this.#calls.size === 0) void this.close();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const call of this.#calls) call.fail(failure('closed'));
    await this.#pool.close();
  }

  #startCall(settings: FetchSettings, source: Pick<RequestInit, 'signal'>): Call {
    if (this.#isClosed) throw failure('closed');
    const call = new Call(settings.timeoutMs, source);
    this.#calls.add(call);
    call.onEnd(() => {
      this.#calls.delete(call);
      if (this.#closesWhenIdle) this.closeWhenIdle();
    });
    return call;
  }

  async #send(request: ParsedRequest, settings: FetchSettings, call: Call): Promise<RawResponse> {
    const { origin } = request.first.target.url;
    const waiting = this.#queue.enter(origin, call);
    if (waiting) await waiting;
    try {
      if (settings.idleTimeoutMs !== undefined) call.limitSilence(settings.idleTimeoutMs);
      const response = await follow(settings, this.#pool, call, request);
      call.unref();
      return response;
    } finally {
      // A place is held only until the headers are in, so a response that nobody reads cannot starve the queue.
      this.#queue.leave(origin);
    }
  }
}
