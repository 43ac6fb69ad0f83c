import { CordonError } from '../../core/errors.js';
import { failure } from '../failures.js';
import { checkLaunchArgs } from '../launch-args.js';
import type { Browser, Context, Page } from '../playwright.js';
import type { ProxySettings } from '../proxy/options.js';
import { ProxyServer, type ProxyOwner } from '../proxy/server.js';

/** The same as the static extractor's default. */
export const VIEWPORT = { width: 1280, height: 720 };

/** A fresh browser context, shown to be behind its own proxy. */
export interface GuardedContext {
  context: Context;
  /** A blank page. */
  page: Page;
  proxy: ProxyServer;
  close(): Promise<void>;
}

export async function openGuardedContext(
  browser: Browser,
  settings: ProxySettings,
  onRefusal: ProxyOwner['onRefusal'],
): Promise<GuardedContext> {
  await checkLaunchArgs(browser);
  const path = `/${crypto.randomUUID()}`;
  let isProven = false;
  const isProbe = (url: string): boolean => !isProven && (isProven = url === server + path);
  const proxy = new ProxyServer(settings, { onRefusal, isProbe });
  const server = await proxy.listen();

  let context: Context | undefined;
  const close = async (): Promise<void> => {
    // It fails only if the browser has gone, and the context with it.
    await context?.close().catch(() => {});
    await proxy.close();
  };
  try {
    context = await browser.newContext({
      // Chromium sends loopback traffic around a proxy unless it is told not to.
      proxy: { server, bypass: '<-loopback>' },
      acceptDownloads: false,
      permissions: [],
      viewport: VIEWPORT,
      colorScheme: 'light',
    });
    const page = await context.newPage();
    // The probe is addressed to the proxy itself, so nothing leaves the machine either way. Only a request that came
    // through it has a whole URL on its request line, and loopback is the first thing that a browser exempts.
    const outcome = await sendProbe(context, page, server + path, proxy, settings.timeoutMs);
    if (!isProven) throw failure('bypassed', { cause: outcome });
    return { context, page, proxy, close };
  } catch (error) {
    await close();
    throw error instanceof CordonError ? error : failure('unsupported', { cause: error });
  }
}

/**
 * Loads the probe, and answers the proxy's challenge. Chromium then remembers the credential for the whole context.
 * Given the credential, Playwright would instead pause every request and switch the cache off.
 */
async function sendProbe(
  context: Context,
  page: Page,
  url: string,
  proxy: ProxyServer,
  timeout: number,
): Promise<unknown> {
  const session = await context.newCDPSession(page);
  const reply = (method: string, params: object): void => void session.send(method, params).catch(() => {});
  let attempts = 0;
  session.on('Fetch.requestPaused', ({ requestId }) => reply('Fetch.continueRequest', { requestId }));
  session.on('Fetch.authRequired', ({ requestId }) => {
    const { username, password } = proxy;
    const response = attempts++ === 0 ? 'ProvideCredentials' : 'CancelAuth';
    reply('Fetch.continueWithAuth', { requestId, authChallengeResponse: { response, username, password } });
  });
  await session.send('Fetch.enable', { handleAuthRequests: true });
  // The answer has no content, so the navigation ends in an error even when all is well.
  const outcome = await page.goto(url, { waitUntil: 'commit', timeout }).catch((error: unknown) => error);
  await session.detach();
  return outcome;
}
