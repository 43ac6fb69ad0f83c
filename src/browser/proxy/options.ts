import type { AuditEvent, OnAudit } from '../../core/audit.js';
import type { CordonErrorCode } from '../../core/codes.js';
import { checkCallback, checkCount } from '../../core/options.js';
import type { ProxyOptions } from '../../fetch/index.js';
import { type FetchSettings, resolveFetchOptions } from '../../fetch/internal.js';
import type { UrlPolicy } from '../../url/index.js';

/** A request that the proxy refused, or could not complete. */
export interface ProxyAuditEvent extends AuditEvent {
  /** What happened. */
  type: 'proxy.refusal';
  /** Why. */
  code: CordonErrorCode;
  /** The host and port that were asked for, such as `example.com:443`, or '' if there were none. A page chooses them. */
  host: string;
}

/** The options of {@link startGuardProxy}: a URL policy, and limits. */
export interface GuardProxyOptions extends UrlPolicy {
  /** How many requests and tunnels may be open at once. Default: 512. */
  maxConnections?: number | undefined;
  /** The most bytes that one response or tunnel may bring in. Default: 256 MiB. */
  maxBytes?: number | undefined;
  /** How long DNS, connecting and a response's headers may take, in milliseconds. Default: 30,000. */
  timeoutMs?: number | undefined;
  /** A further proxy to tunnel through, as for `createSafeFetch`. */
  proxy?: string | URL | ProxyOptions | undefined;
  /** Told of each refusal. */
  onAudit?: OnAudit<ProxyAuditEvent> | undefined;
}

export interface ProxySettings extends FetchSettings {
  maxConnections: number;
  onAudit: OnAudit<ProxyAuditEvent> | undefined;
}

/** `others` are the caller's own options, so that a slip on one of them is caught too. */
export function resolveProxyOptions(options: GuardProxyOptions, others: readonly string[] = []): ProxySettings {
  return {
    ...resolveFetchOptions(options, ['maxConnections', 'onAudit', ...others]),
    maxBytes: checkCount('maxBytes', options.maxBytes ?? 256 * 1024 * 1024),
    maxConnections: checkCount('maxConnections', options.maxConnections ?? 512),
    onAudit: checkCallback('onAudit', options.onAudit),
  };
}
