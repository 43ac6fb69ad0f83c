import type { Socket } from 'node:net';
import type { Client } from 'undici';
import { loadClient } from './load-client.cjs';

/** Chromium's limit. Node's 16 KiB is too little for the cookies and policies of some large sites. */
const MAX_HEADER_BYTES = 256 * 1024;
/** How long an idle connection is kept, unless the server asks for less. A model takes seconds between its calls. */
const MAX_IDLE_MS = 30_000;

/** An HTTP/1.1 client that never opens a socket itself: it has only what `openSocket` hands it. */
export function createClient(origin: string, openSocket: () => Promise<Socket>): Client {
  return new (loadClient())(origin, {
    connect: (_, callback) => {
      openSocket().then(
        (socket) => callback(null, socket),
        (error: Error) => callback(error, null),
      );
    },
    maxHeaderSize: MAX_HEADER_BYTES,
    keepAliveTimeout: MAX_IDLE_MS,
    keepAliveMaxTimeout: MAX_IDLE_MS,
    // Each call has one deadline of its own.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
}
