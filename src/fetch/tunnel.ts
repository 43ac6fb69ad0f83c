import { Buffer } from 'node:buffer';
import type { Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { portOf, systemResolve, unbracket } from '../url/internal.js';
import { createClient } from './client.js';
import { dial } from './dial.js';
import { failure } from './failures.js';
import { startTls } from './tls.js';

/** The operator chose the proxy, so it may be at any address. */
async function connectToProxy(proxy: URL, ca: string[] | undefined, signal: AbortSignal): Promise<Socket> {
  const host = unbracket(proxy.hostname);
  try {
    const socket = await dial(await systemResolve(host), portOf(proxy), signal);
    return proxy.protocol === 'https:' ? await startTls(socket, host, ca, signal) : socket;
  } catch (cause) {
    throw failure('proxyUnreachable', { cause });
  }
}

function credentialsFor({ username, password }: URL): Record<string, string> {
  if (!username && !password) return {};
  return { 'proxy-authorization': `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}` };
}

/**
 * Asks the proxy for a connection to `host`. Plain http is tunnelled too: handed a whole request, a proxy would look
 * the name up again.
 */
export async function openTunnel(
  proxy: URL,
  { host, port }: { host: string; port: number },
  ca: string[] | undefined,
  signal: AbortSignal,
): Promise<Socket> {
  const socket = await connectToProxy(proxy, ca, signal);
  const client = createClient(`http://${proxy.host}`, async () => socket);
  const authority = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  const onAbort = (): void => client.destroy(() => {});
  signal.addEventListener('abort', onAbort);
  try {
    signal.throwIfAborted();
    const status = await new Promise<number>((resolve, reject) => {
      client.dispatch(
        { method: 'CONNECT', path: authority, headers: { host: authority, ...credentialsFor(proxy) } },
        {
          onRequestStart: () => {},
          onRequestUpgrade: (_, statusCode) => resolve(statusCode),
          onResponseError: (_, error) => reject(error),
        },
      );
    });
    if (status < 200 || status > 299) throw new Error(`The proxy answered CONNECT with status ${status}`);
    return socket;
  } catch (cause) {
    socket.destroy();
    throw failure('proxyRefused', { cause });
  } finally {
    signal.removeEventListener('abort', onAbort);
  }
}
