import type { IncomingMessage, ServerResponse } from 'node:http';
import { type BodySink, type Call, exchange, failure, type Pool } from '../../fetch/internal.js';
import type { CheckedUrl } from '../../url/internal.js';
import { endToEnd, requestHeaders } from './headers.js';
import { meter } from './tunnel.js';

/** Passes one request on, and resolves once the response has begun. A redirect is the client's to follow, through us. */
export async function forward(
  request: IncomingMessage,
  response: ServerResponse,
  target: CheckedUrl,
  call: Call,
  { pool, maxBytes }: { pool: Pool; maxBytes: number },
): Promise<void> {
  const headers = requestHeaders(request);
  const hasBody = 'transfer-encoding' in request.headers || Number(request.headers['content-length']) > 0;
  // Only the iterator is handed on, so that a refusal leaves the client's socket open to be told of it.
  const body = hasBody ? request.iterator({ destroyOnReturn: false }) : undefined;

  await exchange(pool, call, { target, method: request.method!, headers, body }, (head) => {
    // The client would take this for our own challenge, and forget its credential.
    if (head.status === 407) throw failure('notHttp');
    response.writeHead(head.status, endToEnd(head.headers));
    // An event stream may say nothing for a while. Other responses save a packet by waiting for their body.
    if (head.headers['content-length'] === undefined) response.flushHeaders();
    const fits = meter(call, maxBytes);
    const sink: BodySink = {
      write: (chunk) => fits(chunk) && response.write(chunk),
      end() {
        response.end();
        call.succeed();
      },
      resume() {},
    };
    response.on('drain', () => sink.resume());
    return { sink };
  });
}
