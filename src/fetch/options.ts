import { badOption, checkBoolean, checkCount, checkDuration, checkKeys } from '../core/options.js';
import type { UrlPolicy } from '../url/index.js';
import { type CompiledPolicy, compilePolicy, DEFAULT_TIMEOUT_MS, POLICY_OPTIONS } from '../url/internal.js';

/** A proxy that requests are tunnelled through with `CONNECT`. */
export interface ProxyOptions {
  /** An `http:` or `https:` URL, which may hold a user name and a password. The policy does not apply to it. */
  url: string | URL;
  /**
   * For networks where only the proxy can resolve names. **The addresses behind a name are then not checked**: only
   * the scheme, port and host rules hold, so pair it with `allowHosts`. Default: false.
   */
  remoteDns?: boolean | undefined;
}

/** The options of `createSafeFetch`: a URL policy, limits, and how to connect. */
export interface SafeFetchOptions extends UrlPolicy {
  /** The largest response body, counted after decompression. Default: 10 MiB. */
  maxBytes?: number | undefined;
  /** One deadline for the queue, DNS, every redirect and the body, in milliseconds. Default: 30,000. */
  timeoutMs?: number | undefined;
  /**
   * How long the server may send nothing, in milliseconds. For event streams, set this and `timeoutMs: Infinity`.
   * Default: no limit apart from `timeoutMs`.
   */
  idleTimeoutMs?: number | undefined;
  /** How many redirects to follow. Default: 10. */
  maxRedirects?: number | undefined;
  /** How many requests may wait for their response headers at once. One origin gets three quarters at most. Default: 64. */
  concurrency?: number | undefined;
  /** A proxy to tunnel through, to the address that was checked. `HTTP_PROXY` and its kin are never read. */
  proxy?: string | URL | ProxyOptions | undefined;
  /** PEM certificates of the authorities to trust, in place of the runtime's own. */
  ca?: string | Uint8Array | readonly (string | Uint8Array)[] | undefined;
}

export interface ProxySettings {
  url: URL;
  remoteDns: boolean;
}

export interface FetchSettings {
  policy: CompiledPolicy;
  maxBytes: number;
  timeoutMs: number;
  idleTimeoutMs: number | undefined;
  maxRedirects: number;
  concurrency: number;
  proxy: ProxySettings | undefined;
  ca: string[] | undefined;
}

function checkProxy(proxy: string | URL | ProxyOptions): ProxySettings {
  const given: ProxyOptions = typeof proxy === 'string' || proxy instanceof URL ? { url: proxy } : proxy;
  const { url, remoteDns = false } = checkKeys('proxy', given, ['url', 'remoteDns']);
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol)) return badOption('proxy', 'an http: or https: URL', url);
  return { url: parsed, remoteDns: checkBoolean('proxy.remoteDns', remoteDns) };
}

function checkCertificates(ca: NonNullable<SafeFetchOptions['ca']>): string[] {
  const texts = [ca].flat().map((pem) => (pem instanceof Uint8Array ? new TextDecoder().decode(pem) : pem));
  const isPem = (text: unknown): boolean =>
    typeof text === 'string' && /-----BEGIN [A-Z0-9 ]*CERTIFICATE-----/.test(text);
  // Left to the runtime, a file's path or a DER file would quietly become a list that trusts nobody.
  return texts.length > 0 && texts.every(isPem) ? texts : badOption('ca', 'the text of PEM certificates', ca);
}

const OWN_OPTIONS = ['maxBytes', 'timeoutMs', 'idleTimeoutMs', 'maxRedirects', 'concurrency', 'proxy', 'ca'];
const FETCH_OPTIONS: readonly string[] = /* @__PURE__ */ POLICY_OPTIONS.concat(OWN_OPTIONS);

/** Throws a TypeError for a bad or unknown option. `others` are the caller's own options. */
export function resolveFetchOptions(options: SafeFetchOptions, others: readonly string[] = []): FetchSettings {
  return {
    policy: compilePolicy(options, FETCH_OPTIONS.concat(others)),
    maxBytes: checkCount('maxBytes', options.maxBytes ?? 10 * 1024 * 1024),
    timeoutMs: checkDuration('timeoutMs', options.timeoutMs ?? DEFAULT_TIMEOUT_MS),
    idleTimeoutMs:
      options.idleTimeoutMs === undefined ? undefined : checkDuration('idleTimeoutMs', options.idleTimeoutMs),
    maxRedirects: checkCount('maxRedirects', options.maxRedirects ?? 10, 0),
    concurrency: checkCount('concurrency', options.concurrency ?? 64),
    proxy: options.proxy === undefined ? undefined : checkProxy(options.proxy),
    ca: options.ca === undefined ? undefined : checkCertificates(options.ca),
  };
}
