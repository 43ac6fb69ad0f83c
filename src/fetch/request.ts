import { checkChoice } from '../core/options.js';
import { type CheckedUrl, type CompiledPolicy, judgeUrl, refusalError } from '../url/internal.js';
import type { Call } from './call.js';
import { failure } from './failures.js';
import { CONNECTION_HEADERS, DEFAULT_HEADERS, NOT_IN_VALUE, TOKEN } from './header-rules.js';
import { extractContent, isStream, type RequestBody, takeContent } from './request-body.js';

/** One request on the wire: the first of a call, or the one that a redirect asks for. */
export interface Hop {
  target: CheckedUrl;
  method: string;
  /** By lower-case name. */
  headers: Map<string, string>;
  body: RequestBody | undefined;
}

/** The arguments of `fetch`, read as the Request constructor would, without the cost of making one. */
export interface ParsedRequest {
  first: Hop;
  redirect: NonNullable<RequestInit['redirect']>;
  integrity: string | undefined;
}

/** Throws unless the URL passes every rule that needs no DNS. The rest are applied as its socket is opened. */
export function requireAllowedUrl(policy: CompiledPolicy, url: string | URL, base?: URL): CheckedUrl {
  const target = judgeUrl(policy, url, base);
  if (!target.safe) throw refusalError(target);
  if (target.url.username || target.url.password) throw failure('credentials');
  return target;
}

function readMethod(method: string): string {
  if (/^(?:DELETE|GET|HEAD|OPTIONS|POST|PUT)$/i.test(method)) return method.toUpperCase();
  if (TOKEN.test(method) && !/^(?:CONNECT|TRACE|TRACK)$/i.test(method)) return method;
  throw new TypeError('method must be an HTTP method other than CONNECT, TRACE and TRACK');
}

/** The caller's headers by lower-case name, checked, and with the defaults added. */
export function readHeaders(given: RequestInit['headers'], cache?: string): Map<string, string> {
  const headers = new Map<string, string>(given === undefined ? undefined : new Headers(given));
  for (const [name, value] of headers) {
    // Headers lets these through, but HTTP does not.
    if (NOT_IN_VALUE.test(value)) throw new TypeError(`The ${name} header holds a forbidden character`);
    if (CONNECTION_HEADERS.includes(name)) headers.delete(name);
  }
  const setDefault = (name: string, value: string): unknown => headers.has(name) || headers.set(name, value);
  // A part of a compressed body could not be decompressed.
  if (headers.has('range')) setDefault('accept-encoding', 'identity');
  if (cache === 'no-cache') setDefault('cache-control', 'max-age=0');
  if (cache === 'no-store' || cache === 'reload') {
    setDefault('cache-control', 'no-cache');
    setDefault('pragma', 'no-cache');
  }
  for (const name in DEFAULT_HEADERS) setDefault(name, DEFAULT_HEADERS[name]!);
  return headers;
}

export async function readRequest(
  policy: CompiledPolicy,
  input: string | URL | Request,
  init: RequestInit,
  call: Call,
): Promise<ParsedRequest> {
  const request = input instanceof Request ? input : undefined;
  const target = requireAllowedUrl(policy, request?.url ?? (input as string | URL));
  const method = readMethod(init.method ?? request?.method ?? 'GET');
  const headers = readHeaders(init.headers ?? request?.headers, init.cache ?? request?.cache);
  const redirect = checkChoice('redirect', init.redirect ?? request?.redirect ?? 'follow', [
    'follow',
    'manual',
    'error',
  ]);

  let body: RequestBody | undefined;
  const hasOwnBody = init.body !== undefined && init.body !== null;
  if (hasOwnBody || request?.body || request?.bodyUsed) {
    if (method === 'GET' || method === 'HEAD') throw new TypeError(`A ${method} request cannot have a body`);
    const content = await (hasOwnBody ? extractContent(init.body, call) : takeContent(request!, call));
    if (content.type && !headers.has('content-type')) headers.set('content-type', content.type);
    body = content.body;
  }
  // The length of anything else is known, and is sent as it is.
  if (!isStream(body)) headers.delete('content-length');

  return { first: { target, method, headers, body }, redirect, integrity: init.integrity ?? request?.integrity };
}
