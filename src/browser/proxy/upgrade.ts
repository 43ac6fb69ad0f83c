import type { IncomingMessage } from 'node:http';
import { PassThrough, type Duplex } from 'node:stream';
import type { Dispatcher } from 'undici';
import { type Call, createClient, failure, type FetchSettings, transportFailure } from '../../fetch/internal.js';
import type { CheckedUrl } from '../../url/internal.js';
import { endToEnd, formatHead, requestHeaders } from './headers.js';
import { connect, join, meter } from './tunnel.js';

/**
 * Passes on a request that offers an upgrade, such as a WebSocket's, and resolves once the response has begun.
 *
 * Only a 101 opens a tunnel. After any other answer the client's connection is closed: its next request would be meant
 * for the proxy, credential and all.
 */
export function upgrade(
  request: IncomingMessage,
  client: Duplex,
  target: CheckedUrl,
  call: Call,
  settings: FetchSettings,
): Promise<void> {
  const { origin, pathname, search } = target.url;
  const length = Number(request.headers['content-length'] ?? 0);
  const options = {
    method: request.method,
    path: pathname + search,
    headers: requestHeaders(request),
    // A request with a body needs no upgrade to be served, so its offer is dropped.
    ...(length > 0 ? { body: bodyOf(request, client, length) } : { upgrade: request.headers.upgrade }),
  };
  const upstream = createClient(origin, () => connect(target, call, settings));
  call.onEnd(() => upstream.destroy(() => {}));
  const fits = meter(call, settings.maxBytes);

  return new Promise((resolve, reject) => {
    let hasHead = false;
    upstream.dispatch(options as Dispatcher.DispatchOptions, {
      onRequestStart: () => {},
      onRequestUpgrade(_, status, headers, server) {
        const fields = { ...endToEnd(headers), connection: 'upgrade', upgrade: headers.upgrade ?? [] };
        client.write(formatHead(status, fields), 'latin1');
        join(client, server, call, settings.maxBytes);
        resolve();
      },
      onResponseStart(controller, status, headers) {
        if (status < 200) return;
        if (status === 407) return controller.abort(failure('notHttp'));
        hasHead = true;
        client.write(formatHead(status, { ...endToEnd(headers), connection: 'close' }), 'latin1');
        client.on('drain', () => controller.resume());
        resolve();
      },
      onResponseData(controller, chunk) {
        if (fits(chunk) && !client.write(chunk)) controller.pause();
      },
      onResponseEnd: () => client.end(),
      onResponseError: (_, error) => (hasHead ? call.fail(error) : reject(transportFailure(error, false))),
    });
  });
}

/** Runtimes differ in whether such a request's body comes on the request or on its socket. Nothing past it is taken. */
async function* bodyOf(request: IncomingMessage, client: Duplex, length: number): AsyncGenerator<Buffer> {
  const bytes = new PassThrough();
  for (const source of [request, client]) source.pipe(bytes, { end: false });
  let left = length;
  for await (const chunk of bytes as AsyncIterable<Buffer>) {
    yield chunk.subarray(0, left);
    left -= chunk.length;
    if (left <= 0) return;
  }
}
