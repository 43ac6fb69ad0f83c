import type { Socket } from 'node:net';
import type { Dispatcher } from 'undici';
import type { Call } from './call.js';
import { failure, transportFailure } from './failures.js';
import type { Connection, Pool } from './pool.js';
import type { ResponseHead, ResponseHeaders } from './raw-response.js';
import { isStream } from './request-body.js';
import type { Hop } from './request.js';
import type { BodySink } from './response-body.js';

/** What to make of a response. Without a `sink`, its body is thrown away. */
export interface Outcome {
  sink?: BodySink;
}

function withoutFragment({ href }: URL): string {
  const hash = href.indexOf('#');
  return hash === -1 ? href : href.slice(0, hash);
}

/** Whether only the closing of the connection marks the end of a body. */
function endsByClosing(headers: ResponseHeaders): boolean {
  return headers['content-length'] === undefined && !/chunked\s*$/i.test(String(headers['transfer-encoding']));
}

/**
 * undici takes a reset for the orderly end of such a body. A reset that arrives together with the last bytes is not
 * even reported as an error, but it leaves the socket without a peer.
 */
function wasReset(socket: Socket): boolean {
  return Boolean(socket.errored) || socket.remoteAddress === undefined;
}

/** Whether a request that may have arrived can safely be sent again (RFC 9110, section 9.2.2). */
function isRepeatable({ method, body }: Hop): boolean {
  return /^(?:GET|HEAD|OPTIONS|PUT|DELETE)$/.test(method) && !isStream(body);
}

/**
 * Sends one request, and resolves with what `onHead` makes of the response's head. The connection goes back to the pool
 * when the response is complete, and is destroyed if the call ends first.
 */
export function exchange<Result extends Outcome>(
  pool: Pool,
  call: Call,
  hop: Hop,
  onHead: (head: ResponseHead, url: string) => Result,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    // It may have timed out in the queue.
    if (call.ended) return call.onEnd((failed) => reject(failed?.reason));
    const { target, method, headers, body } = hop;
    const url = withoutFragment(target.url);
    let held: Connection | undefined;
    let hasHead = false;
    let sink: BodySink | undefined;
    let bytesLeft = NaN;
    let needsOrderlyClose = false;

    function disconnect(): void {
      const connection = held;
      // First, since destroying it reports an error to the handler below, which must not take that for the server's.
      held = undefined;
      if (connection) pool.destroy(connection);
    }

    function send(connection: Connection, mayRepeat: boolean): void {
      held = connection;
      // Not `pathname + search`, which would lose a lone question mark.
      const path = url.slice(connection.origin.length);
      connection.client.dispatch({ method, path, headers, body } as Dispatcher.DispatchOptions, {
        onRequestStart: () => {},
        onResponseStart(controller, status, responseHeaders, statusText = '') {
          call.noteActivity();
          if (status < 200) return;
          hasHead = true;
          bytesLeft = Number(responseHeaders['content-length']);
          try {
            const result = onHead({ status, statusText, headers: responseHeaders }, url);
            sink = result.sink;
            const hasBody = sink !== undefined && method !== 'HEAD' && status !== 204 && status !== 304;
            needsOrderlyClose = hasBody && endsByClosing(responseHeaders);
            if (sink) sink.resume = () => controller.resume();
            // An unwanted body that came with its head has been skipped by then, and the connection is kept.
            else queueMicrotask(disconnect);
            resolve(result);
          } catch (error) {
            reject(error);
          }
        },
        onResponseData(controller, chunk) {
          call.noteActivity();
          bytesLeft -= chunk.length;
          // Paused at the last byte, undici would take the server's hanging up for a body that was cut short.
          if (sink && !sink.write(chunk) && bytesLeft !== 0) controller.pause();
        },
        onResponseEnd() {
          if (held !== connection) return;
          if (needsOrderlyClose && wasReset(connection.socket!)) return call.fail(failure('brokenOff'));
          held = undefined;
          pool.release(connection);
          sink?.end();
        },
        onResponseError(_, error) {
          if (held !== connection) return;
          const reason = transportFailure(error, hasHead);
          if (sink) return call.fail(reason);
          if (!mayRepeat || hasHead || reason.code !== 'connection_failed') return reject(reason);
          // A server may close an idle connection just as a request sets out on it.
          disconnect();
          send(pool.open(target), false);
        },
      });
    }

    call.onEnd((failed) => {
      disconnect();
      if (failed) reject(failed.reason);
    });
    const idle = pool.takeIdle(target);
    send(idle ?? pool.open(target), idle !== undefined && isRepeatable(hop));
  });
}
