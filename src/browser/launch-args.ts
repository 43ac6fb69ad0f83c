import { CordonError } from '../core/errors.js';
import { failure } from './failures.js';
import type { Browser } from './playwright.js';

/**
 * The Chromium flags that close the path around a proxy: they keep WebRTC off UDP. A session refuses a browser that
 * was launched without them. Full Chromium reads the first, and its headless shell the second.
 *
 * @example
 * ```ts
 * import { browserLaunchArgs } from 'agent-cordon/browser';
 * import { chromium } from 'playwright-core';
 *
 * const browser = await chromium.launch({ args: [...browserLaunchArgs] });
 * await browser.close();
 * ```
 */
export const browserLaunchArgs: readonly string[] = /* @__PURE__ */ Object.freeze([
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
]);

/** With these, a page may read the host's files or another site's content. */
const FORBIDDEN_FLAGS = ['--disable-web-security', '--allow-file-access-from-files'];

const flagOf = (arg: string): string => arg.split('=')[0]!;

export function checkCommandLine(commandLine: string): void {
  const args = commandLine.split(' ');
  // Of two values for one flag, Chromium takes the last.
  const isSet = (wanted: string): boolean => args.findLast((arg) => flagOf(arg) === flagOf(wanted)) === wanted;
  const forbidden = args.map(flagOf).find((flag) => FORBIDDEN_FLAGS.includes(flag));
  if (browserLaunchArgs.every(isSet) && !forbidden) return;
  throw new CordonError(
    'unsafe_launch_args',
    'The browser was not launched safely, so it cannot be used. Tell the user.',
    {
      hint: forbidden
        ? `Launch it without ${forbidden}.`
        : 'Launch it with chromium.launch({ args: [...browserLaunchArgs] }).',
    },
  );
}

const checked = /* @__PURE__ */ new WeakSet<Browser>();

/** Asks the browser for its own command line. Trying WebRTC instead would send the very packets that are to be stopped. */
export async function checkLaunchArgs(browser: Browser): Promise<void> {
  if (checked.has(browser)) return;
  let commandLine: string;
  try {
    const session = await browser.newBrowserCDPSession();
    ({ commandLine } = (await session.send('SystemInfo.getInfo')) as { commandLine: string });
    await session.detach();
  } catch (cause) {
    throw failure('unsupported', { cause });
  }
  checkCommandLine(commandLine);
  checked.add(browser);
}
