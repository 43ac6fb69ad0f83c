import { checkObject } from '../core/options.js';
import { Fetcher } from './fetcher.js';
import { type SafeFetchOptions, resolveFetchOptions } from './options.js';
import { fetchShared } from './shared.js';

/** The fields of the standard's `RequestInit`. */
// prettier-ignore
const INIT_FIELDS = [
  'body', 'cache', 'credentials', 'duplex', 'headers', 'integrity', 'keepalive', 'method', 'mode', 'priority',
  'redirect', 'referrer', 'referrerPolicy', 'signal', 'window',
];
/** The fields that runtimes add. They have no effect here, so an error does not offer them. */
const IGNORED_FIELDS = ['cf', 'client', 'dispatcher', 'next', 'tls', 'unix'];

/** A `fetch` that keeps to one policy, and holds the connections made under it. */
export interface SafeFetch {
  /** Takes the arguments of `fetch`. No field of `init` can change the policy or the limits. */
  (input: string | URL | Request, init?: RequestInit): Promise<Response>;
  /**
   * Fails the requests that are under way with `fetch_closed`, as it will any later one, and closes every socket.
   *
   * @example
   * ```ts
   * import { createSafeFetch } from 'agent-cordon/fetch';
   *
   * const fetch = createSafeFetch();
   * process.once('SIGTERM', () => void fetch.close());
   * ```
   */
  close(): Promise<void>;
}

/** The second argument of {@link safeFetch}: that of `fetch`, and any option of {@link createSafeFetch}. */
export interface SafeFetchInit extends RequestInit, SafeFetchOptions {}

/**
 * Makes a `fetch` with its own policy, limits and pool of connections.
 * Idle connections close by themselves and never keep the process alive, so calling `close` is optional.
 *
 * @throws A `TypeError` for a bad or unknown option. The function that it returns throws as {@link safeFetch} does.
 * @example
 * ```ts
 * import { createSafeFetch } from 'agent-cordon/fetch';
 *
 * const fetchDocs = createSafeFetch({ allowHosts: ['example.com', '*.example.com'], maxBytes: 1_000_000 });
 * const response = await fetchDocs('https://docs.example.com/');
 * console.log(await response.text());
 * await fetchDocs.close();
 * ```
 */
export function createSafeFetch(options: SafeFetchOptions = {}): SafeFetch {
  const fetcher = new Fetcher(resolveFetchOptions(options));
  const fetch = (input: string | URL | Request, init?: RequestInit): Promise<Response> =>
    fetcher.fetch(input, init ?? {});
  return Object.assign(fetch, { close: () => fetcher.close() });
}

/**
 * `fetch` for URLs that a model or a stranger chose. It connects only to public addresses that it has checked, checks
 * each redirect in the same way, and bounds time and size.
 *
 * `init` may also hold the options of {@link createSafeFetch}. Calls with equal options share their connections,
 * unless they set `resolve`.
 *
 * @throws A `CordonError` for a refusal or a network failure, a `TypeError` for a bad argument or an unknown field of
 * `init`, and the signal's reason after an abort.
 * @example
 * ```ts
 * import { CordonError, safeFetch } from 'agent-cordon/fetch';
 *
 * declare const urlFromModel: string;
 *
 * try {
 *   const response = await safeFetch(urlFromModel, { timeoutMs: 10_000 });
 *   console.log(response.status, await response.text());
 * } catch (error) {
 *   if (!(error instanceof CordonError)) throw error;
 *   console.log(error.code, error.message);
 * }
 * ```
 */
export async function safeFetch(input: string | URL | Request, init?: SafeFetchInit): Promise<Response> {
  const given = checkObject('init', init ?? {});
  const known = INIT_FIELDS.concat(IGNORED_FIELDS.filter((name) => name in given));
  return fetchShared(resolveFetchOptions(given, known), input, given);
}
