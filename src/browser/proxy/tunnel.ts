import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { type Call, type FetchSettings, openSocket, tooLarge } from '../../fetch/internal.js';
import type { CheckedUrl } from '../../url/internal.js';

/** A socket to a checked address, which lasts as long as the call. */
export async function connect(target: CheckedUrl, call: Call, settings: FetchSettings): Promise<Socket> {
  const opening = new AbortController();
  call.onEnd(() => opening.abort());
  const server = await openSocket(settings, target, opening.signal);
  call.onEnd(() => server.destroy());
  return server;
}

/** Returns a function that counts what a server sends, and fails the call once that is too much. */
export function meter(call: Call, maxBytes: number): (chunk: Uint8Array) => boolean {
  let bytes = 0;
  return (chunk) => {
    bytes += chunk.length;
    if (bytes > maxBytes) call.fail(tooLarge(maxBytes));
    return bytes <= maxBytes;
  };
}

/** From here on, bytes pass both ways unread. */
export function join(client: Duplex, server: Duplex, call: Call, maxBytes: number): void {
  // Either side may hang up as it likes. That is no refusal, and what is on its way to the client is still delivered.
  server.on('error', () => client.destroy());
  server.on('data', meter(call, maxBytes));
  server.pipe(client).pipe(server);
}

/** Answers a `CONNECT`. */
export async function tunnel(client: Duplex, target: CheckedUrl, call: Call, settings: FetchSettings): Promise<void> {
  const server = await connect(target, call, settings);
  if (call.ended) return;
  client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
  join(client, server, call, settings.maxBytes);
}
