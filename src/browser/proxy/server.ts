import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';
import { emitAudit } from '../../core/audit.js';
import { CordonError } from '../../core/errors.js';
import { Call, failure as fetchFailure, Pool, transportFailure } from '../../fetch/internal.js';
import { type CheckedUrl, judgeUrl, refusalError } from '../../url/internal.js';
import { failure } from '../failures.js';
import { forward } from './forward.js';
import { formatHead } from './headers.js';
import type { ProxySettings } from './options.js';
import { tunnel } from './tunnel.js';
import { upgrade } from './upgrade.js';

/** No request or tunnel outlives this. Clients connect again. */
const MAX_LIFE_MS = 3_600_000;
/** Chromium's own limit, which cookies can reach. */
const MAX_HEADER_BYTES = 256 * 1024;

/** How a browser session uses its proxy. */
export interface ProxyOwner {
  /** Takes each refusal. The client's connection is then dropped, so that no page is made of the refusal. */
  onRefusal(host: string, error: CordonError): void;
  /** Whether a URL is the start-up probe, which is answered and goes no further. */
  isProbe(url: string): boolean;
}

/** The client's end of a request. */
interface Client {
  stream: ServerResponse | Duplex;
  answer(status: number, headers: Record<string, string>, body?: string): void;
}

/** A URL's host with its port written out, or ''. */
export function hostOf(url: string): string {
  const parsed = URL.parse(url);
  if (!parsed) return '';
  const { hostname, port, protocol } = parsed;
  return hostname && `${hostname.slice(0, 255)}:${port || (protocol === 'https:' ? 443 : 80)}`;
}

