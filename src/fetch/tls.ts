import { isIP, type Socket } from 'node:net';
import { connect, createSecureContext, type SecureContext } from 'node:tls';
import { kept } from '../core/maps.js';
import { nameKey } from '../url/internal.js';
import { whenReady } from './dial.js';

const contexts = /* @__PURE__ */ new WeakMap<string[], SecureContext>();

/** Parsing a full list of authorities blocks the event loop for tens of milliseconds, so it is done once. */
function contextFor(ca: string[]): SecureContext {
  return kept(contexts, ca, () => createSecureContext({ ca }));
}

/** Starts TLS on an open socket, and verifies the certificate for `host`, whichever address the socket leads to. */
export async function startTls(
  socket: Socket,
  host: string,
  ca: string[] | undefined,
  signal: AbortSignal,
): Promise<Socket> {
  try {
    const secure = connect({
      socket,
      host,
      // The server name is never an address, and has no trailing dot (RFC 6066, section 3).
      servername: isIP(host) ? undefined : nameKey(host),
      secureContext: ca && contextFor(ca),
      // Said outright, so that NODE_TLS_REJECT_UNAUTHORIZED cannot switch it off.
      rejectUnauthorized: true,
      ALPNProtocols: ['http/1.1'],
    });
    return await whenReady(secure, 'secureConnect', signal);
  } catch (error) {
    socket.destroy();
    throw error;
  }
}
