import { kept } from '../../core/maps.js';
import { badOption } from '../../core/options.js';
import { type ActionOutcome, type CouponDriver, type PageSnapshot, REF_ATTRIBUTE } from './driver.js';
import { type Action, actInPage, readInPage } from './in-page.js';

/** The part of Playwright's `Request` that is used. */
export interface PlaywrightRequest {
  /** Such as `document` or `fetch`. */
  resourceType(): string;
}

/** The part of Playwright's `Page` that is used. A real one fits. */
export interface PlaywrightPage {
  /** Runs a function in the page. */
  evaluate<Result, Argument>(pageFunction: (argument: Argument) => Result, argument: Argument): Promise<Result>;
  /** Listens for a request's start. */
  on(event: 'request', listener: (request: PlaywrightRequest) => void): unknown;
  /** Listens for a request's end. */
  on(event: 'requestfinished', listener: (request: PlaywrightRequest) => void): unknown;
  /** Listens for a request's failure. */
  on(event: 'requestfailed', listener: (request: PlaywrightRequest) => void): unknown;
}

const NAVIGATED = /context was destroyed|navigat|Cannot find context/i;
/** What starts later than this after a click, or after a request that it led to, is background traffic. */
const CLICK_WINDOW_MS = 1000;
/** The most requests that follow one from another. Without a limit, a page that polls would never be done. */
const MAX_CHAIN = 3;

const drivers = /* @__PURE__ */ new WeakMap<PlaywrightPage, CouponDriver>();

function createDriver(page: PlaywrightPage): CouponDriver {
  /** Each request's place in the chain that the click began. */
  const pending = new Map<PlaywrightRequest, number>();
  let causedAt = -Infinity;
  let nextPlace = 1;
  page.on('request', (request) => {
    const answersClick = performance.now() - causedAt < CLICK_WINDOW_MS;
    if (answersClick && /^(?:document|xhr|fetch)$/.test(request.resourceType())) pending.set(request, nextPlace);
  });
  // Many shops apply the code with one request, and then fetch the totals with another.
  const onEnd = (request: PlaywrightRequest): void => {
    const place = pending.get(request) ?? MAX_CHAIN;
    pending.delete(request);
    if (place >= MAX_CHAIN) return;
    causedAt = Math.max(causedAt, performance.now());
    nextPlace = place + 1;
  };
  page.on('requestfinished', onEnd);
  page.on('requestfailed', onEnd);

  async function run<Argument, Result>(
    script: (argument: Argument) => Result,
    argument: Argument,
    ifNavigated: Result,
  ): Promise<Result> {
    try {
      return await page.evaluate(script, argument);
    } catch (error) {
      if (error instanceof Error && NAVIGATED.test(error.message)) return ifNavigated;
      throw error;
    }
  }
  // A click that loads another page can take the answer with it. Saying `changed` would invite a second click.
  const act = (action: Action): Promise<ActionOutcome> =>
    run(actInPage, [REF_ATTRIBUTE, action] as const, action.text === undefined ? 'done' : 'changed');

  return {
    async read() {
      const wasBusy = pending.size > 0;
      const snapshot = await run<string, PageSnapshot | null>(readInPage, REF_ATTRIBUTE, null);
      return snapshot && { ...snapshot, busy: wasBusy || pending.size > 0 };
    },
    type: (target, text) => act({ ...target, text }),
    async click(target) {
      pending.clear();
      nextPlace = 1;
      // A slow browser may take longer than the window to deliver the click, so the window starts when it has.
      causedAt = Infinity;
      try {
        return await act(target);
      } finally {
        causedAt = performance.now();
      }
    },
  };
}

/**
 * Drives a Playwright page. Playwright itself is the host's dependency.
 *
 * @throws A `TypeError` if it is not given a page.
 *
 * @example
 * ```ts
 * import { playwrightDriver, type PlaywrightPage, tryCoupons } from 'agent-cordon/checkout';
 *
 * declare const page: PlaywrightPage; // from `await browser.newPage()`, showing a cart
 *
 * const result = await tryCoupons(playwrightDriver(page), ['SAVE10', 'WELCOME']);
 * console.log(result.best);
 * ```
 */
export function playwrightDriver(page: PlaywrightPage): CouponDriver {
  if (typeof page?.evaluate !== 'function') badOption('page', 'a Playwright page', page);
  // One driver for each page, so that its listeners do not pile up.
  return kept(drivers, page, () => createDriver(page));
}
