// What other modules use beside the public exports.
export { Call } from './call.js';
export { createClient } from './client.js';
export { openSocket } from './connect.js';
export { exchange } from './exchange.js';
export { afterRedirect, failure, tooLarge, transportFailure } from './failures.js';
export { Fetcher } from './fetcher.js';
export { CONNECTION_HEADERS, HARMLESS_HEADERS, NOT_IN_VALUE } from './header-rules.js';
export { checkIntegrity } from './integrity.js';
export { type FetchSettings, resolveFetchOptions } from './options.js';
export { Pool } from './pool.js';
export { headerValue, type RawResponse, type ResponseHead, type ResponseHeaders } from './raw-response.js';
export { isDowngrade, redirectLocation } from './redirect.js';
export { readHeaders } from './request.js';
export type { BodySink } from './response-body.js';
