import type { CompiledPolicy } from '../url/internal.js';
import { failure } from './failures.js';
import { BODY_HEADERS, HARMLESS_HEADERS } from './header-rules.js';
import type { ResponseHead } from './raw-response.js';
import { isStream } from './request-body.js';
import { requireAllowedUrl, type Hop } from './request.js';

export function isRedirect(status: number): boolean {
  return status === 301 || status === 302 || status === 303 || status === 307 || status === 308;
}

/** Where a response redirects to, or undefined if it does not. Throws if it names several places. */
export function redirectLocation({ status, headers }: ResponseHead): string | undefined {
  if (!isRedirect(status)) return undefined;
  const [location, ...others] = [headers.location ?? []].flat();
  if (others.some((other) => other !== location)) throw failure('notHttp');
  // Header values are bytes. Escaped, a location's go back to the server as they came, whatever their encoding.
  return location?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

export function isDowngrade(from: string, to: string): boolean {
  return from.startsWith('https:') && to.startsWith('http:');
}

/** The Fetch standard's "HTTP-redirect fetch", stricter about what may travel to another origin. */
export function nextHop(policy: CompiledPolicy, hop: Hop, status: number, location: string): Hop {
  const from = hop.target.url;
  const target = requireAllowedUrl(policy, location, from);
  if (isDowngrade(from.href, target.url.href)) throw failure('downgrade');
  if (status !== 303 && isStream(hop.body)) throw failure('bodyIsSpent');

  const becomesGet =
    status === 303 ? hop.method !== 'GET' && hop.method !== 'HEAD' : status <= 302 && hop.method === 'POST';
  const body = becomesGet ? undefined : hop.body;
  const isSameOrigin = target.url.origin === from.origin;
  if (!isSameOrigin && body !== undefined) throw failure('bodyToOtherOrigin');

  const travels = (name: string): boolean =>
    isSameOrigin ? !(becomesGet && BODY_HEADERS.includes(name)) : HARMLESS_HEADERS.includes(name);
  const headers = new Map([...hop.headers].filter(([name]) => travels(name)));
  return { target, method: becomesGet ? 'GET' : hop.method, headers, body };
}
