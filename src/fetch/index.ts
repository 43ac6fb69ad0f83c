/**
 * A `fetch` for URLs that a model or a stranger chose.
 *
 * @module agent-cordon/fetch
 */
export type { FetchErrorCode } from '../core/codes/fetch.js';
export * from '../core/errors.js';
export type { ProxyOptions, SafeFetchOptions } from './options.js';
export { createSafeFetch, type SafeFetch, safeFetch, type SafeFetchInit } from './safe-fetch.js';
