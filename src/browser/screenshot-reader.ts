import { withDeadline } from '../core/deadline.js';
import { badOption, checkDuration, checkString } from '../core/options.js';
import { framePage } from '../text/internal.js';
import { failure } from './failures.js';
import type { PlaywrightBrowser } from './playwright.js';
import { openSession } from './session/open.js';
import { checkReadOptions } from './session/options.js';
import type { BrowserReadOptions, BrowserSessionOptions, BrowserText } from './session/types.js';

/** The options of {@link readScreenshot}. */
export interface ReadScreenshotOptions
  extends Omit<BrowserSessionOptions, 'maxSteps' | 'idleMs'>, Omit<BrowserReadOptions, 'offset'> {
  /** Turns a PNG into text, by OCR or a vision model. Give such a model no tools: the picture is a stranger's. */
  transcribe: (image: Uint8Array, context: { signal: AbortSignal }) => string | Promise<string>;
  /** Whether to take the page down to 8,000 pixels, instead of its first window. Default: true. */
  fullPage?: boolean | undefined;
  /** One deadline for loading the page and transcribing it, in milliseconds. Default: 120,000. */
  timeoutMs?: number | undefined;
}

/**
 * Reads a page by its pixels alone: opens it in a session of its own, takes a picture, closes the session, and frames
 * what `transcribe` makes of the picture. No markup reaches the model, and text in images and canvases does.
 *
 * @throws What `openBrowserSession` and `goto` throw, and a `CordonError` with `transcription_failed` if `transcribe` fails.
 *
 * @example
 * ```ts
 * import { browserLaunchArgs, readScreenshot } from 'agent-cordon/browser';
 * import { chromium } from 'playwright-core';
 *
 * declare function runOcr(png: Uint8Array): Promise<string>;
 *
 * const browser = await chromium.launch({ args: [...browserLaunchArgs] });
 * try {
 *   const { content } = await readScreenshot(browser, 'https://example.com/', { transcribe: runOcr });
 *   console.log(content);
 * } finally {
 *   await browser.close();
 * }
 * ```
 */
export async function readScreenshot(
  browser: PlaywrightBrowser,
  url: string | URL,
  options: ReadScreenshotOptions,
): Promise<BrowserText> {
  if (typeof options?.transcribe !== 'function') badOption('transcribe', 'a function', options?.transcribe);
  const { transcribe, fullPage = true, maxChars, mode } = options;
  const timeoutMs = checkDuration('timeoutMs', options.timeoutMs ?? 120_000);
  checkReadOptions({ maxChars, mode });

  const session = await openSession(browser, { ...options, timeoutMs }, [
    'transcribe',
    'fullPage',
    'maxChars',
    'mode',
    'signal',
  ]);
  try {
    return await withDeadline(
      timeoutMs,
      options.signal,
      async (signal) => {
        await session.goto(url, { signal });
        const { image, url: shown, isCut } = await session.capture({ fullPage, signal });
        await session.close();
        let text: string;
        try {
          text = checkString('the result of transcribe', await transcribe(image, { signal }));
        } catch (cause) {
          throw failure('transcription', { cause });
        }
        const page = framePage(text, {
          source: new URL(shown).origin,
          maxChars,
          mode,
          notes: isCut ? ['The page goes on below this part.'] : [],
        });
        return { content: page.text, url: shown, truncated: page.truncated || isCut, nextOffset: undefined };
      },
      () => failure('timeout', { limit: timeoutMs }),
    );
  } finally {
    await session.close();
  }
}
