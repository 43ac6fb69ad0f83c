import type { Socket } from 'node:net';
import { type CheckedUrl, judgeAddresses, judgeUnresolved, refusalError } from '../url/internal.js';
import { dial, raceAddresses } from './dial.js';
import { failure } from './failures.js';
import type { FetchSettings } from './options.js';
import { startTls } from './tls.js';
import { openTunnel } from './tunnel.js';

/** Resolves the target's name once, judges the answers, and connects to one of those very addresses. */
async function openPlainSocket(
  { policy, proxy, ca }: FetchSettings,
  target: CheckedUrl,
  signal: AbortSignal,
): Promise<Socket> {
  if (proxy?.remoteDns) {
    const refusal = judgeUnresolved(policy, target);
    if (refusal) throw refusalError(refusal);
    return openTunnel(proxy.url, target, ca, signal);
  }

  const verdict = await judgeAddresses(policy, target);
  if (!verdict.safe) throw refusalError(verdict);
  const { addresses } = verdict;
  const { port } = target;
  if (proxy)
    return raceAddresses(addresses, (host, attempt) => openTunnel(proxy.url, { host, port }, ca, attempt), signal);
  return dial(addresses, port, signal).catch((cause: unknown) => {
    throw failure('unreachable', { cause, host: target.host, port });
  });
}

/** The only source of sockets for requests. */
export async function openSocket(settings: FetchSettings, target: CheckedUrl, signal: AbortSignal): Promise<Socket> {
  const socket = await openPlainSocket(settings, target, signal);
  if (target.url.protocol === 'http:') return socket;
  return startTls(socket, target.host, settings.ca, signal).catch((cause: NodeJS.ErrnoException) => {
    // We offer only HTTP/1.1 in the handshake, and this is the alert of a server that does not speak it.
    const isHttp2Only = /no.?application.?protocol/i.test(`${cause.code} ${cause.message}`);
    throw failure(isHttp2Only ? 'http2Only' : 'tls', { cause, host: target.host, port: target.port });
  });
}
