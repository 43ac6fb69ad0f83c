import type { Call } from './call.js';
import { decodeInto } from './decode.js';
import { exchange } from './exchange.js';
import { afterRedirect, failure, tooLarge } from './failures.js';
import type { FetchSettings } from './options.js';
import type { Pool } from './pool.js';
import type { RawResponse, ResponseHead } from './raw-response.js';
import { isRedirect, nextHop, redirectLocation } from './redirect.js';
import type { Hop, ParsedRequest } from './request.js';
import { ResponseBody, type BodySink } from './response-body.js';

type Step = { next: Hop; sink?: undefined } | { response: RawResponse; sink?: BodySink };

/** Gives the last response its body, and returns the sink that the body is to be written to. */
function attachBody(response: RawResponse, method: string, call: Call, maxBytes: number): Step {
  const { status, headers } = response;
  if (method === 'HEAD' || status === 204 || status === 205 || status === 304) return { response };
  const body = (response.body = new ResponseBody(call, maxBytes));
  const sink = decodeInto(body, headers['content-encoding']?.toString(), call);
  if (sink === body && Number(headers['content-length']) > maxBytes) throw tooLarge(maxBytes);
  return { response, sink };
}

/** Sends a request and follows its redirects, as far as the head of the last response. */
export async function follow(
  { policy, maxRedirects, maxBytes }: FetchSettings,
  pool: Pool,
  call: Call,
  request: ParsedRequest,
): Promise<RawResponse> {
  let hop = request.first;
  let redirects = 0;

  function onHead(head: ResponseHead, url: string): Step {
    const { status, statusText, headers } = head;
    if (request.redirect === 'error' && isRedirect(status)) throw failure('redirectMode', { status });
    const location = request.redirect === 'follow' ? redirectLocation(head) : undefined;
    if (location === undefined) {
      const response = { status, statusText, headers, url, redirected: redirects > 0, body: undefined };
      return attachBody(response, hop.method, call, maxBytes);
    }
    if (redirects >= maxRedirects) throw failure('tooManyRedirects', { limit: maxRedirects });
    redirects++;
    return { next: nextHop(policy, hop, status, location) };
  }

  try {
    for (;;) {
      const step = await exchange(pool, call, hop, onHead);
      if ('response' in step) {
        if (!step.sink) call.succeed();
        return step.response;
      }
      hop = step.next;
    }
  } catch (error) {
    throw redirects > 0 ? afterRedirect(error) : error;
  }
}