function urlOf({ method, url = '' }: IncomingMessage): string {
  if (method !== 'CONNECT') return url.replace(/^ws(?=s?:)/i, 'http');
  // As `http:`, since the client brings its own TLS. Nothing but a host and a port may pass for one.
  return /^[^\s/\\?#@]+:\d+$/.test(url) ? `http://${url}/` : '';
}

function statusOf({ code }: CordonError): number {
  if (code === 'invalid_url' || code.endsWith('_not_allowed')) return 403;
  return code === 'too_many_connections' ? 503 : code === 'timeout' ? 504 : 502;
}

/** A forward proxy on loopback that judges every request and connects only to addresses that it has checked. */
export class ProxyServer {
  readonly username = 'cordon';
  readonly password = randomBytes(24).toString('hex');
  /** The first failure of the audit log. From then on nothing is let through. */
  auditFailure: CordonError | undefined;
  readonly #authorization = Buffer.from(`Basic ${btoa(`${this.username}:${this.password}`)}`);
  readonly #settings: ProxySettings;
  readonly #owner: ProxyOwner | undefined;
  readonly #pool: Pool;
  readonly #server: Server;
  readonly #calls = new Set<Call>();
  readonly #sockets = new Set<Duplex>();
  #closed: Promise<void> | undefined;

  constructor(settings: ProxySettings, owner?: ProxyOwner) {
    this.#settings = settings;
    this.#owner = owner;
    this.#pool = new Pool(settings);
    this.#server = createServer({ maxHeaderSize: MAX_HEADER_BYTES, noDelay: true }, (request, response) =>
      this.#onRequest(request, response),
    );
    // Room for each open request, and as many again that are idle or being refused.
    if (settings.maxConnections < Infinity) this.#server.maxConnections = 2 * settings.maxConnections + 32;
    this.#server.on('connection', (socket) => this.#track(socket));
    for (const event of ['connect', 'upgrade'] as const) {
      this.#server.on(event, (request: IncomingMessage, socket: Duplex, head: Buffer) =>
        this.#onTunnel(request, socket, head),
      );
    }
  }

  /** Returns the proxy's origin. */
  async listen(): Promise<string> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    // A failed accept, as when descriptors run out, costs one client its connection and must not end the host.
    this.#server.on('error', () => {});
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#shutDown());
  }

  async #shutDown(): Promise<void> {
    const stopped = new Promise((resolve) => this.#server.close(resolve));
    for (const call of this.#calls) call.succeed();
    for (const socket of this.#sockets) socket.destroy();
    await Promise.all([stopped, this.#pool.close()]);
  }

  #track(socket: Duplex): void {
    this.#sockets.add(socket);
    socket.once('close', () => this.#sockets.delete(socket));
  }

  #onRequest(request: IncomingMessage, response: ServerResponse): void {
    const answer: Client['answer'] = (status, headers, body) => response.writeHead(status, headers).end(body);
    const link = { pool: this.#pool, maxBytes: this.#settings.maxBytes };
    this.#serve(request, { stream: response, answer }, (target, call) =>
      forward(request, response, target, call, link),
    );
  }

  #onTunnel(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    socket.on('error', () => socket.destroy());
    if (head.length > 0) socket.unshift(head);
    socket.once('finish', () => socket.destroy());
    const answer: Client['answer'] = (status, headers, body = '') => {
      const length = String(Buffer.byteLength(body));
      socket.end(formatHead(status, { ...headers, connection: 'close', 'content-length': length }) + body);
    };
    const isConnect = request.method === 'CONNECT';
    // Node's parser has let go of the socket, so only a stated length tells where such a request ends.
    if (!isConnect && 'transfer-encoding' in request.headers) return answer(411, {});
    this.#serve(request, { stream: socket, answer }, (target, call) =>
      isConnect ? tunnel(socket, target, call, this.#settings) : upgrade(request, socket, target, call, this.#settings),
    );
  }

  #isAuthorized({ headers }: IncomingMessage): boolean {
    const given = Buffer.from((headers['proxy-authorization'] ?? '').replace(/^basic +/i, 'Basic '));
    return given.length === this.#authorization.length && timingSafeEqual(given, this.#authorization);
  }

  #serve(request: IncomingMessage, client: Client, connect: (target: CheckedUrl, call: Call) => Promise<void>): void {
    if (!this.#isAuthorized(request)) return client.answer(407, { 'proxy-authenticate': 'Basic realm="agent-cordon"' });
    const url = urlOf(request);
    if (this.#owner?.isProbe(url)) return client.answer(204, {});

    const { policy, timeoutMs, maxConnections } = this.#settings;
    const call = new Call(MAX_LIFE_MS, {});
    const headTimer = setTimeout(() => call.fail(fetchFailure('timeout')), timeoutMs);
    let hasBegun = false;
    this.#calls.add(call);
    client.stream.once('close', () => call.succeed());
    call.onEnd((failed) => {
      clearTimeout(headTimer);
      this.#calls.delete(call);
      if (!failed) return;
      if (hasBegun) client.stream.destroy();
      void this.#refuse(client, url, transportFailure(failed.reason as Error));
    });

    const target = judgeUrl(policy, url);
    if (this.auditFailure) call.fail(this.auditFailure);
    else if (!target.safe) call.fail(refusalError(target));
    else if (this.#calls.size > maxConnections) call.fail(failure('tooManyConnections'));
    else {
      const onBegin = (): void => {
        hasBegun = true;
        clearTimeout(headTimer);
      };
      connect(target, call).then(onBegin, (error: unknown) => call.fail(error));
    }
  }

  async #refuse(client: Client, url: string, error: CordonError): Promise<void> {
    const host = hostOf(url);
    const { onAudit } = this.#settings;
    const event = { v: 1, time: new Date().toISOString(), type: 'proxy.refusal', code: error.code, host } as const;
    try {
      if (onAudit && !this.auditFailure) await emitAudit(onAudit, event);
    } catch (auditFailure) {
      this.auditFailure ??= auditFailure as CordonError;
    }
    const reported = this.auditFailure ?? error;
    this.#owner?.onRefusal(host, reported);
    const { stream } = client;
    if (this.#owner || stream.destroyed || ('headersSent' in stream && stream.headersSent))
      return void stream.destroy();
    const headers = {
      'content-type': 'text/plain; charset=utf-8',
      // RFC 9209. It is removed from servers' own responses, so that none can pass for a refusal.
      'proxy-status': `agent-cordon; details="${reported.code}"`,
    };
    client.answer(statusOf(reported), headers, reported.message);
  }
}
