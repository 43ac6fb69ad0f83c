import type { CordonError } from '../../core/errors.js';
import { setLatest } from '../../core/maps.js';
import { badOption, checkCallback, checkCount, checkDuration, checkObject, checkString } from '../../core/options.js';
import type { Browser, PlaywrightBrowser } from '../playwright.js';
import { resolveProxyOptions } from '../proxy/options.js';
import type { BrowserSession } from './browser-session.js';
import { Session } from './session.js';
import { openGuardedContext } from './start.js';
import type { BrowserSessionOptions } from './types.js';

/** A page chooses how many hosts are refused, so only the latest are remembered. */
const MAX_REMEMBERED_REFUSALS = 1_000;

export async function openSession(
  browser: PlaywrightBrowser,
  options: BrowserSessionOptions,
  others: readonly string[] = [],
): Promise<Session> {
  if (typeof browser?.newContext !== 'function') badOption('browser', 'a Playwright Browser', browser);
  checkObject('options', options);
  const conversationId = checkString('conversationId', options.conversationId ?? crypto.randomUUID());
  const onAudit = checkCallback('onAudit', options.onAudit);
  const proxySettings = resolveProxyOptions(
    {
      ...options,
      onAudit: onAudit && ((event) => onAudit({ ...event, conversationId })),
    },
    ['conversationId', 'maxSteps', 'idleMs', ...others],
  );
  const settings = {
    conversationId,
    isNamed: options.conversationId !== undefined,
    onAudit,
    policy: proxySettings.policy,
    timeoutMs: proxySettings.timeoutMs,
    maxSteps: checkCount('maxSteps', options.maxSteps ?? 200),
    idleMs: checkDuration('idleMs', options.idleMs ?? 600_000),
  };

  const refusals = new Map<string, CordonError>();
  const guarded = await openGuardedContext(browser as Browser, proxySettings, (host, error) =>
    setLatest(refusals, host, error, MAX_REMEMBERED_REFUSALS),
  );
  return new Session(settings, guarded, refusals);
}

/**
 * Opens a fresh context in the host's Chromium, behind a guard proxy of its own: every request of every page, frame and
 * worker is judged by the URL policy. The context has none of the user's cookies, and no downloads or permissions.
 *
 * It refuses to start unless the browser was launched with {@link browserLaunchArgs} and a test request arrives
 * through the proxy.
 *
 * @throws A `CordonError` with `browser_unsupported`, `unsafe_launch_args` or `proxy_bypassed`, or a `TypeError` for a
 * bad option.
 *
 * @example
 * ```ts
 * import { browserLaunchArgs, openBrowserSession } from 'agent-cordon/browser';
 * import { chromium } from 'playwright-core';
 *
 * const browser = await chromium.launch({ args: [...browserLaunchArgs] });
 * try {
 *   const session = await openBrowserSession(browser, { conversationId: 'chat-42' });
 *   await session.goto('https://example.com/');
 *   console.log((await session.read()).content);
 *   await session.close();
 * } finally {
 *   await browser.close();
 * }
 * ```
 */
export function openBrowserSession(
  browser: PlaywrightBrowser,
  options: BrowserSessionOptions = {},
): Promise<BrowserSession> {
  return openSession(browser, options);
}
