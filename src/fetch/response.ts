import type { RawResponse } from './raw-response.js';
import { unshared, type ResponseBody } from './response-body.js';

/** The constructor of `Response` takes no higher status. */
export const MAX_STATUS = 599;

export function headerPairs({ headers }: RawResponse): [string, string][] {
  const pairs: [string, string][] = [];
  for (const [name, values = []] of Object.entries(headers)) {
    if (typeof values === 'string') pairs.push([name, values]);
    else for (const value of values) pairs.push([name, value]);
  }
  return pairs;
}

export function toStream(body: ResponseBody): ReadableStream<Uint8Array<ArrayBuffer>> {
  return new ReadableStream({
    type: 'bytes',
    start: (controller) => body.call.onEnd((failed) => failed && controller.error(failed.reason)),
    async pull(controller) {
      const chunk = await body.read();
      if (chunk) return controller.enqueue(unshared(chunk));
      controller.close();
      // A reader that brought its own buffer has to be given it back.
      controller.byobRequest?.respond(0);
    },
    cancel: (reason) => body.cancel(reason),
  });
}

/** Adds what only `fetch` can say of a Response, since its constructor does not take it. */
function describe(response: Response, raw: RawResponse): Response {
  const { url, redirected, status, statusText } = raw;
  const properties: PropertyDescriptorMap = {
    url: { value: url, configurable: true },
    redirected: { value: redirected, configurable: true },
    type: { value: 'basic', configurable: true },
    clone: { value: () => describe(Response.prototype.clone.call(response), raw), configurable: true, writable: true },
  };
  if (status !== response.status) properties.status = { value: status, configurable: true };
  if (statusText !== response.statusText) properties.statusText = { value: statusText, configurable: true };
  return Object.defineProperties(response, properties);
}

/** A Response of the runtime's own class, which can be handed to a server or a cache as it is. */
export function createResponse(raw: RawResponse, body: BodyInit | null, headers: HeadersInit): Response {
  const status = Math.min(raw.status, MAX_STATUS);
  const statusText = raw.statusText.replace(/[^\t\x20-\x7e]/g, '');
  return describe(new Response(body, { status, statusText, headers }), raw);
}

/** The body to make a Response with. Bytes cost much less than a stream, but no abort could fail them. */
export function bodyInitOf({ body }: RawResponse): BodyInit | null {
  if (!body) return null;
  if (!body.call.ended || body.call.signal) return toStream(body);
  body.call.throwIfFailed();
  return body.takeHeld() as Uint8Array<ArrayBuffer>;
}
