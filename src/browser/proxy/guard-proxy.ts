import { resolveProxyOptions, type GuardProxyOptions } from './options.js';
import { ProxyServer } from './server.js';

/** A running proxy. */
export interface GuardProxy {
  /** The proxy's URL with its credential, as `HTTP_PROXY` and most clients take it. Keep it from the model. */
  readonly url: string;
  /** The same URL without the credential, for clients that take it apart, as Playwright does. */
  readonly server: string;
  /** The credential's user name. */
  readonly username: string;
  /** The credential's password: random, and this proxy's alone. */
  readonly password: string;
  /** Stops listening, and ends every request and tunnel. */
  close(): Promise<void>;
}

/**
 * Starts a proxy on loopback for HTTP, `CONNECT` and WebSockets. It judges each request by the URL policy, resolves the
 * name once, and connects to an address that it checked. A refusal is a 403 with the code in `Proxy-Status`.
 *
 * It guards only what a client sends through it. `openBrowserSession` also proves that a browser does.
 *
 * @throws A `TypeError` for a bad option.
 *
 * @example
 * ```ts
 * import { execFile } from 'node:child_process';
 * import { promisify } from 'node:util';
 * import { startGuardProxy } from 'agent-cordon/browser';
 *
 * const proxy = await startGuardProxy({ allowHosts: ['example.com'], onAudit: (event) => console.log(event) });
 * try {
 *   const env = { PATH: process.env.PATH, http_proxy: proxy.url, https_proxy: proxy.url };
 *   await promisify(execFile)('curl', ['--location', 'https://example.com/'], { env });
 * } finally {
 *   await proxy.close();
 * }
 * ```
 */
export async function startGuardProxy(options: GuardProxyOptions = {}): Promise<GuardProxy> {
  const proxy = new ProxyServer(resolveProxyOptions(options));
  const server = await proxy.listen();
  const { username, password } = proxy;
  return {
    url: server.replace('//', `//${username}:${password}@`),
    server,
    username,
    password,
    close: () => proxy.close(),
  };
}
