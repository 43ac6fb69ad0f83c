import { CordonError, type CordonErrorOptions } from '../core/errors.js';

// What a server or the system said goes in `cause`, never in these texts: it may hold addresses or a stranger's prose.
const FAILURES = {
  timeout: ['timeout', 'The request took too long. Try again later, or use another URL.', 'Raise timeoutMs.'],
  idle: ['timeout', 'The server sent nothing for too long. Try again later.', 'Raise idleTimeoutMs.'],
  closed: ['fetch_closed', 'Web requests have been shut down. Tell the user.', 'close() was called on this fetch.'],
  unreachable: [
    'connection_failed',
    'The server could not be reached. Try again later, or use another URL.',
    'No address of the host took the connection: see cause. If the network needs a proxy, set proxy.',
  ],
  brokenOff: [
    'connection_failed',
    'The connection broke before the response was complete. Try again later.',
    'See cause.',
  ],
  tls: [
    'tls_failed',
    'No secure connection could be made: the certificate or the handshake was not valid. Use another site.',
    'See cause. To trust a private certificate authority, set ca.',
  ],
  http2Only: [
    'http2_only',
    'The server speaks only HTTP/2, which is not supported. Use another site.',
    'No option changes this: requests are made with HTTP/1.1.',
  ],
  proxyUnreachable: ['proxy_failed', 'The proxy could not be reached. Tell the user.', 'Check proxy, and see cause.'],
  proxyRefused: [
    'proxy_failed',
    'The proxy did not connect to the server. Use another URL, or tell the user.',
    'See cause. The proxy must accept the credentials in its URL, and allow CONNECT to this port.',
  ],
  notHttp: ['bad_response', 'The server did not answer with valid HTTP. Use another URL.', 'See cause.'],
  badEncoding: [
    'bad_response',
    "The response's compression is damaged or nested too deeply. Use another URL.",
    "See cause. The header 'accept-encoding: identity' asks the server not to compress.",
  ],
  unknownEncoding: [
    'bad_response',
    'The response is compressed in a way that cannot be decoded here. Use another URL.',
    'gzip, deflate and br are decoded everywhere, and zstd where node:zlib has it, as from Node 22.15.',
  ],
  integrity: [
    'integrity_mismatch',
    'The response is not the content that was expected. Tell the user.',
    'Its hash is not among those in integrity.',
  ],
  credentials: [
    'invalid_url',
    'A URL must not hold a user name or a password. Give it without them.',
    'Send credentials in an authorization header.',
  ],
  tooManyRedirects: ['too_many_redirects', 'The URL redirects too many times. Use another URL.', 'Raise maxRedirects.'],
  redirectMode: [
    'redirect_not_allowed',
    'The URL redirects, and redirects are not allowed here. Use the final URL.',
    "The request has redirect: 'error'.",
  ],
  downgrade: [
    'redirect_downgrade',
    'The URL redirects from https to unencrypted http, which is not followed. Use another URL.',
    "To follow it knowingly, pass redirect: 'manual' and request the location yourself.",
  ],
  bodyToOtherOrigin: [
    'redirect_with_body',
    "The URL redirects to another origin, and the request's body is not sent there. Use the final URL.",
    "To follow it knowingly, pass redirect: 'manual' and request the location yourself.",
  ],
  bodyIsSpent: [
    'redirect_with_body',
    'The URL redirects, and a streamed body cannot be sent twice. Use the final URL.',
    'Pass the body as a string, bytes or a Blob.',
  ],
} as const;

export function failure(reason: keyof typeof FAILURES, fields?: CordonErrorOptions): CordonError {
  const [code, message, hint] = FAILURES[reason];
  return new CordonError(code, message, { hint, ...fields });
}

export function tooLarge(maxBytes: number): CordonError {
  return new CordonError(
    'response_too_large',
    `The response is larger than ${maxBytes} bytes. Use a smaller resource.`,
    { hint: 'Raise maxBytes.', limit: maxBytes },
  );
}

/** Gives a code to whatever the HTTP client reports. */
export function transportFailure(error: Error & { code?: unknown }, hasHead: boolean = true): CordonError {
  if (error instanceof CordonError) return error;
  // Once it has seen a content-length, undici reports any fault in the rest of the head as a mismatch.
  const isBadHead = !hasHead && error.code === 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH';
  const isNotHttp = isBadHead || error.name === 'HTTPParserError' || error.code === 'UND_ERR_HEADERS_OVERFLOW';
  return failure(isNotHttp ? 'notHttp' : 'brokenOff', { cause: error });
}

const URL_CODES = /^(?:invalid_url|dns_failed|(?:scheme|port|host|address)_not_allowed)$/;

/** Says that a refusal is about where a URL led, since the one that the model gave may be blameless. */
export function afterRedirect(error: unknown): unknown {
  if (!(error instanceof CordonError) || !URL_CODES.test(error.code)) return error;
  const { code, message, hint, host, address, port } = error;
  return new CordonError(code, `A redirect was not followed. ${message}`, { hint, host, address, port });
}
